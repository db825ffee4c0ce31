package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.Source;
import dev.lalian.warehouse.summary.rollup.Rollup;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers that a summary's daily rows give. */
public final class SummarySql {
    /** The same in every row of the totals, whose order needs a first field even if there are no groups. */
    private static final Field RANK = new Field("_rank", ColumnType.INTEGER, "_rank");

    private final ResolvedSummary summary;
    private final DailyRows daily;
    private final Sql revision;
    private final SummaryRelations relations;
    private final Supplier<Sql> newestLoad;

    /** @param newestLoad gives SQL for the date of the facts' newest load, which is null if there is none */
    SummarySql(Caller caller, SummaryInStorage stored, DailyRows clear, Supplier<Sql> newestLoad) {
        this.relations = stored.relations();
        this.newestLoad = newestLoad;
        this.summary = stored.summary().seenBy(caller);
        this.daily = MaskedDailyRows.seenBy(caller, stored, clear);
        this.revision = revisionFrom(stored.revisionBase());
    }

    public ResolvedSummary summary() {
        return summary;
    }

    /** The revision of the rows, counted from another base than the summary's. */
    public Sql revisionFrom(long base) {
        return daily.revisionFrom(base);
    }

    /**
     * The newest day that has data and is not after the newest load, or else that load's day. One fact with a wrong year must not decide it.
     * With a live count it is always the load's day, or a count that has fallen to 0 would show what it was before.
     */
    Optional<LocalDate> lastDay() {
        return relations.day(lastDaySql());
    }

    /** SQL for {@link #lastDay}, for a statement that cannot be written anew when that changes. */
    public Sql lastDaySql() {
        if (!summary.formulas().liveCounts().isEmpty()) {
            return newestLoad.get();
        }
        return Sql.of("coalesce((SELECT max(day) FROM {days} d WHERE day <= {loaded}), {loaded})")
                .with("days", daily.daysWithData())
                .with("loaded", newestLoad.get());
    }

    Listing rows(LocalDate from, LocalDate to, Grain grain) {
        Sql rows = rollup(summary, daily).rows(from, to, grain);
        return byGroup(
                Stream.concat(Stream.of(ResolvedSummary.DAY), summary.fields().stream())
                        .toList(),
                ResolvedSummary.DAY,
                rows);
    }

    /** The windows end on {@code asOf} or, by default, on {@link #lastDay}. */
    public Listing totals(@Nullable LocalDate asOf, List<TotalsWindow> windows) {
        LocalDate end = asOf != null ? asOf : lastDay().orElse(Source.FIRST_DAY);
        return totals(daily.within(Source.FIRST_DAY, end), DaySql.of(end), windows);
    }

    /** The same up to a day that the statement works out. It stands in many places, so it must be cheap. */
    public Listing totalsUpTo(Sql end, List<TotalsWindow> windows) {
        return totals(daily, end, windows);
    }

    private Listing totals(DailyRows daily, Sql end, List<TotalsWindow> windows) {
        return byGroup(summary.totals(windows), RANK, rollup(summary, daily).totals(end, windows));
    }

    private Rollup rollup(ResolvedSummary measured, DailyRows rows) {
        return new Rollup(measured, rows, newestLoad);
    }

    /**
     * One measure for a chart: each span's {@code day}, a {@code series} from 1, its {@code label} and its value. The
     * largest groups are a series each. The rest are one more, without a label, as are all if the measure does not add up.
     */
    Listing series(Measure measure, LocalDate from, LocalDate to, Grain grain, int largest) {
        Field series = new Field("series", ColumnType.INTEGER, "series");
        String labels = summary.groups().stream()
                .map(group -> ", coalesce(" + group.textIn("v") + ", 'NULL')")
                .collect(joining());
        boolean splits = measure.formula().addsUp() && !summary.groups().isEmpty();
        ResolvedSummary drawn = summary.only(measure);
        DailyRows days = splits ? daily : MaskedDailyRows.asOneGroup(drawn, daily);
        Sql rows = Sql.of("""
                        SELECT day, least(rank, {largest} + 1) AS series,
                               min(concat_ws(' · ', NULL{labels})) FILTER (WHERE rank <= {largest}) AS label, sum({measure}) AS {measure}
                        FROM (SELECT *, dense_rank() OVER (ORDER BY weight DESC{groups}) AS rank
                              FROM (SELECT *, sum(abs({measure})) OVER (PARTITION BY true::text{groups}) AS weight
                                    FROM ({rows}) v) v) v
                        GROUP BY 1, 2""")
                .with("largest", Integer.toString(splits ? largest : 0))
                .with("labels", labels)
                .with("groups", summary.groupsAfterCommas())
                .with("measure", measure.field().sqlName())
                .with("rows", rollup(drawn, days).rows(from, to, grain));
        return new Listing(
                summary.name(),
                List.of(ResolvedSummary.DAY, series, new Field("label", ColumnType.TEXT, "label"), measure.field()),
                List.of(ResolvedSummary.DAY, series),
                rows,
                revision,
                daily.relations(),
                daily.tables());
    }

    /** A page's cursor cannot hold a null, so each group is ordered by whether it is null, then by its value or a stand-in. */
    private Listing byGroup(List<Field> shown, Field first, Sql rows) {
        List<Field> order = new ArrayList<>(List.of(first));
        List<Sql> columns = new ArrayList<>(List.of(Sql.of("*")));
        for (Field group : summary.groups()) {
            order.add(new Field(group.name(), ColumnType.BOOLEAN, group.sqlName() + "_null"));
            order.add(group.as(group.name(), group.sqlName() + "_filled"));
            columns.add(Sql.of("{group} IS NULL AS {group}_null, coalesce({group}, {standIn}) AS {group}_filled")
                    .with("group", group.sqlName())
                    .with("standIn", group.standIn()));
        }
        Sql ordered = Sql.of("SELECT {columns} FROM ({rows}) v")
                .with("columns", Sql.join(", ", columns))
                .with("rows", rows);
        return new Listing(summary.name(), shown, order, ordered, revision, daily.relations(), daily.tables());
    }
}
