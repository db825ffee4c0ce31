package dev.lalian.load.check;

import dev.lalian.history.ChangeResult;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.load.ErasureFilter;
import dev.lalian.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has loads judged, and keeps out those that fail. */
@Component
public class CheckGate {
    private final LoadJudge judge;
    private final ErasureFilter erasures;
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;

    /** The held loads that a correction has applied to one table. */
    public record Activation(Table table, List<Load> loads, ChangeResult result) {}

    CheckGate(LoadJudge judge, ErasureFilter erasures, Ledger ledger, LedgerWriter ledgerWriter) {
        this.judge = judge;
        this.erasures = erasures;
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
    }

    /** Throws {@link ChecksFailed} if the load must be held, unless it is a dry run, which is rolled back anyway. */
    public CheckVerdict admit(Table table, Load arriving, ChangeResult result) {
        CheckVerdict verdict = CheckVerdict.of(
                judge.judge(table, List.of(arriving), result).get(0), table, CheckVerdict.Stage.ARRIVAL);
        if (verdict.stops() && !arriving.request().isDryRun()) {
            throw new ChecksFailed(List.of(stop(table, arriving, verdict)));
        }
        return verdict;
    }

    /** Returns the verdicts by the loads' ids, or throws {@link ChecksFailed}. */
    public Map<Long, CheckVerdict> admit(List<Activation> activations, Overruling overruling, @Nullable String reason) {
        Map<Long, CheckVerdict> verdicts = new HashMap<>();
        List<ChecksFailed.Stop> stops = new ArrayList<>();
        for (Activation activation : activations) {
            Iterator<List<CheckFailure>> failures = judge.judge(
                            activation.table(), activation.loads(), activation.result())
                    .iterator();
            for (Load load : activation.loads()) {
                CheckVerdict verdict =
                        CheckVerdict.of(failures.next(), activation.table(), CheckVerdict.Stage.ACTIVATION);
                if (verdict.stops() && !overruling.letsIn(load, reason)) {
                    stops.add(stop(activation.table(), load, verdict));
                }
                verdicts.put(load.id(), verdict.overruled());
            }
        }
        if (!stops.isEmpty()) {
            throw new ChecksFailed(stops);
        }
        return verdicts;
    }

    /** The verdict, for the table when it is locked again. An erasure that came between could not take its examples out. */
    public CheckVerdict toKeep(Table locked, ChecksFailed.Stop stop) {
        boolean current = erasures.countErasures(locked) == stop.erasures();
        return new CheckVerdict(
                        stop.verdict().failures(),
                        locked.schema().version(),
                        stop.verdict().stoppedAt(),
                        List.of())
                .keepingExamples((failure, example) -> current);
    }

    /**
     * Notes in the ledger that a held load failed at its activation, unless it has been dealt with since.
     *
     * @param reason that of the correction, if its caller could overrule the checks
     */
    public void keepHeld(Table locked, ChecksFailed.Stop stop, @Nullable String reason) {
        Load load = ledger.get(locked, stop.loadId());
        CheckVerdict verdict = toKeep(locked, stop).succeeding(load.verdict(), reason);
        if (load.status() == LoadStatus.HELD && !load.verdict().equals(verdict)) {
            ledgerWriter.keepHeld(locked, load, verdict);
        }
    }

    /** A load takes the place of those that checks have held in its slot: of all if it is active, and else of its own earlier tries. */
    public void supersedeStopped(Table table, Load load, boolean active) {
        ledgerWriter.deactivate(
                ledger.heldFor(table, load.slot()).stream()
                        .filter(held -> held.verdict().stops() && held.id() != load.id())
                        .filter(held -> active || Objects.equals(held.sha256(), load.sha256()))
                        .toList(),
                LoadStatus.REPLACED,
                false);
    }

    private ChecksFailed.Stop stop(Table table, Load load, CheckVerdict verdict) {
        return new ChecksFailed.Stop(table, load.id(), verdict, erasures.countErasures(table));
    }
}
