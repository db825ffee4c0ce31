package dev.lalian.warehouse.summary.refresh;

import static java.util.Objects.requireNonNull;

import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.facts.FactRows;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a source that have to be counted again.
 *
 * @param filingDays all facts of these days, or all rows
 * @param changed those of some other keys, as they were and as they are
 */
record ReachedRows(DaySet filingDays, @Nullable FactRows changed) {
    static final ReachedRows ALL = new ReachedRows(DaySet.ALL, null);

    /** The facts of some filing days. */
    static FactRows filedOn(DaySet days, SummaryInput input) {
        return days.isAll()
                ? FactRows.all(input.rows().apply(Reach.EVERYTHING))
                : FactRows.all(input.rows().apply(Reach.FEW_KEYS))
                        .where(days.holds(requireNonNull(input.filedBy()), "v"));
    }
}
