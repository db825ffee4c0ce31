package dev.lalian.load;

import dev.lalian.commit.Commits;
import dev.lalian.commit.LoadTags;
import dev.lalian.history.ActiveLoads;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.Footprint;
import dev.lalian.history.LoadReview;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.LoadToApply.Origin;
import dev.lalian.history.RowSource;
import dev.lalian.history.Slot;
import dev.lalian.history.TableHistories;
import dev.lalian.history.TableHistory;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.load.layout.UntimedOrder;
import dev.lalian.table.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Changes which loads make a table, by handing its {@link TableHistory} the ledger's loads with their stored extracts.
 * The caller holds the table's lock, gives loads in their order, and updates the ledger afterwards.
 */
@Component
public class HistoryChanges {
    private final TableHistories histories;
    private final Ledger ledger;
    private final Commits commits;
    private final LoadTags tags;
    private final RowSources sources;
    private final Retention retention;
    private final ErasureFilter erasures;

    HistoryChanges(
            TableHistories histories,
            Ledger ledger,
            Commits commits,
            LoadTags tags,
            RowSources sources,
            Retention retention,
            ErasureFilter erasures) {
        this.histories = histories;
        this.ledger = ledger;
        this.commits = commits;
        this.tags = tags;
        this.sources = sources;
        this.retention = retention;
        this.erasures = erasures;
    }

    /** Checks an arriving load by itself. */
    AppliedLoad check(Table table, Load load, RowSource rows) {
        return histories.of(table).check(loadsOf(table).entering(load, Origin.ARRIVING, List.of(), null, () -> rows));
    }

    /** Puts an arriving load in its slot, instead of the one that may hold it. */
    ChangeResult add(Table table, Load load, RowSource rows, List<Load> replaced) {
        LedgerLoads loads = loadsOf(table);
        return change(
                table, loads, List.of(loads.entering(load, Origin.ARRIVING, replaced, null, () -> rows)), replaced);
    }

    /**
     * Takes active loads out, and puts stored ones in. Those that are held meet the guards now.
     *
     * @param maxDeletePercent for those, in place of their own
     */
    public ChangeResult change(
            Table table, List<Load> entering, List<Load> leaving, @Nullable Double maxDeletePercent) {
        LedgerLoads loads = loadsOf(table);
        List<LoadToApply> toApply = entering.stream()
                .map(load -> loads.entering(
                        load,
                        load.awaitsActivation() ? Origin.HELD : Origin.STORED,
                        leaving,
                        maxDeletePercent,
                        () -> sources.stored(table, load)))
                .toList();
        return change(table, loads, toApply, leaving);
    }

    /** As {@link TableHistory#inheritPast}. */
    public Footprint inheritPast(Table before, Table rebuilt) {
        return histories.of(rebuilt).inheritPast(before, activeLoads(rebuilt).from(Slot.FIRST));
    }

    /** Of the active loads from a slot on. It needs no lock. */
    public LoadReview review(Table table, Slot from) {
        return histories.of(table).review(loadsOf(table), from);
    }

    public ActiveLoads activeLoads(Table table) {
        return loadsOf(table);
    }

    private LedgerLoads loadsOf(Table table) {
        return new LedgerLoads(table, ledger, commits, sources, erasures, tags);
    }

    private ChangeResult change(Table table, LedgerLoads loads, List<LoadToApply> entering, List<Load> leaving) {
        retention.checkChangeable(
                table,
                Stream.concat(
                                entering.stream().map(LoadToApply::slot),
                                leaving.stream().map(Load::slot))
                        .min(Slot::compareTo)
                        .orElseThrow());
        new UntimedOrder(ledger, table).check(entering, Load.ids(leaving));
        ChangeResult result = histories.of(table).change(entering, loads.active(leaving), loads);
        entering.stream()
                .filter(load -> load.origin() != Origin.ARRIVING || load.tag() != load.id())
                .forEach(load -> tags.give(table, load.id(), load.tag()));
        return result;
    }
}
