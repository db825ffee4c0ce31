package dev.lalian.warehouse.summary.measure;

import dev.lalian.db.Sql;
import java.util.List;
import java.util.stream.Stream;

/** The mean of a column's values that are not null. */
public record Average(Tally sum, Tally count) implements Formula {
    public static Average of(String name, MeasureInput input) {
        return new Average(
                Tally.of(Combination.SUM, name + "_sum", input), Tally.of(Combination.COUNT, name + "_count", input));
    }

    @Override
    public Stream<MeasureInput> inputs() {
        return sum.inputs();
    }

    @Override
    public List<Tally> tallies() {
        return List.of(sum, count);
    }

    @Override
    public Sql over(Span span) {
        return new Ratio(sum, count).over(span);
    }
}
