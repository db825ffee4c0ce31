package dev.lalian.ledger;

import dev.lalian.history.Counts;
import dev.lalian.table.Table;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Counts what became of the loads that this instance took. */
@Component
class LoadMetrics implements LedgerWriter.Listener {
    private final MeterRegistry meters;

    LoadMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    /** Hears of each entry in the ledger, and counts it once it is committed. */
    @Override
    public void entered(Table table, Load load) {
        if (!TransactionSynchronizationManager.isSynchronizationActive()) {
            count(table.name(), load);
            return;
        }
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                count(table.name(), load);
            }
        });
    }

    private void count(String table, Load load) {
        if (!load.verdict().failures().isEmpty() && load.status() != LoadStatus.DRY_RUN) {
            meters.counter(
                            "lalian.load.failed.checks",
                            "table",
                            table,
                            "status",
                            load.status().word())
                    .increment(load.verdict().failures().size());
        }
        Receipt.Cause refusal = load.outcome().refusal();
        if (refusal != null) {
            meters.counter(
                            "lalian.load.refusals",
                            "table",
                            table,
                            "code",
                            refusal.code().name())
                    .increment();
        } else if (load.status() == LoadStatus.ACTIVE) {
            Counts counts = load.outcome().counts();
            meters.timer("lalian.loads", "table", table, "mode", load.mode().word())
                    .record(Duration.ofMillis(load.outcome().millis()));
            meters.counter("lalian.load.rows", "table", table).increment((double) counts.rows());
            meters.counter("lalian.load.rejects", "table", table).increment((double) counts.rejected());
            Map.of("inserted", counts.inserted(), "updated", counts.updated(), "deleted", counts.deleted())
                    .forEach((change, keys) -> meters.counter("lalian.load.keys", "table", table, "change", change)
                            .increment(keys.doubleValue()));
        }
    }
}
