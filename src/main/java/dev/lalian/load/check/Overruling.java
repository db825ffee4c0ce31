package dev.lalian.load.check;

import dev.lalian.ledger.Load;

/** Which held loads a correction lets in although they fail checks. */
public enum Overruling {
    NONE,
    /** Those whose failure has been answered before. So a job's routine reason lets nothing in unseen. */
    KNOWN_FAILURES,
    /** For a change whose preview showed the failures. */
    ALL;

    boolean letsIn(Load load) {
        return this == ALL || (this == KNOWN_FAILURES && load.verdict().stops());
    }
}
