package dev.lalian.client.http;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The growing pauses between the tries of one call, whose time counts from its first failure. */
final class RetryPauses {
    private static final Duration FIRST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofSeconds(5);

    private final String url;
    private final Duration retryFor;
    private final Printer printer;
    private Duration next = FIRST;
    private long firstFailure;

    RetryPauses(String url, Duration retryFor, Printer printer) {
        this.url = url;
        this.retryFor = retryFor;
        this.printer = printer;
    }

    /** Ends the command if the time is up. */
    void waitAfter(ServiceUnreached failure) {
        boolean isFirst = next.equals(FIRST);
        if (isFirst) {
            firstFailure = System.nanoTime();
        }
        Duration left = retryFor.minusNanos(System.nanoTime() - firstFailure);
        if (left.isNegative() || left.isZero()) {
            throw CommandFailure.serviceAway(
                    "The service at %s stayed away or busy. %s It is safe to run the command again.",
                    url, String.valueOf(failure.getMessage()));
        }
        if (isFirst) {
            printer.notice(
                    "The service at %s is away or busy. %s Trying again for %d s.",
                    url, failure.getMessage(), retryFor.toSeconds());
        }
        LockSupport.parkNanos(Collections.min(List.of(next, left)).toNanos());
        next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    }
}
