package dev.lalian.warehouse.summary;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.commit.KnownAt;
import dev.lalian.commit.LoadDates;
import dev.lalian.commit.PastState;
import dev.lalian.common.MessageText;
import dev.lalian.db.Sql;
import dev.lalian.query.Question;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.PastSources;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.facts.AskedFacts;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Service;

/**
 * Reads summaries, never before the daily rows hold every load that has been answered. Call it outside any
 * transaction: if a definition changes meanwhile, it starts again.
 */
@Service
public class SummaryQueries {
    private final Summaries summaries;
    private final SummaryRefresher refresher;

    private final PastSources past;
    private final LoadDates loadDates;
    private final @Nullable KnownAt point;
    private final @Nullable LocalDate stoodOn;

    @Autowired
    SummaryQueries(Summaries summaries, SummaryRefresher refresher, PastSources past, LoadDates loadDates) {
        this(summaries, refresher, past, loadDates, null, null);
    }

    private SummaryQueries(
            Summaries summaries,
            SummaryRefresher refresher,
            PastSources past,
            LoadDates loadDates,
            @Nullable KnownAt point,
            @Nullable LocalDate stoodOn) {
        this.summaries = summaries;
        this.refresher = refresher;
        this.past = past;
        this.loadDates = loadDates;
        this.point = point;
        this.stoodOn = stoodOn;
    }

    /** The same queries, which answer from the facts as they were known at an instant or, without one, as they are. */
    public SummaryQueries knownAt(@Nullable KnownAt then) {
        return new SummaryQueries(summaries, refresher, past, loadDates, then, stoodOn);
    }

    /** The same queries, which take the facts as they stood on a business day or, without one, the current ones. */
    public SummaryQueries factsAsOf(@Nullable LocalDate day) {
        return new SummaryQueries(summaries, refresher, past, loadDates, point, day);
    }

    public <T> T rows(
            Caller caller,
            String summary,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            Grain grain,
            Function<Listing, T> reading) {
        Question.Versions days = new Question.Versions(
                requireNonNullElse(from, Source.FIRST_DAY), requireNonNullElse(to, Source.OPEN_END));
        return StaleSource.retrying(
                () -> reading.apply(upToDate(caller, summary).rows(days.from(), days.to(), grain)));
    }

    /** Without {@code asOf}, the windows end on {@link #lastDay}. */
    public <T> T totals(
            Caller caller,
            String summary,
            @Nullable LocalDate asOf,
            @Nullable List<String> windows,
            Function<Listing, T> reading) {
        List<TotalsWindow> read = TotalsWindow.read(windows, reason -> INVALID_REQUEST.refusal("windows: %s", reason));
        return StaleSource.retrying(
                () -> reading.apply(upToDate(caller, summary).totals(asOf, read)));
    }

    /** As {@link SummarySql#series}, for a measure that is a number. */
    public <T> T series(
            Caller caller,
            String summary,
            String measure,
            LocalDate from,
            LocalDate to,
            Grain grain,
            int largest,
            Function<Listing, T> reading) {
        return StaleSource.retrying(() -> {
            SummarySql answers = upToDate(caller, summary);
            Measure drawn = answers.summary().measures().stream()
                    .filter(each -> each.field().name().equals(measure)
                            && Aggregate.SUM.takes(each.field().type()))
                    .findFirst()
                    .orElseThrow(() -> INVALID_REQUEST.refusal(
                            "measure: %s has no number %s. Choose one of its measures.",
                            summary, MessageText.quote(measure)));
            return reading.apply(answers.series(drawn, from, to, grain, largest));
        });
    }

    /** The business date that the loads have reached in every loaded table of the summary's facts. */
    public Optional<LocalDate> loadedTo(Caller caller, String summary) {
        return StaleSource.retrying(() -> upToDate(caller, summary).summary().factTables().stream()
                .flatMap(table -> loadDates.newest(List.of(table), point).stream())
                .map(this::reached)
                .min(LocalDate::compareTo));
    }

    /** As {@link SummarySql#lastDay}. */
    public Optional<LocalDate> lastDay(Caller caller, String summary) {
        return StaleSource.retrying(() -> upToDate(caller, summary).lastDay());
    }

    /** Refreshes the summary if it is behind. Use the result within {@link StaleSource#retrying}. */
    public SummarySql upToDate(Caller caller, String name) {
        if (caller.tables() != null) {
            summaries.readable(caller, name);
        }
        SummaryInStorage stored = summaries
                .stored(name)
                .orElseThrow(() -> NOT_FOUND.refusal(
                        "There is no summary %s. GET /api/v1/summaries lists those that exist.",
                        MessageText.quote(name)));
        Supplier<Sql> newestLoad = () -> loadDates
                .newest(stored.summary().factTables(), point)
                .map(this::reached)
                .map(DaySql::of)
                .orElse(Sql.of("NULL::date"));
        if (point != null || stoodOn != null) {
            AskedFacts facts = AskedFacts.of(point == null ? null : statesAt(point, stored.summary()), stoodOn);
            return new SummarySql(caller, stored, new PastDailyRows(stored, facts), newestLoad);
        }
        refresher.catchUp(stored);
        return new SummarySql(caller, stored, new StoredDailyRows(stored), () -> summaries.countedLoad(stored));
    }

    private Function<Table, PastState> statesAt(KnownAt then, ResolvedSummary summary) {
        then.requireInstant(summary.name());
        Map<Long, PastState> states = past.statesOf(summary.tables(), then);
        return table -> requireNonNull(states.get(table.id()));
    }

    /** How far loads up to some date had come on the day on which the facts are taken. */
    private LocalDate reached(LocalDate loaded) {
        return stoodOn != null && stoodOn.isBefore(loaded) ? stoodOn : loaded;
    }
}
