package dev.lalian.client.sync;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What turns the columns that a copy has into those that it needs. */
record ColumnChanges(List<SqlColumn> dropped, List<Altered> altered, List<SqlColumn> added) {

    record Altered(SqlColumn before, SqlColumn after) {

        boolean renames() {
            return !before.name().equals(after.name());
        }

        boolean retypes() {
            return !before.type().equals(after.type());
        }
    }

    /** For a copy whose rows stay: a column follows its id. */
    static ColumnChanges byId(List<CopyColumn> before, List<CopyColumn> after) {
        return of(
                before.stream().map(CopyColumn::sql).toList(),
                after,
                column -> CopyColumn.withId(column.source().id(), before).map(CopyColumn::sql));
    }

    /** For a copy that starts again, perhaps from another table. */
    static ColumnChanges byName(List<SqlColumn> before, List<CopyColumn> after) {
        return of(
                before,
                after,
                column -> before.stream()
                        .filter(old -> old.name().equals(column.name()))
                        .findFirst());
    }

    private static ColumnChanges of(
            List<SqlColumn> before, List<CopyColumn> after, Function<CopyColumn, Optional<SqlColumn>> former) {
        List<SqlColumn> dropped = new ArrayList<>(before);
        List<Altered> altered = new ArrayList<>();
        List<SqlColumn> added = new ArrayList<>();
        for (CopyColumn column : after) {
            SqlColumn old = former.apply(column).orElse(null);
            dropped.remove(old);
            if (old == null) {
                added.add(column.sql());
            } else if (!old.equals(column.sql())) {
                altered.add(new Altered(old, column.sql()));
            }
        }
        return new ColumnChanges(dropped, altered, added);
    }

    boolean isEmpty() {
        return dropped.isEmpty() && altered.isEmpty() && added.isEmpty();
    }
}
