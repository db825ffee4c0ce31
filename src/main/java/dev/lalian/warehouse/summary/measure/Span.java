package dev.lalian.warehouse.summary.measure;

import dev.lalian.db.Sql;

/** The days that one figure of an answer is about. Each method gives SQL for a value over them. */
public interface Span {
    Sql valueOf(DayColumn column);

    Sql countOf(DistinctCount distinct);

    Sql countOf(LiveCount live);
}
