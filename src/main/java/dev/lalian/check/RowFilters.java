package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.query.plan.Filter;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;

/** Every version that a load writes meets all the filters. */
record RowFilters(List<Filter> filters) implements Check.Rule {

    /** Only {@code notnull} is false of a null. Any other filter is null, or true. */
    @Override
    public Optional<Sql> offenders(JudgedLoad load, List<Column> columns) {
        List<Sql> broken = filters.stream()
                .map(filter -> Sql.of("{written} AND ({holds}) IS FALSE")
                        .with("written", filter.field().sqlName() + LoadTrace.WRITTEN)
                        .with("holds", Filter.sql(List.of(filter), "w")))
                .toList();
        return Optional.of(load.written(columns, Sql.join(" OR ", broken)));
    }
}
