package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.CommitSpan;
import dev.lalian.commit.Commits;
import dev.lalian.commit.PastStates;
import dev.lalian.db.Sql;
import dev.lalian.query.source.TouchedKeys;
import dev.lalian.table.Table;
import dev.lalian.table.Topology;
import dev.lalian.warehouse.summary.refresh.Recount;
import dev.lalian.warehouse.summary.refresh.TableChange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Brings a summary's stored rows up to its tables' revisions. Loads never wait for it. */
@Component
class SummaryRefresher {
    private static final int MOST_AT_ONCE = 4;
    private static final int QUEUES = 64;

    private final SummaryStorages storages;
    private final Commits commits;
    private final PastStates states;

    private final Topology topology;

    /** Shards cannot be probed in the past. */
    private final boolean comparesKeys;

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    /** Readers of one summary queue here, without a connection, while the first of them refreshes it. */
    private final List<ReentrantLock> queues =
            Stream.generate(ReentrantLock::new).limit(QUEUES).toList();

    private final Semaphore connections = new Semaphore(MOST_AT_ONCE, true);

    SummaryRefresher(
            SummaryStorages storages,
            Commits commits,
            PastStates states,
            Topology topology,
            JdbcClient jdbc,
            PlatformTransactionManager transactions) {
        this.storages = storages;
        this.commits = commits;
        this.states = states;

        this.topology = topology;
        this.comparesKeys = topology.choose(() -> true, () -> false);
        this.jdbc = jdbc;
        this.transaction = new TransactionTemplate(transactions);
        // Shards are held still instead, and a snapshot of the catalog could be older than what they show.
        transaction.setIsolationLevel(topology.choose(
                () -> TransactionDefinition.ISOLATION_REPEATABLE_READ,
                () -> TransactionDefinition.ISOLATION_READ_COMMITTED));
    }

    /** Returns when the rows hold all that was committed before the call. Call it outside any transaction. */
    void catchUp(SummaryInStorage summary) {
        catchUp(summary, () -> {});
    }

    /** @param beforeEachTry runs first in each transaction */
    void catchUp(SummaryInStorage summary, Runnable beforeEachTry) {
        List<TableProgress> wanted = storages.progressOf(summary);
        if (TableProgress.allReach(wanted, wanted)) {
            return;
        }
        ReentrantLock queue = queues.get((int) (summary.id() % QUEUES));
        queue.lock();
        connections.acquireUninterruptibly();
        try {
            while (!TableProgress.allReach(storages.progressOf(summary), wanted)) {
                try {
                    transaction.executeWithoutResult(status -> {
                        beforeEachTry.run();
                        refresh(summary, comparesKeys);
                    });
                } catch (ConcurrencyFailureException overtaken) {
                    // Another instance refreshed it after this snapshot was taken, which may be all that was needed.
                }
            }
        } finally {
            connections.release();
            queue.unlock();
        }
    }

    /**
     * Runs in the caller's transaction, which may have taken keys out of the past, and has no snapshot of its own. If a table changes meanwhile,
     * the rows are of no one revision, from which keys could be compared, and so are left to be counted again.
     */
    void refresh(SummaryInStorage stored) {
        refresh(stored, false);
        List<TableProgress> progress = storages.progressOf(stored);
        if (!TableProgress.allReach(progress, progress)) {
            storages.forgetCounts(stored.id());
        }
    }

    /** The revisions are read before the rows, so none is recorded that was not counted. */
    private void refresh(SummaryInStorage stored, boolean byKey) {
        storages.lock(stored);
        ResolvedSummary summary = stored.summary();
        topology.holdStillInChange(summary.tables());
        List<TableProgress> progress = storages.progressOf(stored);
        if (TableProgress.allReach(progress, progress)) {
            return;
        }
        Map<Long, TableProgress> byId = progress.stream().collect(toMap(TableProgress::tableId, table -> table));
        Map<Long, TableChange> changes = summary.tables().stream()
                .collect(toMap(Table::id, table -> uncounted(table, requireNonNull(byId.get(table.id())), byKey)));
        Sql.of("""
                SET LOCAL jit = off; SET LOCAL random_page_cost = 1.1; SET LOCAL work_mem = '64MB';
                SET LOCAL plan_cache_mode = force_custom_plan""").update(jdbc);
        new Recount(stored.relations(), summary, table -> requireNonNull(changes.get(table.id()))).run();
        storages.advance(stored, progress);
    }

    private TableChange uncounted(Table table, TableProgress progress, boolean byKey) {
        Long counted = progress.counted();
        if (counted == null) {
            return TableChange.UNKNOWN;
        }
        CommitSpan span = commits.between(table.id(), counted, progress.current());
        return TableChange.of(
                span.footprint(),
                () -> byKey
                        ? states.ifKept(table, counted)
                                .map(before -> new TouchedKeys(table, before, progress.current(), span))
                        : Optional.empty());
    }
}
