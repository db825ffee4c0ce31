package dev.lalian.warehouse.summary.measure;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a measure reads of its source.
 *
 * @param day the field that gives a row its day
 * @param column the field that is measured, or null to count rows
 * @param filters those that a row must meet to count
 */
public record MeasureInput(Field day, @Nullable Field column, List<Filter> filters) {
    public Stream<Field> fields() {
        return Stream.concat(
                Stream.concat(Stream.of(day), Stream.ofNullable(column)),
                filters.stream().map(Filter::field));
    }

    /** Whether a masked value decides which rows count, or on which day. */
    public boolean picksByMaskedValue() {
        return day.isMasked() || filters.stream().map(Filter::field).anyMatch(Field::isMasked);
    }

    /** The condition that the source's row {@code v} meets the filters. */
    public Sql picks() {
        return Filter.sql(filters, "v");
    }
}
