package dev.lalian.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.extract.ReadingOptions;
import dev.lalian.history.Slot;
import dev.lalian.table.Partition;
import dev.lalian.table.row.LoadMode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * What a sender asks for, apart from the extract.
 *
 * @param options with a date and a mode
 * @param partition what those of the options mean
 * @param by the name of the sender's token
 * @param unmasked whether the sender, who waits for the answer, sees the values of masked columns. It is not stored
 */
public record LoadRequest(
        LoadOptions options,
        Partition partition,
        ReadingOptions reading,
        String by,
        Instant receivedAt,
        boolean unmasked) {
    /** For a load that nobody waits for. */
    public LoadRequest(
            LoadOptions options, Partition partition, ReadingOptions reading, String by, Instant receivedAt) {
        this(options, partition, reading, by, receivedAt, false);
    }

    public Slot slot() {
        return new Slot(requireNonNull(options.date()), requireNonNullElse(options.batch(), 0L), partition);
    }

    public LoadRequest covering(Partition other) {
        return new LoadRequest(options, other, reading, by, receivedAt, unmasked);
    }

    public LoadMode mode() {
        return requireNonNull(options.mode());
    }

    public boolean replaces() {
        return Boolean.TRUE.equals(options.replace());
    }

    public boolean holds() {
        return Boolean.TRUE.equals(options.hold());
    }

    public boolean allowsGap() {
        return Boolean.TRUE.equals(options.allowGap());
    }

    public boolean isDryRun() {
        return Boolean.TRUE.equals(options.dryRun());
    }

    public long millisSinceReceived(Clock clock) {
        return Math.max(0, Duration.between(receivedAt, clock.instant()).toMillis());
    }
}
