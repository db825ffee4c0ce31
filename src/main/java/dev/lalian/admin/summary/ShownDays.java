package dev.lalian.admin.summary;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.admin.drawing.Chart;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.AnswerRow;
import dev.lalian.query.Field;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.Source;
import dev.lalian.warehouse.summary.Grain;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The days that a page of daily rows is about, which are whole weeks or months.
 *
 * @param loadedTo the day that the loads of all its facts have reached
 * @param newest the newest day that has data, up to the newest load
 */
record ShownDays(LocalDate from, LocalDate to, Grain grain, LocalDate loadedTo, LocalDate newest) {
    private static final Field COMPLETE = new Field("_complete", ColumnType.BOOLEAN, "_complete");
    static final int LARGEST_GROUPS = 5;

    private static final int USUAL = 14;
    private static final int MOST_DRAWN = 120;

    /** Widens some days to the spans that hold them. By default, they are a few spans with data, and all from there up to {@code to}. */
    static ShownDays of(@Nullable LocalDate from, LocalDate to, Grain grain, LocalDate loadedTo, LocalDate newest) {
        LocalDate first = requireNonNullElse(from, Source.FIRST_DAY);
        // Days in the wrong order stay so, for the query to refuse.
        ShownDays all = first.isAfter(to)
                ? new ShownDays(first, to, grain, loadedTo, newest)
                : new ShownDays(grain.startOf(first), grain.endOf(to), grain, loadedTo, newest);
        return from == null ? all.between(all.atMost(USUAL).from, all.to) : all;
    }

    /** Whether the loads have yet to reach the end of the last week or month. */
    public boolean endsIncomplete() {
        return isIncomplete(to);
    }

    /** Gives weeks and months a column that says whether the loads have reached their end, so that a file says it too. */
    Listing marking(Listing rows) {
        if (grain == Grain.DAY) {
            return rows;
        }
        Sql marked = Sql.of("SELECT v.*, v.day < :running::date AS _complete FROM ({rows}) v")
                .bind("running", grain.startOf(loadedTo.plusDays(1)))
                .with("rows", rows.rows());
        return new Listing(
                rows.name(),
                Field.concat(rows.shown(), COMPLETE),
                rows.order(),
                marked,
                rows.revision(),
                rows.relations(),
                rows.tables());
    }

    private boolean isIncomplete(LocalDate day) {
        return grain != Grain.DAY && grain.endOf(day).isAfter(loadedTo);
    }

    /** As many as a chart has room for. */
    ShownDays drawn() {
        return atMost(MOST_DRAWN);
    }

    /**
     * @param series rows of a day, a series, its label and its value
     * @param rest names the series that has no label
     * @param shown gives a value as the page spells it
     */
    Chart chart(AnswerPage series, String rest, UnaryOperator<String> shown) {
        Map<Integer, String> labels = new TreeMap<>();
        Map<String, Map<Integer, BigDecimal>> days = new HashMap<>();
        for (AnswerRow row : series.rows().stream().map(Objects::requireNonNull).toList()) {
            Integer number = Integer.valueOf(row.value(1));
            labels.put(number, requireNonNullElse(row.value(2), rest));
            String value = row.value(3);
            if (value != null) {
                days.computeIfAbsent(row.value(0), day -> new HashMap<>())
                        .put(number, new BigDecimal(shown.apply(value)));
            }
        }
        return Chart.of(
                List.copyOf(labels.values()),
                grain.startOf(from)
                        .datesUntil(to.plusDays(1), grain.length())
                        .map(day -> bar(day, labels.keySet(), days.getOrDefault(day.toString(), Map.of())))
                        .toList());
    }

    private Chart.Bar bar(LocalDate day, Set<Integer> series, Map<Integer, BigDecimal> values) {
        return new Chart.Bar(
                day + (isIncomplete(day) ? "*" : ""),
                values.isEmpty()
                        ? List.of()
                        : series.stream()
                                .map(number -> values.getOrDefault(number, BigDecimal.ZERO))
                                .toList(),
                null,
                false);
    }

    /** The last spans. If those all lie after the data, as they do up to the year 9999, the ones nearest to it. */
    private ShownDays atMost(int spans) {
        Period reach = grain.length().multipliedBy(spans - 1);
        LocalDate first = grain.startOf(to).minus(reach);
        if (!first.isAfter(from)) {
            return this;
        }
        if (!first.isAfter(newest)) {
            return between(first, to);
        }
        return newest.isBefore(from)
                ? between(from, grain.endOf(from.plus(reach)))
                : between(from, grain.endOf(newest)).atMost(spans);
    }

    private ShownDays between(LocalDate first, LocalDate last) {
        return new ShownDays(first, last, grain, loadedTo, newest);
    }
}
