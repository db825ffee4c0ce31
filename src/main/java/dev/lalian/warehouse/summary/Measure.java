package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNull;

import dev.lalian.query.Field;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.warehouse.Comparison;
import dev.lalian.warehouse.summary.measure.Formula;
import dev.lalian.warehouse.summary.measure.MeasureInput;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked measure.
 *
 * @param field as the answers have it
 */
public record Measure(Field field, Formula formula) {
    /** It is hidden if it reads a masked field. */
    public static Measure of(Field field, Formula formula) {
        Measure clear = new Measure(field, formula);
        return clear.withMask(clear.reads().anyMatch(Field::isMasked) ? Mask.HIDE : null);
    }

    /** The sources' fields that it reads. */
    Stream<Field> reads() {
        return formula.inputs().flatMap(MeasureInput::fields);
    }

    Measure withMask(@Nullable Mask mask) {
        return new Measure(field.withMask(mask), formula);
    }

    Stream<Comparison> comparisons() {
        return Stream.concat(
                formula.tallies().stream()
                        .filter(tally -> !tally.addsUp())
                        .map(tally ->
                                Comparison.ranking(requireNonNull(tally.input().column()))),
                formula.inputs().flatMap(input -> input.filters().stream()).map(Comparison::of));
    }
}
