package dev.lalian.warehouse.summary.background;

import dev.lalian.warehouse.summary.Summaries;
import java.time.Duration;
import java.time.Instant;

/**
 * A summary that waits to be counted.
 *
 * @param since when this instance first saw it behind
 * @param settled whether the last look found no new commit beneath it
 * @param failures how many counts of it have failed in a row
 * @param nextTry it is not counted before this
 */
record WaitingSummary(Summaries.Behind summary, Instant since, boolean settled, int failures, Instant nextTry) {
    /** For a pause in the loads. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final int MOST_DOUBLINGS = 8;

    static WaitingSummary of(Summaries.Behind summary, Instant now) {
        return new WaitingSummary(summary, now, false, 0, now);
    }

    /** A new definition starts afresh, since it may be the remedy for a failure. */
    WaitingSummary seenAgain(Summaries.Behind later, Instant now) {
        return later.storageId() == summary.storageId()
                ? new WaitingSummary(later, since, later.equals(summary), failures, nextTry)
                : of(later, now);
    }

    WaitingSummary failed(Instant now) {
        Duration pause = FIRST_RETRY.multipliedBy(1L << Math.min(failures, MOST_DOUBLINGS));
        return new WaitingSummary(summary, since, settled, failures + 1, now.plus(pause));
    }

    /** A burst of commits is counted once, when it has ended. */
    boolean isDue(Instant now, boolean loadsAreRunning) {
        return !now.isBefore(nextTry) && ((settled && !loadsAreRunning) || now.isAfter(since.plus(LONGEST_WAIT)));
    }
}
