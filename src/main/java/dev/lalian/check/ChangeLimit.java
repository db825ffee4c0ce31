package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;

/** A load changes no more than a share of the live keys, in the check's columns or, if it has none, in any. Keys that come or go do not count. */
record ChangeLimit(double percent) implements Check.Rule {

    @Override
    public Optional<Sql> offenders(JudgedLoad load, List<Column> columns) {
        List<Sql> differences = (columns.isEmpty() ? load.table().schema().attributes() : columns)
                .stream()
                        .map(column -> Sql.of("a.{column} IS DISTINCT FROM b.{column}")
                                .with("column", StorageLayout.value(column)))
                        .toList();
        return load.trace()
                .sinceEarlierLoads()
                .map(Changes::new)
                .filter(changes -> !differences.isEmpty()
                        && changes.mayExceed(changes.comparison().mostChanged(), percent))
                .map(changes ->
                        changes.rows(load, columns, Sql.of("({any})").with("any", Sql.join(" OR ", differences))));
    }

    @Override
    public boolean fails(JudgedLoad load, long keys) {
        return new Changes(load.trace().sinceEarlierLoads().orElseThrow()).exceeds(keys, percent, null);
    }

    @Override
    public boolean compares() {
        return true;
    }
}
