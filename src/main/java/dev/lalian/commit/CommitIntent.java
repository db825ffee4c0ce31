package dev.lalian.commit;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import org.jspecify.annotations.Nullable;

/**
 * Who makes a commit and why, and what the answer is to show.
 *
 * @param sample the most keys to show with their versions; null for no sample
 * @param unmasked whether the sample has the values of masked columns
 */
public record CommitIntent(
        CommitOperation operation,
        String by,
        @Nullable String reason,
        boolean dryRun,
        @Nullable Integer sample,
        boolean unmasked) {
    public static final String SAMPLE = "Adds up to this many keys, 100 at most, with their versions before and after.";
    private static final int MOST_KEYS = 100;

    /** For a commit that shows no sample. */
    public CommitIntent(CommitOperation operation, String by, @Nullable String reason, boolean dryRun) {
        this(operation, by, reason, dryRun, null, false);
    }

    public static void checkSample(@Nullable Integer sample) {
        if (sample != null && (sample < 0 || sample > MOST_KEYS)) {
            throw INVALID_REQUEST.refusal(
                    "sample is %d. Give a number of keys from 0 to %d; the table's feed has all that a commit changed.",
                    sample, MOST_KEYS);
        }
    }
}
