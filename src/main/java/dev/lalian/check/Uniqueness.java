package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;

/** No value that a load brings to a key is another live key's too. A load does not answer for twins that were there before it. */
record Uniqueness() implements Check.Rule {

    @Override
    public Optional<Sql> offenders(JudgedLoad load, List<Column> columns) {
        Sql rows = load.writtenWithValues(columns, LoadTrace.BROUGHT);
        String values = Sql.list(columns, StorageLayout::value);
        List<String> names = load.trace().namesWith(columns);
        Sql brought = Sql.of("SELECT DISTINCT {values} FROM ({rows}) r")
                .with("values", values)
                .with("rows", rows);
        List<Sql> twins = load.lastOfDay().holders(columns, brought).stream()
                .map(holders -> Sql.of(
                                "SELECT {names} FROM (SELECT *, count(*) OVER (PARTITION BY {values}) AS _holders FROM ({holders}) h) h WHERE _holders > 1")
                        .with("names", String.join(", ", names))
                        .with("values", values)
                        .with("holders", holders))
                .toList();
        return Optional.of(load.matching(rows, columns, Sql.join(" UNION ALL ", twins), names));
    }
}
