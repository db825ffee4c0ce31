package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.warehouse.summary.measure.Formula;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.MeasureInput;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The measures of one source that have the same {@code day}.
 *
 * @param number from 1; it marks the group's rows in {@link SummaryRelations}, as their {@code feed}
 * @param groupBy the source's fields for the summary's groups
 */
public record MeasureGroup(int number, Source source, Field day, List<Field> groupBy, Formulas formulas) {
    /** The source's fields that give the groups, and those that the measures read. */
    public List<Field> reads() {
        return Stream.concat(
                        groupBy.stream(),
                        formulas.all().stream().flatMap(Formula::inputs).flatMap(MeasureInput::fields))
                .map(Field::unmasked)
                .distinct()
                .toList();
    }

    public boolean readsStart() {
        return reads().contains(Field.START_DATE);
    }

    public SummaryInput input() {
        return source.unmasked().summaryInput(readsStart());
    }

    /** The condition that a stored row is this group's. */
    public String owns() {
        return "feed = " + number;
    }

    /** The groups of the source's row {@code v} under the summary's names, to follow another item of a list. */
    public String groupsOfFact() {
        return IntStream.range(0, groupBy.size())
                .mapToObj(index -> ", " + groupBy.get(index).in("v") + " AS " + nameOfGroup(index))
                .collect(joining());
    }

    /** Those fields alone, each after a comma. */
    public String groupFields() {
        return groupBy.stream().map(group -> ", " + group.in("v")).collect(joining());
    }

    public static String nameOfGroup(int index) {
        return "g" + (index + 1);
    }
}
