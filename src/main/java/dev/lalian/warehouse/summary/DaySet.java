package dev.lalian.warehouse.summary;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some days, or all, as a condition that an index can serve. */
public final class DaySet {
    public static final DaySet ALL = new DaySet(null);
    public static final DaySet NONE = of(List.of());

    private static final int MOST_RANGES = 100;

    /** Null for all days. */
    private final @Nullable SortedSet<LocalDate> listed;

    private record Range(LocalDate first, LocalDate last) {
        Sql holds(String column) {
            return Sql.of("{column} >= :first::date AND {column} < :last::date + 1")
                    .with("column", column)
                    .bind("first", first)
                    .bind("last", last);
        }

        Sql holds(Field time, String alias) {
            return time.type() == ColumnType.INSTANT
                    ? Sql.all(List.of(holdsInSomeZone(time.in(alias)), holds(time.dayIn(alias))))
                    : holds(time.in(alias));
        }

        /** Bounds for an index. Exact ones would have to know where clocks change at midnight. */
        Sql holdsInSomeZone(String instant) {
            return Sql.of("{instant} BETWEEN :earliest::timestamptz AND :latest::timestamptz")
                    .with("instant", instant)
                    .bind("earliest", first.atStartOfDay().atOffset(ZoneOffset.MAX))
                    .bind("latest", last.plusDays(1).atStartOfDay().atOffset(ZoneOffset.MIN));
        }
    }

    private DaySet(@Nullable SortedSet<LocalDate> listed) {
        this.listed = listed;
    }

    public static DaySet of(Collection<LocalDate> days) {
        return new DaySet(new TreeSet<>(days));
    }

    public boolean isAll() {
        return listed == null;
    }

    public boolean isEmpty() {
        return listed != null && listed.isEmpty();
    }

    public DaySet and(DaySet others) {
        return listed == null || others.listed == null
                ? ALL
                : of(Stream.concat(listed.stream(), others.listed.stream()).toList());
    }

    public DaySet wholeMonths() {
        return listed == null
                ? ALL
                : of(listed.stream()
                        .map(day -> day.withDayOfMonth(1))
                        .distinct()
                        .flatMap(first -> first.datesUntil(first.plusMonths(1)))
                        .toList());
    }

    /** The condition that a date or timestamp is on one of the days. */
    public Sql holds(String column) {
        return inAnyRange(range -> range.holds(column));
    }

    /** The same for a field, which may be an instant. */
    public Sql holds(Field time, String alias) {
        return inAnyRange(range -> range.holds(time, alias));
    }

    /** The condition that a field is on one of two days, or between them. */
    static Sql between(LocalDate first, LocalDate last, Field time, String alias) {
        boolean always = first.equals(Source.FIRST_DAY) && last.equals(Source.OPEN_END);
        return always ? Sql.of("true") : new Range(first, last).holds(time, alias);
    }

    /** If there are more than {@link #MOST_RANGES}, those closest together merge, with the days between them. */
    private Sql inAnyRange(Function<Range, Sql> condition) {
        if (listed == null || listed.isEmpty()) {
            return Sql.of(listed == null ? "true" : "false");
        }
        List<Range> ranges = ranges(listed, 1);
        for (long gap = 2; ranges.size() > MOST_RANGES; gap *= 2) {
            ranges = ranges(listed, gap);
        }
        return Sql.of("({ranges})")
                .with("ranges", Sql.join(" OR ", ranges.stream().map(condition).toList()));
    }

    private static List<Range> ranges(SortedSet<LocalDate> days, long longestStep) {
        List<Range> ranges = new ArrayList<>();
        LocalDate first = days.first();
        LocalDate last = first;
        for (LocalDate day : days) {
            if (ChronoUnit.DAYS.between(last, day) > longestStep) {
                ranges.add(new Range(first, last));
                first = day;
            }
            last = day;
        }
        ranges.add(new Range(first, last));
        return ranges;
    }
}
