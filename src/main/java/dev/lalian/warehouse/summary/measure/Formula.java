package dev.lalian.warehouse.summary.measure;

import dev.lalian.db.Sql;
import java.util.List;
import java.util.stream.Stream;

/** How a measure is worked out. */
public sealed interface Formula permits Tally, Average, DistinctCount, LiveCount, Ratio {
    /** What it reads of its sources. */
    Stream<MeasureInput> inputs();

    /** What each fact adds to its day. */
    default List<Tally> tallies() {
        return List.of();
    }

    /** What the daily rows keep for it. */
    default List<DayColumn> columns() {
        return tallies().stream().map(Tally::column).toList();
    }

    /** Whether its value for several groups is the sum of theirs. */
    default boolean addsUp() {
        return false;
    }

    Sql over(Span span);
}
