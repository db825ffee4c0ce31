package dev.lalian.warehouse.summary.measure;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * The number of a column's different values. Each <b>sighting</b> of a value, on a day and in a group, knows the day of the
 * {@code previous} one. So a span has as many values as it has sightings that are the first of all, which the daily rows
 * add up, or whose previous one lies before it.
 *
 * @param number the measure's place in its summary, which marks its sightings
 */
public record DistinctCount(int number, MeasureInput input) implements Formula {
    /** The values of one day. */
    public DayColumn onDay() {
        return DayColumn.counting("m" + number);
    }

    /** Those of them that the group never had before. */
    public DayColumn firsts() {
        return DayColumn.counting("m" + number + "_firsts");
    }

    /** Where a sighting has its previous day, once it stands among other rows. */
    public Field previous() {
        String name = "m" + number + "_previous";
        return new Field(name, ColumnType.DATE, name);
    }

    /** The condition that a sighting is one of this measure. */
    public String owns() {
        return "measure = " + number;
    }

    @Override
    public Stream<MeasureInput> inputs() {
        return Stream.of(input);
    }

    @Override
    public List<DayColumn> columns() {
        return List.of(onDay(), firsts());
    }

    @Override
    public Sql over(Span span) {
        return span.countOf(this);
    }
}
