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
import dev.lalian.query.Question;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.PastSources;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.StaleSource;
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

    @Autowired
    SummaryQueries(Summaries summaries, SummaryRefresher refresher, PastSources past, LoadDates loadDates) {
        this(summaries, refresher, past, loadDates, null);
    }

    private SummaryQueries(
            Summaries summaries,
            SummaryRefresher refresher,
            PastSources past,
            LoadDates loadDates,
            @Nullable KnownAt point) {
        this.summaries = summaries;
        this.refresher = refresher;
        this.past = past;
        this.loadDates = loadDates;
        this.point = point;
    }

    /** The same queries, which answer from the facts as they were known at an instant or, without one, as they are. */
    public SummaryQueries knownAt(@Nullable KnownAt then) {
        return new SummaryQueries(summaries, refresher, past, loadDates, then);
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
        Supplier<Optional<LocalDate>> newestLoad =
                () -> loadDates.newest(stored.summary().factTables(), point);
        if (point != null) {
            point.requireInstant(name);
            Map<Long, PastState> states = past.statesOf(stored.summary().tables(), point);
            return new SummarySql(
                    caller,
                    stored,
                    new PastDailyRows(stored, table -> requireNonNull(states.get(table.id()))),
                    newestLoad);
        }
        refresher.catchUp(stored);
        return new SummarySql(caller, stored, new StoredDailyRows(stored.relations()), newestLoad);
    }
}
