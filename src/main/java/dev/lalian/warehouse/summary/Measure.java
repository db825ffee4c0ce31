package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.warehouse.Comparison;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked measure.
 *
 * @param field as the daily rows have it
 * @param day the source's field that gives a row its day
 * @param column the source's field that is measured, or null to count rows
 * @param filters those that a row of the source must meet to count
 */
record Measure(
        Field field,
        Aggregate function,
        Field day,
        @Nullable Field column,
        List<Filter> filters) {
    /** The source's fields that it reads. */
    Stream<Field> reads() {
        return Stream.concat(
                Stream.concat(Stream.of(day), Stream.ofNullable(column)),
                filters.stream().map(Filter::field));
    }

    Measure withMask(@Nullable Mask mask) {
        return new Measure(field.withMask(mask), function, day, column, filters);
    }

    /** Whether a masked value decides which rows it counts, or on which day. */
    boolean picksByMaskedValue() {
        return day.isMasked() || filters.stream().map(Filter::field).anyMatch(Field::isMasked);
    }

    Stream<Comparison> comparisons() {
        return Stream.concat(
                Stream.ofNullable(function.addsUp() ? null : column).map(Comparison::ranking),
                filters.stream().map(Comparison::of));
    }

    /** Its value for some of the source's rows {@code v}. */
    Sql ofSourceRows() {
        return Sql.of("{function}({column}) FILTER (WHERE {filters})")
                .with("function", function.word())
                .with("column", column == null ? "*" : column.in("v"))
                .with("filters", Filter.sql(filters, "v"));
    }

    /** Its value for some stored rows. */
    Sql combined() {
        return combinedAs(field, Sql.of("true"));
    }

    Sql combinedAs(Field result, Sql condition) {
        return Sql.of("{value} AS {name}")
                .with("value", function.combine(field.sqlName(), condition))
                .with("name", result.sqlName());
    }
}
