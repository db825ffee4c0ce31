package dev.lalian.warehouse.summary.rollup;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.warehouse.summary.DailyRows;
import dev.lalian.warehouse.summary.Grain;
import dev.lalian.warehouse.summary.Measure;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.TotalsWindow;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.Span;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The measures of a summary over spans of days, each under its {@link Field#sqlName}. Every statement reads days, months, sightings
 * and steps in this order, in which a drop locks them.
 *
 * @param loadedTo gives the last day that has live counts
 */
public record Rollup(ResolvedSummary summary, DailyRows daily, Supplier<Sql> loadedTo) {
    /** Returns {@code day}, the groups and the measures, for each span that has data between two days. */
    public Sql rows(LocalDate from, LocalDate to, Grain grain) {
        DailyRows asked = daily.within(from, to);
        Sql first = DaySql.of(from);
        Sql last = DaySql.of(to);
        Formulas formulas = summary.formulas();
        Layer days = Layer.of(asked.days(), between(first, last), formulas.columns());
        List<Layer> layers = new ArrayList<>(List.of(days));
        if (grain != Grain.DAY && !formulas.distinctCounts().isEmpty()) {
            layers.add(returns(asked, between(first, last), later(grain.start(), first)));
        }
        Sql isLoaded = Sql.of("true");
        if (!formulas.liveCounts().isEmpty()) {
            Sql loaded = loadedTo.get();
            layers.add(live(asked, last, loaded).bySpan(first, grain));
            isLoaded = Sql.of("{day} <= {loaded}")
                    .with("day", grain == Grain.DAY ? Sql.of("day") : later("span", first))
                    .with("loaded", loaded);
        }
        return grain == Grain.DAY
                ? ofDays(layers, new OneDay(isLoaded))
                : ofPeriods(layers, grain, new ManyDays(later("span", first), isLoaded));
    }

    /**
     * Returns the groups that have data up to a day, with each measure over each window that ends then. Whole months before the longest
     * window are read from their own rows, so that the cost hardly grows with the years.
     */
    public Sql totals(Sql end, List<TotalsWindow> windows) {
        Formulas formulas = summary.formulas();
        List<Layer> layers = new ArrayList<>();
        Optional<Sql> months = daily.months();
        Sql firstMonth = TotalsWindow.firstMonth(windows, end);
        layers.add(Layer.of(
                daily.days(), between(months.isPresent() ? firstMonth : DaySql.FIRST_DAY, end), formulas.columns()));
        months.ifPresent(relation -> layers.add(
                Layer.of(relation, Sql.of("day < {firstMonth}").with("firstMonth", firstMonth), formulas.columns())));
        List<Sql> starts =
                windows.stream().flatMap(window -> window.start(end).stream()).toList();
        if (!starts.isEmpty() && !formulas.distinctCounts().isEmpty()) {
            Sql listed = Sql.join(", ", starts);
            layers.add(returns(
                    daily,
                    between(Sql.of("least({starts})").with("starts", listed), end),
                    Sql.of("greatest({starts})").with("starts", listed)));
        }
        if (!formulas.liveCounts().isEmpty()) {
            layers.add(live(daily, end, loadedTo.get()).total());
        }
        List<Sql> totals = summary.measures().stream()
                .flatMap(measure -> windows.stream()
                        .map(window -> figure(
                                measure,
                                new ManyDays(window.start(end).orElse(null), Sql.of("true")),
                                window.of(measure.field()))))
                .toList();
        return Sql.of("SELECT 1 AS _rank{groups}, {totals} FROM {layers} d GROUP BY 1{groups} HAVING count(*) > 0")
                .with("groups", summary.groupsAfterCommas())
                .with("totals", Sql.join(", ", totals))
                .with("layers", Layer.union(summary, layers));
    }

    /** The stored days alone need no grouping, so that a page reads only its own. */
    private Sql ofDays(List<Layer> layers, Span day) {
        Formulas formulas = summary.formulas();
        List<DayColumn> columns = Stream.concat(formulas.columns().stream(), formulas.liveColumns().stream())
                .toList();
        return Sql.of("SELECT day{groups}, {figures} FROM ({days}) d")
                .with("groups", summary.groupsAfterCommas())
                .with("figures", figures(day))
                .with(
                        "days",
                        layers.size() == 1
                                ? layers.get(0).rows()
                                : Layer.combined(summary, Layer.union(summary, layers), columns, Grain.DAY));
    }

    private Sql ofPeriods(List<Layer> layers, Grain grain, Span period) {
        return Sql.of(
                        "SELECT span AS day{groups}, {figures} FROM (SELECT {start} AS span, * FROM {layers} l) d GROUP BY span{groups}")
                .with("groups", summary.groupsAfterCommas())
                .with("figures", figures(period))
                .with("start", grain.start())
                .with("layers", Layer.union(summary, layers));
    }

    /** The sightings on some days whose values were last seen before a day. */
    private Layer returns(DailyRows rows, Sql onDays, Sql before) {
        List<DistinctCount> counts = summary.formulas().distinctCounts();
        return new Layer(
                Sql.of("SELECT day{groups}, {previous} FROM {sightings} s WHERE {onDays} AND previous < {before}")
                        .with("groups", summary.groupsAfterCommas())
                        .with(
                                "previous",
                                Sql.list(
                                        counts,
                                        distinct -> "CASE WHEN %s THEN previous END AS %s"
                                                .formatted(
                                                        distinct.owns(),
                                                        distinct.previous().sqlName())))
                        .with("sightings", rows.sightings())
                        .with("onDays", onDays)
                        .with("before", before),
                counts.stream().map(DistinctCount::previous).toList());
    }

    private LiveLayers live(DailyRows rows, Sql last, Sql loaded) {
        return new LiveLayers(
                summary,
                rows.steps(),
                Sql.of("least({last}, {loaded})").with("last", last).with("loaded", loaded));
    }

    private Sql figures(Span span) {
        return Sql.join(
                ", ",
                summary.measures().stream()
                        .map(measure -> figure(measure, span, measure.field()))
                        .toList());
    }

    private static Sql figure(Measure measure, Span span, Field result) {
        return Sql.of("{value} AS {name}")
                .with("value", measure.formula().over(span))
                .with("name", result.sqlName());
    }

    private static Sql later(String day, Sql other) {
        return Sql.of("greatest({day}, {other})").with("day", day).with("other", other);
    }

    private static Sql between(Sql first, Sql last) {
        return Sql.of("day BETWEEN {first} AND {last}").with("first", first).with("last", last);
    }
}
