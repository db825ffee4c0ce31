package dev.lalian.warehouse.summary.measure;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import java.util.List;
import java.util.stream.Stream;

/** The number of keys in force. Only its <b>steps</b> are kept: by how much it rises or falls on a day, in a group. */
public record LiveCount(DayColumn column, MeasureInput input) implements Formula {
    public static LiveCount of(String name, MeasureInput input) {
        return new LiveCount(DayColumn.counting(name), input);
    }

    /** The condition that a row is not 0 for one of these. */
    public static String anyIn(List<LiveCount> counts, String alias) {
        return counts.isEmpty()
                ? "false"
                : counts.stream().map(live -> live.column().hasFigure(alias)).collect(joining(" OR ", "(", ")"));
    }

    @Override
    public Stream<MeasureInput> inputs() {
        return Stream.of(input);
    }

    @Override
    public boolean addsUp() {
        return true;
    }

    @Override
    public Sql over(Span span) {
        return span.countOf(this);
    }
}
