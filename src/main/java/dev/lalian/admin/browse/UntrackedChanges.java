package dev.lalian.admin.browse;

import dev.lalian.common.ColumnType;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Field;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.VersionSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison can say of the columns that open no version. One with the policy {@code previous} remembers its latest change.
 *
 * @param remembered the {@code previous} columns whose latest change falls between the two days for some key
 * @param latestOnly every {@code previous} column that was searched
 * @param uncompared the other columns
 */
record UntrackedChanges(List<OfColumn> remembered, List<String> latestOnly, List<String> uncompared) {
    /** Each search may visit every key. */
    private static final int MOST_COLUMNS = 8;

    private static final long KEYS_SHOWN = 10;

    /** @param all the query for the same keys under Browse, where they can be paged and downloaded */
    record OfColumn(Field field, List<Change> changes, boolean more, String all) {}

    record Change(
            List<String> key,
            @Nullable String before,
            @Nullable String value,
            @Nullable String day) {}

    private record Previous(Field value, Field before, Field changedOn) {}

    /** @param rows reads the rows of the later day, which only a comparison's first page does */
    static UntrackedChanges of(
            VersionSource source, Question.Changes days, Search search, Function<Selection, AnswerPage> rows) {
        NamedFields untracked = new NamedFields(source.name(), source.untracked());
        List<Previous> columns = untracked.fields().stream()
                .flatMap(field -> previous(untracked, field).stream())
                .limit(MOST_COLUMNS)
                .toList();
        List<Field> uncompared = new ArrayList<>(untracked.fields());
        columns.forEach(column -> uncompared.removeAll(List.of(column.value(), column.before(), column.changedOn())));
        return new UntrackedChanges(
                columns.stream()
                        .filter(column -> search.after() == null)
                        .map(column -> changes(source, column, days, search, rows))
                        .filter(column -> !column.changes().isEmpty())
                        .toList(),
                columns.stream().map(column -> column.value().name()).toList(),
                uncompared.stream().map(Field::name).toList());
    }

    private static Optional<Previous> previous(NamedFields untracked, Field value) {
        return untracked
                .find(value.name() + "_previous")
                .flatMap(before -> untracked
                        .find(value.name() + "_changed_on")
                        .filter(changedOn -> changedOn.type() == ColumnType.DATE && !changedOn.isMasked())
                        .map(changedOn -> new Previous(value, before, changedOn)));
    }

    private static OfColumn changes(
            Source source,
            Previous column,
            Question.Changes days,
            Search search,
            Function<Selection, AnswerPage> rows) {
        String changedOn = column.changedOn().name();
        List<String> filters = Stream.concat(
                        search.filters().stream(),
                        Stream.of(changedOn + ":gt:" + days.from(), changedOn + ":le:" + days.to()))
                .toList();
        List<String> select = Field.concat(source.key(), column.before(), column.value(), column.changedOn()).stream()
                .map(Field::name)
                .toList();
        AnswerPage page = rows.apply(new Selection(List.of(), filters, select, KEYS_SHOWN, null, null, true));
        KeyedColumns keyed = new KeyedColumns(page.heading().fields(), source.key());
        List<Change> changes = page.rows().stream()
                .map(Objects::requireNonNull)
                .map(row -> new Change(
                        keyed.keyOf(row),
                        keyed.value(row, column.before()),
                        keyed.value(row, column.value()),
                        keyed.value(row, column.changedOn())))
                .toList();
        Search all = search.with("from", null)
                .with("to", null)
                .with("asOf", days.to())
                .with("filter", filters)
                .with("select", select);
        return new OfColumn(column.value(), changes, page.after() != null, all.query());
    }
}
