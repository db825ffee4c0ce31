package dev.lalian.client.sync;

import dev.lalian.common.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a copy needs of a table's description. */
record FollowedTable(
        String name,
        long revision,
        long versions,
        @Nullable List<String> key,
        List<Column> columns,
        List<Integer> columnIds,
        boolean masked,
        @Nullable String eventTime,
        @Nullable String timeZone) {

    record Column(
            String name,
            ColumnType type,
            @Nullable String history,
            @Nullable String mask) {}

    /** In the feed's order, which has {@code _change} before them. */
    List<FeedColumn> feedColumns() {
        List<FeedColumn> all = new ArrayList<>(List.of(FeedColumn.VERSION_ID));
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            int id = columnIds.get(index);
            all.add(shown("c" + id, column.name(), column));
            if ("previous".equals(column.history())) {
                all.add(shown("p" + id, column.name() + "_previous", column));
                all.add(new FeedColumn(
                        "d" + id, column.name() + "_changed_on", ColumnType.DATE, ColumnType.DATE.word()));
            }
        }
        all.addAll(
                eventTime == null
                        ? List.of(FeedColumn.START_DATE, FeedColumn.END_DATE)
                        : List.of(FeedColumn.EVENT_DATE));
        return all;
    }

    private FeedColumn shown(String id, String shownName, Column column) {
        String mask = masked ? column.mask() : null;
        if (mask == null) {
            return new FeedColumn(id, shownName, column.type(), column.type().word());
        }
        boolean showsZone = mask.equals("partial") && column.type() == ColumnType.INSTANT;
        return new FeedColumn(
                id,
                shownName,
                mask.equals("hide") ? column.type() : ColumnType.TEXT,
                column.type().word() + " under " + mask + (showsZone ? " in " + timeZone : ""));
    }

    /** Those that readers of a copy need, each as the ids of its columns. */
    List<List<String>> indexes() {
        List<String> keyIds =
                key == null ? List.of() : key.stream().map(this::idOf).toList();
        if (eventTime == null) {
            return List.of(Stream.concat(keyIds.stream(), Stream.of(FeedColumn.START_DATE.id()))
                    .toList());
        }
        List<String> byTime = List.of(FeedColumn.EVENT_DATE.id(), idOf(eventTime));
        return keyIds.isEmpty() ? List.of(byTime) : List.of(byTime, keyIds);
    }

    private String idOf(String column) {
        return "c" + columnIds.get(columns.stream().map(Column::name).toList().indexOf(column));
    }
}
