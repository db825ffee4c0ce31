package dev.lalian.warehouse.summary.background;

import dev.lalian.db.Sql;
import dev.lalian.query.source.StaleSource;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.summary.Summaries;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedRuntimeException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Counts one summary at a time, and gives up when that would make anyone wait, or would have to wait itself. */
@Component
class YieldingCount {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private final Summaries summaries;
    private final JdbcClient jdbc;

    /** The server process of the count's transaction, for as long as that is open. */
    private @Nullable Integer process;

    private boolean cancelled;

    /** Another instance is counting the summary, or has just done so. */
    private static final class Overtaken extends RuntimeException {}

    YieldingCount(Summaries summaries, JdbcClient jdbc) {
        this.summaries = summaries;
        this.jdbc = jdbc;
    }

    /** False if it gave up. */
    boolean count(String summary) {
        AtomicBoolean tried = new AtomicBoolean();
        try {
            summaries.catchUp(summary, () -> {
                if (tried.getAndSet(true)) {
                    throw new Overtaken();
                }
                begin();
            });
            return true;
        } catch (Overtaken | StaleSource changed) {
            return false;
        } catch (NestedRuntimeException failure) {
            if (wasCancelled()
                    || (failure.getMostSpecificCause() instanceof SQLException cause
                            && LOCK_NOT_AVAILABLE.equals(cause.getSQLState()))) {
                return false;
            }
            throw failure;
        }
    }

    /** Cancels the count if it holds up a change of a definition, a load that adds columns or an erasure, in any instance. */
    synchronized void giveWay() {
        if (process != null) {
            cancelled |= !Sql.of(
                            "SELECT pg_cancel_backend(:process) FROM ({changes}) c WHERE :process = ANY (pg_blocking_pids(c.pid))")
                    .with("changes", Dependants.CHANGING_PROCESSES)
                    .bind("process", process)
                    .on(jdbc)
                    .query(Boolean.class)
                    .list()
                    .isEmpty();
        }
    }

    private synchronized boolean wasCancelled() {
        return cancelled;
    }

    private void begin() {
        Sql.of("SET LOCAL lock_timeout = '200ms'").update(jdbc);
        runsIn(Sql.of("SELECT pg_backend_pid()").on(jdbc).query(Integer.class).single());
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCompletion() {
                runsIn(null);
            }
        });
    }

    /** It waits for {@link #giveWay}, so no cancellation reaches whoever has the connection next. */
    private synchronized void runsIn(@Nullable Integer pid) {
        process = pid;
        cancelled &= pid == null;
    }
}
