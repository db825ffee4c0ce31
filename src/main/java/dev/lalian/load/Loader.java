package dev.lalian.load;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.common.capacity.Gate;
import dev.lalian.db.Failures;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.Upload;
import dev.lalian.extract.store.ExtractStore;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadOptions;
import dev.lalian.ledger.LoadOutcome;
import dev.lalian.ledger.LoadRequest;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.TableTransactions;
import dev.lalian.load.check.ChecksFailed;
import dev.lalian.load.partition.PartitionParameter;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Partition;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.table.row.LoadMode;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Receives a load. It asks for the body once the call has passed the checks that need none, and before any lock. */
@Service
public class Loader {
    /** Storing an accepted extract takes a connection and no table lock, so {@link TableTransactions} does not count it. */
    private final Gate storing = new Gate(4, Duration.ofMinutes(10), "Other extracts are still being stored.");

    private final Tables tables;
    private final LoadGuards guards;
    private final WriteQueue writes;
    private final LoadPipeline pipeline;
    private final Backlog backlog;
    private final LedgerWriter ledgerWriter;
    private final ExtractStore extracts;
    private final ErasureFilter erasures;
    private final TransactionTemplate transactions;
    private final Clock clock;

    Loader(
            Tables tables,
            LoadGuards guards,
            WriteQueue writes,
            LoadPipeline pipeline,
            Backlog backlog,
            LedgerWriter ledgerWriter,
            ExtractStore extracts,
            ErasureFilter erasures,
            TransactionTemplate transactions,
            Clock clock) {
        this.tables = tables;
        this.guards = guards;
        this.writes = writes;
        this.pipeline = pipeline;
        this.backlog = backlog;
        this.ledgerWriter = ledgerWriter;
        this.extracts = extracts;
        this.erasures = erasures;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Returns when the load has been applied. One that fails a check is refused with CHECK_FAILED, and stays in the ledger as held. */
    public Receipt load(
            Caller caller, String name, LoadOptions options, ReadingOptions reading, Supplier<Upload> body) {
        return answer(caller, receive(caller, name, options, reading, body, this::applyNow));
    }

    /** Returns a running receipt as soon as the extract is stored. A dry run stores nothing, so it is carried out at once. */
    public Receipt accept(
            Caller caller, String name, LoadOptions options, ReadingOptions reading, Supplier<Upload> body) {
        return answer(
                caller,
                receive(
                        caller,
                        name,
                        options,
                        reading,
                        body,
                        Boolean.TRUE.equals(options.dryRun()) ? this::applyNow : this::applyLater));
    }

    private Receipt answer(Caller caller, Receipt receipt) {
        return receipt.checks().isEmpty()
                ? receipt
                : tables.find(receipt.table())
                        .map(table -> receipt.withQuotesFor(caller, table.schema()))
                        .orElse(receipt)
                        .orRefusal();
    }

    /** Leaves a receipt of a call that was refused before it came here. */
    void refused(Caller caller, String name, LoadOptions options, Refusal refusal) {
        caller.require(Role.LOADER, name);
        LoadRequest request =
                new LoadRequest(options, Partition.WHOLE, ReadingOptions.DEFAULTS, caller.name(), clock.instant());
        tables.find(name).ifPresent(table -> enterRefused(table, request, null, refusal));
    }

    private interface Handling {
        Receipt handle(Table table, LoadRequest request, Upload upload);
    }

    private Receipt receive(
            Caller caller,
            String name,
            LoadOptions options,
            ReadingOptions reading,
            Supplier<Upload> body,
            Handling handling) {
        caller.require(Role.LOADER, name);
        options.checkDateAndMode();
        Table table = tables.get(name);
        LoadRequest request =
                new LoadRequest(options, Partition.WHOLE, reading, caller.name(), clock.instant(), caller.unmasked());
        String sha256 = null;
        try {
            request = request.covering(PartitionParameter.read(table, options.partition()));
            guards.checkRequest(table, request);
            try (Upload upload = body.get()) {
                sha256 = upload.sha256();
                LoadGuards.checkNotEmpty(options, upload);
                return ExtractQuotes.toSender(caller, table, handling.handle(table, request, upload));
            }
        } catch (RuntimeException | OutOfMemoryError failure) {
            Refusal refusal = Failures.explain(failure);
            // A commit that lost its connection may have gone through all the same.
            if (refusal.code() != ErrorCode.DATABASE_UNAVAILABLE) {
                enterRefused(table, request, sha256, refusal);
            }
            throw ExtractQuotes.toSender(caller, table, refusal);
        }
    }

    private Receipt applyNow(Table table, LoadRequest request, Upload upload) {
        return applyNow(table, request, upload, null);
    }

    private Receipt applyNow(Table table, LoadRequest request, Upload upload, ChecksFailed.@Nullable Stop stop) {
        try {
            return writes.writeUnderAnyName(
                    table,
                    request.isDryRun(),
                    locked -> pipeline.take(
                            locked, new DirectDelivery(locked, request, upload, ledgerWriter, extracts), stop));
        } catch (ChecksFailed failed) {
            return applyNow(table, request, upload, failed.stops().get(0));
        }
    }

    private Receipt applyLater(Table table, LoadRequest request, Upload upload) {
        Load waiting = storing.through(() -> transactions.execute(transaction -> {
            // A waiting extract has not been searched for erased keys yet. Stored as a delta, it is alone in its
            // pool, and can be deleted whole.
            LoadMode storedAs = erasures.hasErasures(table) ? LoadMode.DELTA : request.mode();
            return ledgerWriter.enterRunning(
                    table, request, upload.sha256(), extracts.save(upload, table.id(), request.partition(), storedAs));
        }));
        backlog.wake();
        return Receipt.of(tables.findAgain(table).orElse(table).name(), waiting);
    }

    private void enterRefused(Table table, LoadRequest request, @Nullable String sha256, Refusal refusal) {
        if (request.isDryRun() || wasDropped(table)) {
            return;
        }
        LoadOutcome outcome = LoadOutcome.refused(refusal, request.millisSinceReceived(clock));
        transactions.executeWithoutResult(
                transaction -> ledgerWriter.enterRefused(table, request, sha256, erasures.blankFaults(table, outcome)));
    }

    private boolean wasDropped(Table table) {
        return tables.findAgain(table).isEmpty();
    }
}
