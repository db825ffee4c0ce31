package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.Cancellations;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.WriteQueue;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.springframework.stereotype.Service;

/** Takes single loads out of a table, and puts them back. */
@Service
public class Corrections {
    private final Tables tables;
    private final Cancellations cancellations;
    private final WriteQueue writes;
    private final Ledger ledger;
    private final StoredLoads loads;
    private final Audit audit;

    @Schema(
            description =
                    "A load's receipt after it was withdrawn or restored, with the `effect` and the `revision` of that.")
    public record Correction(
            @JsonUnwrapped Receipt receipt,

            @Schema(description = "The `keys` of the effect.", example = "2")
            long keysAffected,

            @Schema(description = "The versions that were added, changed or removed.", example = "3")
            long versionsAffected) {
        static Correction of(Caller caller, Table table, Load load, LoadStatus status, Committed committed) {
            return new Correction(
                    Receipt.of(
                            table.name(),
                            ExtractQuotes.inLedger(caller, table, load).withCommitted(committed),
                            load.id(),
                            status,
                            false),
                    committed.effect().keys(),
                    committed.effect().versions());
        }
    }

    Corrections(
            Tables tables,
            Cancellations cancellations,
            WriteQueue writes,
            Ledger ledger,
            StoredLoads loads,
            Audit audit) {
        this.tables = tables;
        this.cancellations = cancellations;
        this.writes = writes;
        this.ledger = ledger;
        this.loads = loads;
        this.audit = audit;
    }

    public Correction withdraw(Caller caller, String name, long id, CorrectionIntent intent) {
        caller.require(Role.ADMIN, name);
        return cancel(caller, tables.get(name), id, intent).orElseGet(() -> takeOut(caller, name, id, intent));
    }

    /** Empty unless the load still waits or runs. */
    private Optional<Correction> cancel(Caller caller, Table table, long id, CorrectionIntent intent) {
        Load load = ledger.get(table, id);
        if (load.status() != LoadStatus.RUNNING) {
            return Optional.empty();
        }
        intent.checkRevisions(List.of(table));
        intent.previewed().checkStatus(load);
        Committed nothing = Committed.nothing(table, intent.sample());
        return intent.dryRun()
                ? Optional.of(Correction.of(caller, table, load, LoadStatus.DRY_RUN, nothing))
                : cancellations
                        .cancel(caller, table, id, intent.reason())
                        .map(ended -> Correction.of(caller, table, ended, ended.status(), nothing));
    }

    private Correction takeOut(Caller caller, String name, long id, CorrectionIntent intent) {
        return correct(caller, name, id, intent, CommitOperation.WITHDRAW, (table, load) -> {
            if (load.status() == LoadStatus.HELD && !intent.dryRun()) {
                cancellations.discard(caller, table, load, intent.reason());
            }
            return new StoredLoads.Exchange(
                    table, List.of(), load.status() == LoadStatus.ACTIVE ? List.of(load) : List.of());
        });
    }

    public Correction restore(Caller caller, String name, long id, CorrectionIntent intent) {
        return correct(caller, name, id, intent, CommitOperation.RESTORE, (table, load) -> {
            if (load.status() == LoadStatus.HELD) {
                throw INVALID_REQUEST.refusal(
                        "Load %1$d is held, and has never been part of the table. Send {\"activate\": [%1$d]} to POST /api/v1/corrections.",
                        id);
            }
            if (load.outcome().refusal() != null) {
                throw Cancellations.refusal(load);
            }
            if (load.verdict().stops()) {
                intent.checkMayLetIn(caller, table, load);
            }
            return new StoredLoads.Exchange(
                    table, load.status() == LoadStatus.ACTIVE ? List.of() : List.of(load), List.of());
        });
    }

    private Correction correct(
            Caller caller,
            String name,
            long id,
            CorrectionIntent intent,
            CommitOperation operation,
            BiFunction<Table, Load, StoredLoads.Exchange> plan) {
        caller.require(Role.ADMIN, name);
        return writes.write(name, intent.dryRun(), table -> {
            intent.checkRevisions(List.of(table));
            Load load = ledger.get(table, id);
            intent.previewed().checkStatus(load);
            requireTaken(load);
            StoredLoads.Exchange exchange = plan.apply(table, load);
            Committed committed = loads.exchange(
                            caller, List.of(exchange), intent.waiversOf(caller), intent.of(operation, caller))
                    .get(0)
                    .committed();
            if (!exchange.isEmpty()) {
                audit.record(
                        caller,
                        operation.word(),
                        name,
                        intent.reason(),
                        load.describe() + ": " + committed.effect().describe() + ".");
            }
            return Correction.of(
                    caller,
                    table,
                    load,
                    intent.dryRun() ? LoadStatus.DRY_RUN : ledger.get(table, id).status(),
                    committed);
        });
    }

    static Load requireTaken(Load load) {
        if (load.status() == LoadStatus.REFUSED || load.status() == LoadStatus.RUNNING) {
            throw INVALID_REQUEST.refusal(
                    "Load %d is %s, and has never been part of the table. Name a load that was applied or held.",
                    load.id(), load.status().word());
        }
        return load;
    }
}
