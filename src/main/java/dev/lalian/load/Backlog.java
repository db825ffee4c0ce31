package dev.lalian.load;

import static dev.lalian.common.ErrorCode.BUSY;
import static java.util.Objects.requireNonNull;

import dev.lalian.common.Polling;
import dev.lalian.common.Refusal;
import dev.lalian.db.Failures;
import dev.lalian.extract.store.ExtractStore;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadOutcome;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.LoadTries;
import dev.lalian.ledger.RunningLoads;
import dev.lalian.ledger.RunningLoads.Waiting;
import dev.lalian.ledger.TableTransactions;
import dev.lalian.load.check.ChecksFailed;
import dev.lalian.table.Table;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The loads that were accepted and not yet applied. They are in the database alone, so any instance may work them off,
 * and one that a crash interrupted starts again. Every later write waits for them, so none is tried without end.
 */
@Component
@EnableScheduling
class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
    private static final int SERVICE_UNAVAILABLE = 503;
    private static final int MOST_TRIES = 3;

    private final SimpleAsyncTaskExecutor workers = new SimpleAsyncTaskExecutor("backlog-");
    private final Set<String> attended = ConcurrentHashMap.newKeySet();
    private final TableTransactions transactions;
    private final RunningLoads running;
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;
    private final LoadTries tries;
    private final LoadPipeline pipeline;
    private final RowSources sources;
    private final ExtractStore extracts;
    private final ErasureFilter erasures;
    private final Clock clock;

    Backlog(
            TableTransactions transactions,
            RunningLoads running,
            Ledger ledger,
            LedgerWriter ledgerWriter,
            LoadTries tries,
            LoadPipeline pipeline,
            RowSources sources,
            ExtractStore extracts,
            ErasureFilter erasures,
            Clock clock) {
        this.transactions = transactions;
        this.running = running;
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
        this.tries = tries;
        this.pipeline = pipeline;
        this.sources = sources;
        this.extracts = extracts;
        this.erasures = erasures;
        this.clock = clock;
        workers.setDaemon(true);
    }

    /** One try of one load. Its transaction may be started more than once. */
    private static final class Attempt {
        /** Null until the table is locked and a load is found. */
        @Nullable
        Long load;

        int number;
    }

    /** Returns when none of the loads that these tables have waiting now is waiting any more. */
    void workOff(Collection<String> tables) {
        running.of(tables).forEach(this::workOff);
    }

    private void workOff(Waiting waiting) {
        boolean more = true;
        while (more) {
            more = takeNext(waiting, null);
        }
    }

    void awaitNone(String table, Duration most) {
        if (Polling.until(most, () -> Optional.of(running.of(List.of(table))).filter(List::isEmpty))
                .isEmpty()) {
            throw BUSY.refusal(
                    "Loads that were accepted for %s are still running. Try again when they are done, or withdraw them.",
                    table);
        }
    }

    /** Gives a thread to each table that has waiting loads and none yet. */
    @Scheduled(fixedDelay = 2_000)
    void wake() {
        try {
            tries.writeForgiven();
            for (Waiting waiting : running.ofAllTables()) {
                if (attended.add(waiting.tableName())) {
                    workers.execute(() -> attend(waiting));
                }
            }
        } catch (RuntimeException failure) {
            postpone(failure);
        }
    }

    private void attend(Waiting waiting) {
        try {
            workOff(waiting);
        } catch (RuntimeException failure) {
            postpone(failure);
            return;
        } finally {
            attended.remove(waiting.tableName());
        }
        wake();
    }

    /**
     * Returns whether there was one.
     *
     * @param stop of a load that has just failed a check
     */
    private boolean takeNext(Waiting waiting, ChecksFailed.@Nullable Stop stop) {
        Attempt attempt = new Attempt();
        ChecksFailed.Stop stopped;
        try {
            return transactions.run(List.of(waiting.tableName()), false, null, locked -> {
                Optional<Load> next = ledger.nextWaiting(locked.get(0), waiting.lastId());
                next.ifPresent(load ->
                        take(locked.get(0), load, attempt, stop != null && stop.loadId() == load.id() ? stop : null));
                return next.isPresent();
            });
        } catch (ChecksFailed failed) {
            stopped = failed.stops().get(0);
            tries.forgive(stopped.loadId());
        } catch (RuntimeException | OutOfMemoryError failure) {
            Long load = attempt.load;
            if (load == null) {
                throw Failures.explain(failure);
            }
            verdict(load, attempt.number, failure).ifPresent(refusal -> refuse(waiting.tableName(), load, refusal));
            return true;
        } finally {
            if (attempt.load != null) {
                tries.end(attempt.load);
            }
        }
        return takeNext(waiting, stopped);
    }

    private void take(Table table, Load load, Attempt attempt, ChecksFailed.@Nullable Stop stop) {
        if (attempt.load == null || attempt.load != load.id()) {
            attempt.number = tries.start(load.id());
            attempt.load = load.id();
        }
        if (attempt.number > MOST_TRIES) {
            throw Exhaustion.CRASH.refusal(MOST_TRIES);
        }
        running.markSession(load.id());
        pipeline.take(
                table, new AcceptedDelivery(table, load, sources.extract(load), ledger, ledgerWriter, extracts), stop);
    }

    /** Empty if the load is to be tried again at once. Throws if it must wait for the database, or for other work. */
    private Optional<Refusal> verdict(long load, int tried, Throwable failure) {
        Optional<Exhaustion> exhaustion = Exhaustion.behind(failure);
        if (exhaustion.isPresent()) {
            return exhaustion.filter(last -> tried >= MOST_TRIES).map(last -> last.refusal(MOST_TRIES));
        }
        Refusal refusal = Failures.explain(failure);
        if (refusal.code().status() == SERVICE_UNAVAILABLE) {
            tries.forgive(load);
            throw refusal;
        }
        return Optional.of(refusal);
    }

    private void refuse(String name, long id, Refusal refusal) {
        transactions.run(List.of(name), false, null, locked -> {
            Table table = locked.get(0);
            ledger.lockIfRunning(table, id).ifPresent(load -> {
                LoadOutcome outcome =
                        LoadOutcome.refused(refusal, load.request().millisSinceReceived(clock));
                ledgerWriter.endUnapplied(table, load, LoadStatus.REFUSED, erasures.blankFaults(table, outcome));
                extracts.delete(requireNonNull(load.extractId()));
            });
            return true;
        });
    }

    private static void postpone(RuntimeException failure) {
        LOG.warn("Waiting loads are put off: {}", Failures.explain(failure).getMessage());
    }
}
