package dev.lalian.warehouse.summary.rollup;

import dev.lalian.db.Sql;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.measure.LiveCount;
import dev.lalian.warehouse.summary.measure.Span;

/**
 * The day of a row that has all its columns.
 *
 * @param isLoaded the condition that the loads have reached it
 */
record OneDay(Sql isLoaded) implements Span {
    @Override
    public Sql valueOf(DayColumn column) {
        return Sql.verbatim(column.name());
    }

    @Override
    public Sql countOf(DistinctCount distinct) {
        return valueOf(distinct.onDay());
    }

    @Override
    public Sql countOf(LiveCount live) {
        return Sql.of("CASE WHEN {isLoaded} THEN {count} END")
                .with("isLoaded", isLoaded)
                .with("count", valueOf(live.column()));
    }
}
