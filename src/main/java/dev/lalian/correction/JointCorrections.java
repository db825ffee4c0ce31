package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.CommitOperation;
import dev.lalian.common.Refusal;
import dev.lalian.history.Effect;
import dev.lalian.history.Slot;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.ledger.check.FailedLoad;
import dev.lalian.load.Cancellations;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.WriteQueue;
import dev.lalian.load.check.CheckGate;
import dev.lalian.load.check.ChecksFailed;
import dev.lalian.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Activates and withdraws any loads of any tables in one transaction, with one replay and one commit for each table. */
@Service
public class JointCorrections {
    private static final int MOST_LOADS = 10_000;

    private final WriteQueue writes;
    private final Ledger ledger;
    private final StoredLoads loads;
    private final CheckGate gate;
    private final Cancellations cancellations;
    private final Audit audit;

    /** @param discarded held loads that are withdrawn */
    private record Plan(StoredLoads.Exchange exchange, List<Load> discarded) {}

    JointCorrections(
            WriteQueue writes,
            Ledger ledger,
            StoredLoads loads,
            CheckGate gate,
            Cancellations cancellations,
            Audit audit) {
        this.writes = writes;
        this.ledger = ledger;
        this.loads = loads;
        this.gate = gate;
        this.cancellations = cancellations;
        this.audit = audit;
    }

    /** A load that is already as it is asked to be is passed over, so the same call again changes nothing. */
    public JointCorrection correct(Caller caller, List<Long> activate, List<Long> withdraw, CorrectionIntent intent) {
        caller.require(withdraw.isEmpty() ? Role.LOADER : Role.ADMIN);
        intent.previewed()
                .checkAmong(Stream.concat(activate.stream(), withdraw.stream()).toList());
        try {
            return carryOut(caller, activate, withdraw, intent);
        } catch (ChecksFailed failed) {
            throw keepHeld(caller, failed.stops(), intent);
        }
    }

    /** Each load's receipt gets its failures. The refusal has those of the first, and names the other loads. */
    private Refusal keepHeld(Caller caller, List<ChecksFailed.Stop> stops, CorrectionIntent intent) {
        List<Long> ids = stops.stream().map(ChecksFailed.Stop::loadId).toList();
        String reason = caller.isAdmin() ? intent.reason() : null;
        if (!intent.dryRun()) {
            writes.write(ledger.tablesOf(ids).values(), false, locked -> {
                locked.forEach(table -> stops.stream()
                        .filter(stop -> stop.table().id() == table.id())
                        .forEach(stop -> gate.keepHeld(table, stop, reason)));
                return true;
            });
        }
        ChecksFailed.Stop first = stops.get(0);
        return FailedLoad.shownTo(caller, first.table(), first.loadId(), first.verdict())
                .refusalOnActivation(ids.subList(1, ids.size()));
    }

    private JointCorrection carryOut(Caller caller, List<Long> activate, List<Long> withdraw, CorrectionIntent intent) {
        return writes.write(tablesOf(caller, activate, withdraw), intent.dryRun(), locked -> {
            intent.checkRevisions(locked);
            List<Plan> plans = locked.stream()
                    .map(table -> plan(caller, table, activate, withdraw, intent))
                    .toList();
            // First, so that retention, which follows an activation, finds them gone.
            plans.stream()
                    .filter(plan -> !intent.dryRun())
                    .forEach(plan -> plan.discarded()
                            .forEach(load -> cancellations.discard(
                                    caller, plan.exchange().table(), load, intent.reason())));
            List<StoredLoads.Exchanged> results = loads.exchange(
                    caller,
                    plans.stream().map(Plan::exchange).toList(),
                    intent.waiversOf(caller),
                    intent.of(CommitOperation.CORRECTION, caller));
            results.forEach(result -> result.activated().forEach(intent.previewed()::checkFailures));
            return new JointCorrection(
                    intent.reason(),
                    caller.name(),
                    intent.dryRun(),
                    IntStream.range(0, plans.size())
                            .mapToObj(index -> report(caller, plans.get(index), results.get(index), intent))
                            .toList());
        });
    }

    private Set<String> tablesOf(Caller caller, List<Long> activate, List<Long> withdraw) {
        List<Long> ids = Stream.concat(activate.stream(), withdraw.stream()).toList();
        if (ids.isEmpty()) {
            throw INVALID_REQUEST.refusal(
                    "The correction names no load. Give their ids, as in {\"activate\": [41], \"withdraw\": [37]}.");
        }
        if (ids.size() > MOST_LOADS) {
            throw LIMIT_EXCEEDED.refusal(
                    "The correction names %d loads, and one takes %d. Make several.", ids.size(), MOST_LOADS);
        }
        Map<Long, String> tables = ledger.tablesOf(ids);
        for (long id : ids) {
            String table = tables.get(id);
            if (table == null && caller.tables() == null) {
                throw NOT_FOUND.refusal("There is no load %d. Give the id from a load's receipt.", id);
            }
            if (table == null || !caller.sees(table)) {
                throw FORBIDDEN.refusal(
                        "The token \"%s\" is limited to some tables, and sees no load %d. Ask an admin for another token.",
                        caller.name(), id);
            }
        }
        return Set.copyOf(tables.values());
    }

    private Plan plan(Caller caller, Table table, List<Long> activate, List<Long> withdraw, CorrectionIntent intent) {
        List<Load> toActivate = named(table, activate);
        List<Load> toWithdraw = named(table, withdraw);
        Stream.concat(toActivate.stream(), toWithdraw.stream()).forEach(intent.previewed()::checkStatus);
        Set<Long> withdrawn = Set.copyOf(Load.ids(toWithdraw));
        Map<Slot, Load> bySlot = new HashMap<>();
        for (Load load : toActivate) {
            if (withdrawn.contains(load.id())) {
                throw INVALID_REQUEST.refusal(
                        "Load %d is both in activate and in withdraw. Name it in one.", load.id());
            }
            Load rival = bySlot.put(load.slot(), load);
            if (rival != null) {
                throw LOAD_EXISTS.refusal(
                        "Loads %d and %d are both of %s in %s, which only one can hold. Leave one out.",
                        rival.id(), load.id(), load.slot(), table.name());
            }
        }
        List<Load> entering = toActivate.stream()
                .filter(load -> load.status() != LoadStatus.ACTIVE)
                .toList();
        entering.forEach(load -> checkMayEnter(caller, table, load, withdrawn, intent));
        return new Plan(
                new StoredLoads.Exchange(table, entering, withStatus(toWithdraw, LoadStatus.ACTIVE)),
                withStatus(toWithdraw, LoadStatus.HELD));
    }

    /** Those that are the table's, in their order. The id of an accepted load that proved to be a retry stands for the load that it repeats. */
    private List<Load> named(Table table, List<Long> ids) {
        List<Long> meant = ledger.among(table, ids).stream()
                .map(load -> requireNonNullElse(load.repeatOf(), load.id()))
                .toList();
        return ledger.among(table, meant).stream()
                .map(Corrections::requireTaken)
                .toList();
    }

    private void checkMayEnter(Caller caller, Table table, Load load, Set<Long> withdrawn, CorrectionIntent intent) {
        if (load.outcome().refusal() != null) {
            throw Cancellations.refusal(load);
        }
        // One that failed only at its activation may pass now, with other loads.
        if (load.verdict().stoppedOnArrival() || (load.verdict().stops() && load.status() != LoadStatus.HELD)) {
            intent.checkMayLetIn(caller, table, load);
        }
        if (load.status() != LoadStatus.HELD) {
            if (!caller.isAdmin()) {
                throw FORBIDDEN.refusal(
                        "Load %d has been %s, and only an admin may put it back. Send its extract again, or ask an admin.",
                        load.id(), load.status().word());
            }
            return;
        }
        for (Load holder :
                Load.holding(load.slot(), ledger.activeOn(table, load.slot().date()))) {
            if (!load.request().replaces() && !withdrawn.contains(holder.id())) {
                throw LOAD_EXISTS.refusal(
                        "In table %s, load %d has taken %s since load %d was held. Withdraw that load in this correction, or send the extract again with replace=true.",
                        table.name(), holder.id(), load.slot(), load.id());
            }
        }
    }

    private JointCorrection.CorrectedTable report(
            Caller caller, Plan plan, StoredLoads.Exchanged result, CorrectionIntent intent) {
        String table = plan.exchange().table().name();
        Effect effect = result.committed().effect();
        if (!plan.exchange().isEmpty()) {
            audit.record(
                    caller,
                    "correction",
                    table,
                    intent.reason(),
                    "%d loads activated, %d taken out: %s."
                            .formatted(
                                    result.loadsAdded().size(),
                                    result.loadsRemoved().size(),
                                    effect.describe()));
        }
        List<Load> failing = result.activated().stream()
                .filter(load -> !load.verdict().failures().isEmpty())
                .toList();
        failing.stream()
                .filter(load -> !load.verdict().failures().stream().allMatch(CheckFailure::warns))
                .forEach(load -> audit.record(
                        caller,
                        "overrule",
                        table,
                        intent.reason(),
                        load.describe() + ": let in although it fails a check."));
        return new JointCorrection.CorrectedTable(
                table,
                result.loadsAdded(),
                result.loadsRemoved(),
                Load.ids(plan.discarded()),
                effect.keys(),
                effect.versions(),
                failing.stream()
                        .map(load -> FailedLoad.shownTo(caller, plan.exchange().table(), load.id(), load.verdict()))
                        .toList(),
                result.committed());
    }

    private static List<Load> withStatus(List<Load> loads, LoadStatus status) {
        return loads.stream().filter(load -> load.status() == status).toList();
    }
}
