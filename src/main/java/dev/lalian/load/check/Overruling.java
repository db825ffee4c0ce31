package dev.lalian.load.check;

import dev.lalian.ledger.Load;
import org.jspecify.annotations.Nullable;

/** Which held loads a correction lets in although they fail checks. */
public enum Overruling {
    NONE,
    /** Those whose failure has been answered before, to a call with another reason. So neither a job nor its retry lets anything in unseen. */
    KNOWN_FAILURES,
    /** For a change whose preview showed the failures. */
    ALL;

    boolean letsIn(Load load, @Nullable String reason) {
        return this == ALL
                || (this == KNOWN_FAILURES
                        && load.verdict().stops()
                        && !load.verdict().hasStopped(reason));
    }
}
