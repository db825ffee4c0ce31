package dev.lalian.history;

import dev.lalian.common.Refusal;
import dev.lalian.table.Partition;
import dev.lalian.table.row.LoadMode;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * A load as a {@link TableHistory} needs it.
 *
 * @param tag the id that its versions bear. A load that replaces another takes over that one's, so that rows which both bring need not be written again
 * @param revision the one that its rows are marked with: that which applies it or first applied it, or 0 if that is not known
 * @param rows asked for only if the load has to be read, since that opens its extract
 */
public record LoadToApply(
        long id,
        long tag,
        Slot slot,
        LoadMode mode,
        Origin origin,
        long revision,
        Tolerance tolerance,
        Outline outline,
        Supplier<RowSource> rows) {
    /**
     * What the ledger knows of its extract.
     *
     * @param definitionVersion that under which it is read
     * @param untimed whether it is read without the {@code changedAt} that the table has begun to use. Such loads come before all others
     * @param changedKeys when it arrived, and so an estimate
     * @param distinctKeys whether it is certain that no key has two rows
     * @param kept false once it has expired
     */
    public record Outline(
            int definitionVersion, boolean untimed, long rows, long changedKeys, boolean distinctKeys, boolean kept) {}
    /** Where a load's extract comes from. Unless the caller has just sent it, a refusal must say whose it is. */
    public enum Origin {
        ARRIVING,
        HELD,
        STORED;

        public <T> T namedIfRefused(long id, Slot slot, Supplier<T> work) {
            try {
                return work.get();
            } catch (Refusal refusal) {
                String preface = switch (this) {
                    case ARRIVING -> throw refusal;
                    case HELD -> "The held load %d (%s) cannot be activated.".formatted(id, slot);
                    case STORED ->
                        "The stored extract of load %d (%s) cannot be applied. Replace or withdraw that load, or change the definition."
                                .formatted(id, slot);
                };
                throw refusal.ofStoredExtract(preface);
            }
        }
    }

    /**
     * How much a load may take away.
     *
     * @param maxDeletePercent of the live keys that a full load covers; 100 lets any number go
     * @param nullsMissing whether a column that the extract lacks may become null in any number of keys
     */
    public record Tolerance(double maxDeletePercent, boolean nullsMissing) {
        /** For a stored load, which no guard refuses. */
        public static final Tolerance ANY = new Tolerance(100, true);

        /** No guard refuses a load for this many keys or fewer. */
        public static final int FEW_KEYS = 10;

        public boolean allows(long deleted, long liveKeys) {
            return 100.0 * deleted <= maxDeletePercent * liveKeys;
        }
    }

    /** The refusal of a load that deletes too many keys. */
    public interface TooManyDeletes {
        Refusal refusal(long liveKeys, long percentNeeded);
    }

    public static List<Long> ids(List<LoadToApply> loads) {
        return loads.stream().map(LoadToApply::id).toList();
    }

    public static List<Long> tags(List<LoadToApply> loads) {
        return loads.stream().map(LoadToApply::tag).toList();
    }

    public Partition partition() {
        return slot.partition();
    }

    public <T> T namedIfRefused(Supplier<T> workOnExtract) {
        return origin.namedIfRefused(id, slot, workOnExtract);
    }

    /** Whether the guards apply to it, which they do once, when it first becomes active. */
    public boolean isGuarded() {
        return origin != Origin.STORED;
    }

    /**
     * Refuses the load if it deletes more than its tolerance allows. A few keys may always go, except to a full extract
     * without rows.
     *
     * @param liveKeys asked for only if needed, since it may scan the table
     */
    public void guardDeletes(long deleted, long rowsInExtract, LongSupplier liveKeys, TooManyDeletes tooMany) {
        long alwaysAllowed = rowsInExtract == 0 && mode == LoadMode.FULL ? 0 : Tolerance.FEW_KEYS;
        if (tolerance.maxDeletePercent() < 100 && deleted > alwaysAllowed) {
            long live = liveKeys.getAsLong();
            if (!tolerance.allows(deleted, live)) {
                throw tooMany.refusal(live, Math.min(100, (100 * deleted + live - 1) / live));
            }
        }
    }
}
