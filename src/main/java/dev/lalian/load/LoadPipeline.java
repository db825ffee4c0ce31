package dev.lalian.load;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.commit.Committer;
import dev.lalian.common.Fault;
import dev.lalian.extract.Extract;
import dev.lalian.extract.FileLine;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.Upload;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.ledger.DryRunFindings;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadOutcome;
import dev.lalian.ledger.LoadRequest;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.RejectLog;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.load.check.CheckGate;
import dev.lalian.load.check.ChecksFailed;
import dev.lalian.load.cursor.LoadCursors;
import dev.lalian.load.layout.ColumnAdder;
import dev.lalian.load.layout.LoadPlan;
import dev.lalian.load.layout.LoadPlanner;
import dev.lalian.table.Table;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes a load into a locked table, whether its sender is waiting or it was accepted earlier. */
@Component
class LoadPipeline {
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;
    private final RejectLog rejects;
    private final LoadGuards guards;
    private final LoadCursors cursors;
    private final ExtractChecks checks;
    private final ErasureFilter erasures;
    private final RowSources sources;
    private final LoadPlanner planner;
    private final ColumnAdder adder;
    private final HistoryChanges changes;
    private final CheckGate gate;
    private final Retention retention;
    private final Committer committer;
    private final Audit audit;
    private final Clock clock;

    LoadPipeline(
            Ledger ledger,
            LedgerWriter ledgerWriter,
            RejectLog rejects,
            LoadGuards guards,
            LoadCursors cursors,
            ExtractChecks checks,
            ErasureFilter erasures,
            RowSources sources,
            LoadPlanner planner,
            ColumnAdder adder,
            HistoryChanges changes,
            CheckGate gate,
            Retention retention,
            Committer committer,
            Audit audit,
            Clock clock) {
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
        this.rejects = rejects;
        this.guards = guards;
        this.cursors = cursors;
        this.checks = checks;
        this.erasures = erasures;
        this.sources = sources;
        this.planner = planner;
        this.adder = adder;
        this.changes = changes;
        this.gate = gate;
        this.retention = retention;
        this.committer = committer;
        this.audit = audit;
        this.clock = clock;
    }

    /**
     * @param stop what an earlier try of this load threw, if it did. Then the load is held
     * @throws ChecksFailed if it is to be taken again, in a new transaction
     */
    Receipt take(Table table, Delivery delivery, ChecksFailed.@Nullable Stop stop) {
        LoadRequest request = delivery.request();
        List<Load> sameDate = ledger.activeOn(table, request.slot().date());
        List<Load> holder = Load.holding(request.slot(), sameDate);
        List<Load> held = ledger.heldFor(table, request.slot()).stream()
                .filter(load -> asksAlike(request, load.request()))
                .filter(load -> request.holds()
                        || load.verdict().definitionVersion() == table.schema().version())
                .toList();
        Optional<Load> same = Stream.concat(holder.stream(), held.stream())
                .filter(load -> sendsAgain(table, delivery, load))
                .findFirst();
        if (same.isPresent()) {
            return answerRetry(table, delivery, same.get());
        }
        table.requireRevision(request.options().revision());
        cursors.checkFollows(table, request, delivery.extract().sha256());
        guards.checkSlot(table, request, sameDate);
        CheckVerdict known =
                stop != null && stop.table().id() == table.id() ? gate.toKeep(table, stop) : CheckVerdict.NONE;
        boolean holds = request.holds() || known.stops();
        LoadPlan plan = planner.plan(table, request, delivery.extract());
        try (Upload filtered = erasures.withoutErasedRows(table, plan.schema(), request, delivery.extract());
                delivery) {
            Load entered = delivery.enter(filtered);
            Extract extract = requireNonNullElse(filtered, delivery.extract());
            Table widened = holds ? table : withNewColumns(table, entered, plan, extract, holder);
            Load load = entered.withLayout(plan.layoutUnder(widened.schema().version()));
            try (ArrivingRows rows = sources.arriving(
                    widened, load, extract, reading -> checks.checkReading(widened, load, reading, holder))) {
                List<FileLine> erasedLines = filtered == null ? List.of() : filtered.erasedLines();
                Arrival arrival = new Arrival(widened, load, plan, delivery, extract, erasedLines, rows, holder);
                return holds ? hold(arrival, known) : apply(arrival);
            }
        }
    }

    private Table withNewColumns(Table table, Load load, LoadPlan plan, Extract extract, List<Load> replaced) {
        if (plan.newColumns().isEmpty()) {
            return table;
        }
        planner.readWithoutNewColumns(plan, load.request(), extract)
                .ifPresent(reading -> checks.checkReading(table, load, reading, replaced));
        return adder.add(table, plan.newColumns(), load);
    }

    /** @param replaced the active load that holds its slot, if one does */
    private record Arrival(
            Table table,
            Load load,
            LoadPlan plan,
            Delivery delivery,
            Extract extract,
            List<FileLine> erasedLines,
            ArrivingRows rows,
            List<Load> replaced) {}

    private Receipt apply(Arrival arrival) {
        Table table = arrival.table();
        Load load = arrival.load();
        LoadRequest request = arrival.delivery().request();
        ChangeResult result = changes.add(table, load, arrival.rows(), arrival.replaced());
        AppliedLoad applied = result.entered().get(0);
        checks.checkNotCutOff(table, load, applied, arrival.extract());
        checkRows(arrival, applied);
        CheckVerdict verdict = gate.admit(table, load, result);
        long extractId = request.isDryRun() ? 0 : arrival.delivery().keepExtract();
        CommitOperation operation = arrival.replaced().isEmpty() ? CommitOperation.LOAD : CommitOperation.REPLACE;
        Committed committed = committer.commit(
                new CommitIntent(
                        operation,
                        request.by(),
                        null,
                        request.isDryRun(),
                        request.options().sample(),
                        request.unmasked()),
                new CommitDraft(table, List.of(load.id()), Load.ids(arrival.replaced()), result));
        LoadOutcome outcome = outcome(arrival, applied, committed, verdict);
        if (request.isDryRun()) {
            return answerDryRun(arrival, outcome);
        }
        Load active = ledgerWriter.endActive(table, load, outcome, extractId, arrival.replaced());
        gate.supersedeStopped(table, active, true);
        retention.expire(table);
        recordInAudit(table, active, operation.word(), committed.effect().describe());
        return Receipt.of(table.name(), active.withCommitted(committed));
    }

    private Receipt hold(Arrival arrival, CheckVerdict verdict) {
        Table table = arrival.table();
        LoadRequest request = arrival.delivery().request();
        AppliedLoad checked = changes.check(table, arrival.load(), arrival.rows());
        checkRows(arrival, checked);
        LoadOutcome outcome = outcome(arrival, checked, Committed.nothing(table, null), verdict);
        if (request.isDryRun()) {
            return answerDryRun(arrival, outcome);
        }
        Load held = ledgerWriter.endHeld(
                table, arrival.load(), outcome, arrival.delivery().keepExtract());
        if (verdict.stops()) {
            gate.supersedeStopped(table, held, false);
        }
        long rows = outcome.counts().rows();
        recordInAudit(
                table, held, "hold", verdict.stops() ? rows + " rows, held for a failed check" : rows + " rows, held");
        return Receipt.of(table.name(), held);
    }

    private static void checkRows(Arrival arrival, AppliedLoad applied) {
        arrival.rows().saveRejects();
        LoadGuards.checkRows(
                arrival.load().request(),
                applied.counts().rows() + arrival.extract().erasedRows());
    }

    private LoadOutcome outcome(Arrival arrival, AppliedLoad applied, Committed committed, CheckVerdict verdict) {
        return new LoadOutcome(
                applied.counts().withErased(arrival.extract().erasedRows()),
                erasures.blankNames(
                        arrival.table(),
                        arrival.plan().stillIgnored(applied.reading().ignoredFields())),
                arrival.plan().allMissing(applied.reading().missingFields()),
                applied.replayedLoads(),
                applied.skippedRows(),
                applied.reading().skippedMessages(),
                arrival.load().request().millisSinceReceived(clock),
                null,
                committed,
                verdict);
    }

    /** A held load keeps what its sender allowed until it is activated, so a call that allows more is no retry. */
    private static boolean asksAlike(LoadRequest request, LoadRequest held) {
        return request.holds() == held.holds()
                && request.replaces() == held.replaces()
                && request.allowsGap() == held.allowsGap()
                && Objects.equals(
                        request.options().expectedRows(), held.options().expectedRows())
                && Objects.equals(
                        request.options().maxDeletePercent(), held.options().maxDeletePercent())
                && Objects.equals(
                        request.options().maxNullPercent(), held.options().maxNullPercent());
    }

    private boolean sendsAgain(Table table, Delivery delivery, Load holder) {
        LoadRequest request = delivery.request();
        boolean asksForNewReading = request.replaces()
                && holder.definitionVersion() != table.schema().version();
        return !asksForNewReading
                && delivery.extract().sha256().equals(holder.sha256())
                && holder.mode() == request.mode()
                && Objects.equals(holder.cursor(), request.options().cursor())
                && readsAlike(request, holder.reading())
                && (holder.extractId() == null || hasSameFiles(table, delivery.extract(), holder));
    }

    /** The digest leaves out the files' names, but the directories in them may give values. */
    private boolean hasSameFiles(Table table, Extract sent, Load holder) {
        Extract stored = sources.extract(holder);
        return sent.sameContentAs(stored)
                && sources.suppliedTo(table, holder, sent).equals(sources.suppliedTo(table, holder, stored));
    }

    /** A plain retry need not repeat the rules that its load waives, which an upgrade may have added. */
    private static boolean readsAlike(LoadRequest request, ReadingOptions earlier) {
        ReadingOptions reading = request.reading();
        boolean inheritsWaivers = earlier.waived().containsAll(reading.waived()) && !request.replaces();
        return earlier.waiving(earlier.waived())
                .equals(reading.waiving(inheritsWaivers ? earlier.waived() : reading.waived()));
    }

    private static Receipt answerRetry(Table table, Delivery delivery, Load same) {
        LoadGuards.checkRows(delivery.request(), same.outcome().counts().rows());
        delivery.endAsRetryOf(same);
        return delivery.request().isDryRun()
                ? Receipt.of(
                        table.name(),
                        same.withCommitted(Committed.nothing(
                                table, delivery.request().options().sample())),
                        same.id(),
                        LoadStatus.DRY_RUN,
                        true)
                : Receipt.of(table.name(), same, same.id(), same.status(), true);
    }

    private Receipt answerDryRun(Arrival arrival, LoadOutcome outcome) {
        Load tried = ledgerWriter.endUnapplied(arrival.table(), arrival.load(), LoadStatus.DRY_RUN, outcome);
        DryRunFindings findings = new DryRunFindings(
                arrival.replaced().isEmpty() ? null : arrival.replaced().get(0).id(),
                rejects.after(tried, 0, Fault.MOST_LISTED),
                arrival.erasedLines());
        return Receipt.ofDryRun(arrival.table().name(), tried.withOutcome(outcome), findings);
    }

    private void recordInAudit(Table table, Load load, String action, String result) {
        audit.record(
                Caller.knownOnlyAs(load.request().by()),
                action,
                table.name(),
                null,
                load.describe() + ": " + result + ".");
    }
}
