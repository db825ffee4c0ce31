package dev.lalian.warehouse.view;

import static java.util.stream.Collectors.toSet;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.DaySql;
import dev.lalian.table.Table;
import dev.lalian.table.calendar.BuiltInCalendar;
import dev.lalian.table.calendar.CalendarColumn;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A join of the built-in calendar, whose row is computed from the day of a column to its left. It cuts no versions. */
record CalendarJoin(int number, ColumnOrigin time, List<Filter> filters, boolean blind) implements JoinStep {
    static final NamedFields FIELDS = new NamedFields(
            BuiltInCalendar.NAME,
            Stream.of(CalendarColumn.values()).map(CalendarJoin::field).toList());

    static final Field KEY = field(CalendarColumn.DAY);

    private static Field field(CalendarColumn column) {
        return new Field(column.columnName(), column.type(), "_" + column.columnName());
    }

    /** @param read the fields that the view takes from it */
    Sql sql(Stream<Field> read) {
        Set<Field> needed = Stream.of(Stream.of(KEY), read, filters.stream().map(Filter::field))
                .flatMap(fields -> fields)
                .collect(toSet());
        String day = blind ? "NULL::date" : time.day();
        List<CalendarColumn> columns = Stream.of(CalendarColumn.values())
                .filter(column -> needed.contains(field(column)))
                .toList();
        return Sql.of(
                        "LEFT JOIN LATERAL (SELECT {columns}) {alias} ON {day} BETWEEN {firstDay} AND {lastDay} AND {filter}")
                .with(
                        "columns",
                        Sql.list(
                                columns,
                                column ->
                                        column.sql(day) + " AS " + field(column).sqlName()))
                .with("alias", alias())
                .with("day", day)
                .with("firstDay", DaySql.FIRST_DAY)
                .with("lastDay", DaySql.OPEN_END)
                .with("filter", Filter.sql(filters, alias()));
    }

    @Override
    public Stream<ColumnOrigin> inputs() {
        return Stream.of(time);
    }

    @Override
    public CalendarJoin knownAt(Function<Table, PastState> past) {
        return this;
    }

    @Override
    public CalendarJoin until(LocalDate day) {
        return this;
    }

    @Override
    public CalendarJoin unmasked() {
        return new CalendarJoin(number, time.unmasked(), filters, false);
    }
}
