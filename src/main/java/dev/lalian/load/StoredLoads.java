package dev.lalian.load;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.lalian.access.Caller;
import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.commit.Committer;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.LoadToApply;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadRequest;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.load.check.CheckGate;
import dev.lalian.load.check.Overruling;
import dev.lalian.load.layout.HeldColumns;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts stored loads into a locked table and takes active ones out, as every correction does. */
@Component
public class StoredLoads {
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;
    private final LoadGuards guards;
    private final ExtractChecks checks;
    private final RowSources sources;
    private final HistoryChanges changes;
    private final CheckGate gate;
    private final HeldColumns heldColumns;
    private final Retention retention;
    private final Committer committer;

    /**
     * What is to change in one table.
     *
     * @param entering loads that are not active, in their order and no two in one slot. Each takes its slot from the load that holds it
     * @param withdrawn active loads
     */
    public record Exchange(Table table, List<Load> entering, List<Load> withdrawn) {
        public boolean isEmpty() {
            return entering.isEmpty() && withdrawn.isEmpty();
        }
    }

    /**
     * What the caller allows, besides what a held load's sender did.
     *
     * @param maxDeletePercent for held loads, in place of their own
     */
    public record Waivers(boolean allowGap, @Nullable Double maxDeletePercent, Overruling overruling) {
        public Waivers with(Overruling other) {
            return new Waivers(allowGap, maxDeletePercent, other);
        }
    }

    /**
     * What an exchange of loads did.
     *
     * @param loadsRemoved those that were withdrawn, and those that were replaced
     * @param activated those of the added loads that were held, with their new outcomes
     */
    public record Exchanged(
            List<Long> loadsAdded, List<Long> loadsRemoved, Committed committed, List<Load> activated) {}

    StoredLoads(
            Ledger ledger,
            LedgerWriter ledgerWriter,
            LoadGuards guards,
            ExtractChecks checks,
            RowSources sources,
            HistoryChanges changes,
            CheckGate gate,
            HeldColumns heldColumns,
            Retention retention,
            Committer committer) {
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
        this.guards = guards;
        this.checks = checks;
        this.sources = sources;
        this.changes = changes;
        this.gate = gate;
        this.heldColumns = heldColumns;
        this.retention = retention;
        this.committer = committer;
    }

    /**
     * Returns a result for each exchange, in their order. One that is empty makes no commit.
     *
     * @throws ChecksFailed if held loads fail checks on the result of them all
     */
    public List<Exchanged> exchange(Caller caller, List<Exchange> asked, Waivers waivers, CommitIntent intent) {
        return ExtractQuotes.whileReading(
                caller, asked.stream().map(Exchange::table).toList(), () -> carryOut(asked, waivers, intent));
    }

    private List<Exchanged> carryOut(List<Exchange> asked, Waivers waivers, CommitIntent intent) {
        List<Exchange> exchanges = asked.stream().map(heldColumns::addFor).toList();
        List<Exchange> changing =
                exchanges.stream().filter(exchange -> !exchange.isEmpty()).toList();
        List<CommitDraft> drafts = changing.stream()
                .map(exchange -> apply(exchange, waivers, intent))
                .toList();
        Map<Long, CheckVerdict> verdicts = gate.admit(
                IntStream.range(0, drafts.size())
                        .mapToObj(index -> new CheckGate.Activation(
                                changing.get(index).table(),
                                held(changing.get(index)),
                                drafts.get(index).result()))
                        .toList(),
                waivers.overruling(),
                intent.reason());
        Iterator<CommitDraft> nextDraft = drafts.iterator();
        Iterator<Committed> nextCommit = committer.commit(intent, drafts).iterator();
        List<Exchanged> results = new ArrayList<>();
        for (Exchange exchange : exchanges) {
            results.add(
                    exchange.isEmpty()
                            ? new Exchanged(
                                    List.of(),
                                    List.of(),
                                    Committed.nothing(exchange.table(), intent.sample()),
                                    List.of())
                            : finish(exchange, nextDraft.next(), nextCommit.next(), verdicts, intent));
        }
        return results;
    }

    private CommitDraft apply(Exchange exchange, Waivers waivers, CommitIntent intent) {
        Table table = exchange.table();
        List<Load> entering = exchange.entering();
        List<Load> replaced = entering.stream()
                .flatMap(load -> Load.holding(
                        load.slot(), ledger.activeOn(table, load.slot().date()))
                        .stream())
                .filter(holder -> !Load.ids(exchange.withdrawn()).contains(holder.id()))
                .toList();
        List<Load> leaving = Stream.concat(replaced.stream(), exchange.withdrawn().stream())
                .sorted(comparing(Load::slot))
                .toList();
        if (!entering.isEmpty()) {
            List<LoadRequest> requests = entering.stream().map(Load::request).toList();
            Set<LoadRequest> held = held(exchange).stream().map(Load::request).collect(toSet());
            guards.checkFits(table, requests, leaving, date -> ledger.activeOn(table, date));
            guards.checkNoGap(table, requests, load -> waivers.allowGap() || (held.contains(load) && load.allowsGap()));
        }
        ChangeResult result = changes.change(table, entering, leaving, waivers.maxDeletePercent());
        List<Load> activated = held(exchange);
        for (int index = 0; index < activated.size(); index++) {
            checkNotCutOff(table, activated.get(index), result.entered().get(index));
        }
        ledgerWriter.deactivate(
                exchange.withdrawn(), LoadStatus.WITHDRAWN, intent.operation() == CommitOperation.ROLLBACK);
        ledgerWriter.deactivate(replaced, LoadStatus.REPLACED, false);
        entering.forEach(load -> ledgerWriter.activate(table, load));
        return new CommitDraft(table, Load.ids(entering), Load.ids(leaving), result);
    }

    private void checkNotCutOff(Table table, Load load, AppliedLoad applied) {
        if (applied.deletesKeys()) {
            LoadToApply.Origin.HELD.namedIfRefused(load.id(), load.slot(), () -> {
                checks.checkNotCutOff(table, load, applied, sources.extract(load));
                return load;
            });
        }
    }

    private Exchanged finish(
            Exchange exchange,
            CommitDraft draft,
            Committed committed,
            Map<Long, CheckVerdict> verdicts,
            CommitIntent intent) {
        Iterator<AppliedLoad> applied = draft.result().entered().iterator();
        List<Load> activated = new ArrayList<>();
        for (Load load : held(exchange)) {
            activated.add(load.withOutcome(
                    load.outcome().activated(applied.next(), committed, requireNonNull(verdicts.get(load.id())))));
        }
        if (!intent.dryRun() && !activated.isEmpty()) {
            for (Load load : activated) {
                ledgerWriter.endHolding(exchange.table(), load, load.outcome());
                gate.supersedeStopped(exchange.table(), load, true);
            }
            retention.expire(exchange.table());
        }
        return new Exchanged(draft.loadsAdded(), draft.loadsRemoved(), committed, activated);
    }

    private static List<Load> held(Exchange exchange) {
        return exchange.entering().stream().filter(Load::awaitsActivation).toList();
    }
}
