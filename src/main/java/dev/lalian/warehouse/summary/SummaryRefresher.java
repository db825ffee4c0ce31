package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.Commits;
import dev.lalian.db.Sql;
import dev.lalian.table.Topology;
import java.util.List;
import java.util.Map;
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
    private final Topology topology;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    /** Readers of one summary queue here, without a connection, while the first of them refreshes it. */
    private final List<ReentrantLock> queues =
            Stream.generate(ReentrantLock::new).limit(QUEUES).toList();

    private final Semaphore connections = new Semaphore(MOST_AT_ONCE, true);

    SummaryRefresher(
            SummaryStorages storages,
            Commits commits,
            Topology topology,
            JdbcClient jdbc,
            PlatformTransactionManager transactions) {
        this.storages = storages;
        this.commits = commits;
        this.topology = topology;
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
                        refresh(summary);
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

    /** Runs in the caller's transaction. The revisions are read before the rows, so none is recorded that was not counted. */
    void refresh(SummaryInStorage stored) {
        storages.lock(stored);
        topology.holdStillInChange(stored.summary().tables());
        List<TableProgress> progress = storages.progressOf(stored);
        if (TableProgress.allReach(progress, progress)) {
            return;
        }
        Map<Long, TableChange> changes = progress.stream().collect(toMap(TableProgress::tableId, this::uncounted));
        Sql.of("""
                SET LOCAL jit = off; SET LOCAL random_page_cost = 1.1; SET LOCAL work_mem = '64MB';
                SET LOCAL plan_cache_mode = force_custom_plan""").update(jdbc);
        stored.relations().recount(stored.summary(), table -> requireNonNull(changes.get(table.id())));
        storages.advance(stored, progress);
    }

    private TableChange uncounted(TableProgress table) {
        Long counted = table.counted();
        return counted == null
                ? TableChange.UNKNOWN
                : TableChange.of(commits.between(table.tableId(), counted, table.current())
                        .footprint());
    }
}
