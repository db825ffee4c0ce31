package dev.lalian.warehouse.summary.rollup;

import dev.lalian.db.Sql;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.measure.LiveCount;
import dev.lalian.warehouse.summary.measure.Span;
import org.jspecify.annotations.Nullable;

/**
 * The days of a group of rows, from a first one on. Live counts are taken from all rows, whose layer has only the last day's.
 *
 * @param start null for all days
 * @param isLoaded the condition that the loads have reached some of them
 */
record ManyDays(@Nullable Sql start, Sql isLoaded) implements Span {
    @Override
    public Sql valueOf(DayColumn column) {
        return column.combined(
                start == null ? Sql.of("true") : Sql.of("day >= {start}").with("start", start));
    }

    @Override
    public Sql countOf(DistinctCount distinct) {
        Sql firsts = valueOf(distinct.firsts());
        return start == null
                ? firsts
                : Sql.of("({firsts} + count(*) FILTER (WHERE {previous} < {start} AND day >= {start}))")
                        .with("firsts", firsts)
                        .with("previous", distinct.previous().sqlName())
                        .with("start", start);
    }

    @Override
    public Sql countOf(LiveCount live) {
        return Sql.of("CASE WHEN {isLoaded} THEN {count} END")
                .with("isLoaded", isLoaded)
                .with("count", live.column().combined(Sql.of("true")));
    }
}
