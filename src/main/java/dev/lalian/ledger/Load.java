package dev.lalian.ledger;

import dev.lalian.commit.Committed;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.Slot;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.table.drift.LoadLayout;
import dev.lalian.table.row.LoadMode;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the ledger.
 *
 * @param sha256 null if the load was refused before its extract had arrived whole
 * @param extractId null if the extract is not kept
 * @param rowsRead of a running load; null while it waits
 * @param repeatOf the load that this one, after waiting, proved to be a retry of
 */
public record Load(
        long id,
        LoadRequest request,
        LoadStatus status,
        @Nullable String sha256,
        LoadLayout layout,
        @Nullable Long extractId,
        LoadOutcome outcome,
        @Nullable Long rowsRead,
        @Nullable Long repeatOf) {

    public static List<Long> ids(List<Load> loads) {
        return loads.stream().map(Load::id).toList();
    }

    /** The tags of those that are active. */
    public static List<Long> activeTags(List<Load> loads, LongUnaryOperator tags) {
        return loads.stream()
                .filter(load -> load.status() == LoadStatus.ACTIVE)
                .map(load -> tags.applyAsLong(load.id()))
                .toList();
    }

    /** The one among some active loads that holds a slot, or none. */
    public static List<Load> holding(Slot slot, List<Load> active) {
        return active.stream().filter(load -> load.slot().equals(slot)).toList();
    }

    public int definitionVersion() {
        return layout.definitionVersion();
    }

    public Slot slot() {
        return request.slot();
    }

    public LoadMode mode() {
        return request.mode();
    }

    public ReadingOptions reading() {
        return request.reading();
    }

    public @Nullable String cursor() {
        return request.options().cursor();
    }

    public CheckVerdict verdict() {
        return outcome.verdict();
    }

    /** Whether it is stored and has never been applied: it is held, or a check held it until another load took its slot. */
    public boolean awaitsActivation() {
        return status == LoadStatus.HELD || verdict().stops();
    }

    /** As the audit trail names it. */
    public String describe() {
        return "Load %d, %s of %s".formatted(id, mode().word(), slot());
    }

    public <T> T namedIfRefused(Supplier<T> workOnExtract) {
        return LoadToApply.Origin.STORED.namedIfRefused(id, slot(), workOnExtract);
    }

    public Load withOutcome(LoadOutcome other) {
        return new Load(id, request, status, sha256, layout, extractId, other, rowsRead, repeatOf);
    }

    public Load withoutDigest() {
        return new Load(id, request, status, null, layout, extractId, outcome, rowsRead, repeatOf);
    }

    public Load withLayout(LoadLayout other) {
        return new Load(id, request, status, sha256, other, extractId, outcome, rowsRead, repeatOf);
    }

    /** So that its receipt tells what a later call did. */
    public Load withCommitted(Committed committed) {
        return withOutcome(outcome.with(committed));
    }
}
