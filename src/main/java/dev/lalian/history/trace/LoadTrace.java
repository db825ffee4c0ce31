package dev.lalian.history.trace;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a load wrote at its place, whatever the loads after it did. Its queries hold in the transaction that applied it, and cost what the
 * load changed. Each starts with the {@link #identity}, and names columns as {@link StorageLayout} does.
 */
public interface LoadTrace {
    /** Ends the name of a flag: whether the load answers for the row's value, since it opened the version or changed the value. */
    String WRITTEN = "_written";

    /** Ends the name of a flag: whether the key is live with the value after the load, and was not before. */
    String BROUGHT = "_brought";

    /** The name of the day from which a row counts. It has a {@link #WRITTEN} flag too: whether the load opened the version on it. */
    String DAY = "_day";

    /** What tells one key, or one event, from the others. */
    List<StorageColumn> identity();

    /** Its versions or events: the {@link #DAY} with its flag, and these columns, each with its two flags. */
    Sql written(List<Column> columns);

    /**
     * The keys that are live with one of some values, and maybe others: a query for the load's place and, if loads follow it, one for the present.
     *
     * @param values a query of those columns, with no row twice
     */
    List<Sql> holders(List<Column> unique, Sql values);

    /** The keys that it changed, beside what the loads before it had left. Empty where nothing can change. */
    Optional<KeyComparison> sinceEarlierLoads();

    /** If it replaces a load: the keys as they are now, beside what they were with that one. */
    Optional<KeyComparison> sinceReplacedLoad();

    /** The names of the identity and of some columns, each once. */
    default List<String> namesWith(List<Column> columns) {
        return Stream.concat(identity().stream(), StorageColumn.of(columns).stream())
                .map(StorageColumn::name)
                .distinct()
                .toList();
    }

    /** SQL for both flags of a column, in a row that is wholly the load's. */
    static String raisedFlags(Column column) {
        return "true AS %1$s%2$s, true AS %1$s%3$s".formatted(StorageLayout.value(column), WRITTEN, BROUGHT);
    }

    /** SQL for the flags of some columns, each pair after a comma. */
    static String flags(List<Column> columns, Function<Column, String> pair) {
        return columns.stream().map(column -> ", " + pair.apply(column)).collect(joining());
    }
}
