package dev.lalian.history.trace;

import dev.lalian.db.Sql;
import dev.lalian.table.Column;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Two states of the keys that a load covers: those of its partition, or all. */
public interface KeyComparison {
    /** No more keys than these are live in both states, and differ. */
    long mostChanged();

    /**
     * A query of the keys that are live in both states and may differ: the key, and some outputs.
     *
     * @param outputs named expressions of a key's rows before, b, and after, a
     */
    Sql keys(Sql outputs);

    /** How many keys were live before, if that is known without counting. */
    OptionalLong knownLiveKeys();

    /**
     * Counts the keys that were live before, and may stop at {@code enough}.
     *
     * @param withValue if given, only those count that had a value in it
     */
    long countLiveKeys(@Nullable Column withValue, long enough);
}
