package dev.lalian.table.calendar;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import java.util.Locale;

/** What the calendar says of a day. Its SQL is immutable and depends on no setting of the session, so Citus can send it to workers. */
public enum CalendarColumn {
    DAY(ColumnType.DATE, "{date}"),
    DAY_KEY(ColumnType.INTEGER, "{year} * 10000 + {month} * 100 + {day}"),
    YEAR(ColumnType.INTEGER, "{year}"),
    QUARTER(ColumnType.INTEGER, "{quarter}"),
    MONTH(ColumnType.INTEGER, "{month}"),
    ISO_YEAR(ColumnType.INTEGER, "{isoyear}"),
    ISO_WEEK(ColumnType.INTEGER, "{week}"),
    WEEKDAY(ColumnType.INTEGER, "{isodow}"),
    IS_WEEKEND(ColumnType.BOOLEAN, "{isodow} > 5"),
    DAY_OF_MONTH(ColumnType.INTEGER, "{day}"),
    DAY_OF_YEAR(ColumnType.INTEGER, "{doy}"),
    YEAR_QUARTER(ColumnType.TEXT, "lpad({year}::text, 4, '0') || '-Q' || {quarter}::text"),
    YEAR_MONTH(ColumnType.TEXT, "lpad({year}::text, 4, '0') || '-' || lpad({month}::text, 2, '0')"),
    YEAR_WEEK(ColumnType.TEXT, "lpad({isoyear}::text, 4, '0') || '-W' || lpad({week}::text, 2, '0')"),
    WEEK_START(ColumnType.DATE, "{date} - {isodow} + 1"),
    MONTH_START(ColumnType.DATE, "{date} - {day} + 1"),
    MONTH_END(ColumnType.DATE, "({date} - {day} + 1 + INTERVAL '1 month')::date - 1"),
    QUARTER_START(ColumnType.DATE, "date_trunc('quarter', {date}::timestamp)"),
    YEAR_START(ColumnType.DATE, "{date} - {doy} + 1");

    private final ColumnType type;
    private final String template;

    /** @param template has holes for the {@code date}, and for its parts under PostgreSQL's names */
    CalendarColumn(ColumnType type, String template) {
        this.type = type;
        this.template = template;
    }

    public String columnName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public ColumnType type() {
        return type;
    }

    /** Its value, given the SQL of a date. */
    public String sql(String day) {
        String value = Sql.of(template)
                .using(hole -> hole.equals("date") ? day : "date_part('%s', %s::timestamp)::int".formatted(hole, day))
                .text();
        return "(" + value + ")::" + type.declaration();
    }
}
