package dev.lalian.table.calendar;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import java.util.Locale;
import java.util.Map;

/** What the calendar says of a day. Its SQL is immutable and depends on no setting of the session, so Citus can send it to workers. */
public enum CalendarColumn {
    DAY(ColumnType.DATE, "{day}"),
    DAY_KEY(ColumnType.INTEGER, "{year} * 10000 + {month} * 100 + {day of month}"),
    YEAR(ColumnType.INTEGER, "{year}"),
    QUARTER(ColumnType.INTEGER, "{quarter}"),
    MONTH(ColumnType.INTEGER, "{month}"),
    ISO_YEAR(ColumnType.INTEGER, "{iso year}"),
    ISO_WEEK(ColumnType.INTEGER, "{iso week}"),
    WEEKDAY(ColumnType.INTEGER, "{weekday}"),
    IS_WEEKEND(ColumnType.BOOLEAN, "{weekday} > 5"),
    DAY_OF_MONTH(ColumnType.INTEGER, "{day of month}"),
    DAY_OF_YEAR(ColumnType.INTEGER, "{day of year}"),
    YEAR_QUARTER(ColumnType.TEXT, "lpad({year}::text, 4, '0') || '-Q' || {quarter}::text"),
    YEAR_MONTH(ColumnType.TEXT, "lpad({year}::text, 4, '0') || '-' || lpad({month}::text, 2, '0')"),
    YEAR_WEEK(ColumnType.TEXT, "lpad({iso year}::text, 4, '0') || '-W' || lpad({iso week}::text, 2, '0')"),
    WEEK_START(ColumnType.DATE, "{day} - {weekday} + 1"),
    MONTH_START(ColumnType.DATE, "{day} - {day of month} + 1"),
    MONTH_END(ColumnType.DATE, "({day} - {day of month} + 1 + INTERVAL '1 month')::date - 1"),
    QUARTER_START(ColumnType.DATE, "date_trunc('quarter', {day}::timestamp)"),
    YEAR_START(ColumnType.DATE, "{day} - {day of year} + 1");

    /** PostgreSQL's name for each part of a date that the templates have a hole for. */
    private static final Map<String, String> PARTS = Map.of(
            "year",
            "year",
            "quarter",
            "quarter",
            "month",
            "month",
            "iso year",
            "isoyear",
            "iso week",
            "week",
            "weekday",
            "isodow",
            "day of month",
            "day",
            "day of year",
            "doy");

    private final ColumnType type;
    private final String template;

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
                .using(hole -> hole.equals("day")
                        ? day
                        : "date_part('%s', %s::timestamp)::int".formatted(PARTS.get(hole), day))
                .text();
        return "(" + value + ")::" + type.declaration();
    }
}
