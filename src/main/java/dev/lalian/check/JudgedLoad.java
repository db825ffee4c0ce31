package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.ledger.Load;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import java.util.List;
import java.util.stream.Stream;

/**
 * A load that has been applied in this transaction.
 *
 * @param lastOfDay of the last load of its date that entered the table with it, which may be itself
 */
record JudgedLoad(Table table, Load load, LoadTrace trace, LoadTrace lastOfDay) {

    /** Of the rows of {@code written} that meet a condition: the identity, some columns and {@code _day}. */
    Sql written(List<Column> columns, Sql condition) {
        return Sql.of("SELECT {names}, _day FROM written w WHERE {condition}")
                .with("names", String.join(", ", trace.namesWith(columns)))
                .with("condition", condition);
    }

    /** The same, for the rows that have a value in all the columns, and a flag in any. */
    Sql writtenWithValues(List<Column> columns, String flag) {
        List<String> names = StorageColumn.names(StorageColumn.of(columns));
        return written(
                columns,
                Sql.of("({flagged}) AND ROW({names}) IS NOT NULL")
                        .with(
                                "flagged",
                                Sql.join(
                                        " OR ",
                                        names.stream()
                                                .map(name -> Sql.verbatim(name + flag))
                                                .toList()))
                        .with("names", String.join(", ", names)));
    }

    /**
     * Those of some {@link #written} rows that equal a row of a query in its columns. The two are sorted together, since a join would be planned for
     * too few rows.
     */
    Sql matching(Sql rows, List<Column> columns, Sql found, List<String> foundNames) {
        List<String> names = Stream.concat(trace.namesWith(columns).stream(), Stream.of("_day"))
                .toList();
        return Sql.of("""
                WITH found AS ({found})
                SELECT {names} FROM (SELECT *, bool_or(_found) OVER (PARTITION BY {foundNames}) AS _matches
                                     FROM (SELECT *, false AS _found FROM ({rows}) r WHERE EXISTS (SELECT FROM found)
                                           UNION ALL
                                           SELECT {padded}, true FROM found) sides) sides
                WHERE _matches AND NOT _found""")
                .with("found", found)
                .with("rows", rows)
                .with("names", String.join(", ", names))
                .with("foundNames", String.join(", ", foundNames))
                .with("padded", Sql.list(names, name -> foundNames.contains(name) ? name : "NULL"));
    }
}
