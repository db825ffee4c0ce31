package dev.lalian.warehouse.summary;

import dev.lalian.common.ApiEnum;
import dev.lalian.query.source.Source;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;

/** The days that one row covers. A week starts on Monday. */
public enum Grain implements ApiEnum {
    DAY,
    WEEK,
    MONTH;

    /** The first day of the span that holds a row's {@code day}. */
    public String start() {
        return this == DAY ? "day" : "date_trunc('" + word() + "', day::timestamp)::date";
    }

    public LocalDate startOf(LocalDate day) {
        return switch (this) {
            case DAY -> day;
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
        };
    }

    public LocalDate endOf(LocalDate day) {
        LocalDate end = startOf(day).plus(length()).minusDays(1);
        return end.isAfter(Source.OPEN_END) ? Source.OPEN_END : end;
    }

    public Period length() {
        return switch (this) {
            case DAY -> Period.ofDays(1);
            case WEEK -> Period.ofWeeks(1);
            case MONTH -> Period.ofMonths(1);
        };
    }
}
