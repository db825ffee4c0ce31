package dev.lalian.warehouse.summary.background;

import dev.lalian.common.RedactedFailure;
import dev.lalian.common.RepeatedWork;
import dev.lalian.table.TableRevisions;
import dev.lalian.warehouse.MissingSqlViews;
import dev.lalian.warehouse.summary.Summaries;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Looks for summaries that are behind their tables, whichever instance made the commit, and counts them one after another. */
@Component
class BackgroundCounting implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundCounting.class);
    private static final Duration LOOK = Duration.ofMillis(500);
    private static final Duration GIVE_WAY = Duration.ofMillis(200);
    private static final Duration MAKE_MISSING_VIEWS = Duration.ofMinutes(1);

    private final Summaries summaries;
    private final YieldingCount counter;
    private final MissingSqlViews missingViews;
    private final TableRevisions tables;
    private final Map<String, WaitingSummary> waiting = new ConcurrentHashMap<>();
    private final RepeatedWork threads = new RepeatedWork();

    BackgroundCounting(
            Summaries summaries,
            YieldingCount counter,
            MissingSqlViews missingViews,
            TableRevisions tables,
            PrometheusRegistry registry) {
        this.summaries = summaries;
        this.counter = counter;
        this.missingViews = missingViews;
        this.tables = tables;
        gauge("behind_seconds", "How long the summary has waited to be counted.", each ->
                        (double) Duration.between(each.since(), Instant.now()).toSeconds())
                .register(registry);
        gauge(
                        "failed_counts",
                        "How many of its counts in the background have failed in a row.",
                        WaitingSummary::failures)
                .register(registry);
    }

    /** After a restore, and before the service listens. */
    @Override
    public int getPhase() {
        return 0;
    }

    @Override
    public void start() {
        missingViews.make();
        threads.repeat("summaries", LOOK, this::countThoseDue);
        threads.repeat("summaries-give-way", GIVE_WAY, counter::giveWay);
        threads.repeat("summaries-missing-views", MAKE_MISSING_VIEWS, missingViews::make);
    }

    @Override
    public void stop() {
        threads.stop();
    }

    @Override
    public boolean isRunning() {
        return threads.isRunning();
    }

    private void countThoseDue() {
        Instant now = Instant.now();
        List<Summaries.Behind> behind = summaries.behind();
        waiting.keySet().retainAll(behind.stream().map(Summaries.Behind::name).collect(Collectors.toSet()));
        behind.forEach(summary -> waiting.compute(
                summary.name(),
                (name, known) -> known == null ? WaitingSummary.of(summary, now) : known.seenAgain(summary, now)));
        boolean loadsAreRunning = !behind.isEmpty() && tables.anyIsChanging();
        waiting.values().stream()
                .filter(each -> each.isDue(now, loadsAreRunning))
                .sorted(Comparator.comparing(WaitingSummary::since))
                .takeWhile(each -> isRunning())
                .forEach(this::count);
    }

    private void count(WaitingSummary due) {
        String name = due.summary().name();
        try {
            if (counter.count(name)) {
                waiting.remove(name);
            }
        } catch (RuntimeException | OutOfMemoryError failure) {
            WaitingSummary failed = due.failed(Instant.now());
            waiting.put(name, failed);
            if (isRunning()) {
                LOG.warn(
                        "The summary {} could not be counted. The next try is at {}.",
                        name,
                        failed.nextTry(),
                        new RedactedFailure(failure));
            }
        }
    }

    private GaugeWithCallback.Builder gauge(String name, String help, ToDoubleFunction<WaitingSummary> value) {
        return GaugeWithCallback.builder()
                .name("lalian_summary_" + name)
                .help(help)
                .labelNames("summary")
                .callback(
                        gauge -> waiting.forEach((summary, state) -> gauge.call(value.applyAsDouble(state), summary)));
    }
}
