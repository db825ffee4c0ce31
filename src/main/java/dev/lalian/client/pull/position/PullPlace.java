package dev.lalian.client.pull.position;

import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a pull goes among the table's loads. It is the end, since a source has only its state of now.
 *
 * @param afterCursor the cursor of the newest load, or empty
 * @param newestLoad its id, or 0, which tells one state of the ledger from another
 */
public record PullPlace(LocalDate date, long batch, String afterCursor, long newestLoad) {
    /**
     * What the command line asks for.
     *
     * @param source as a cursor names it
     */
    public record Wish(
            String source,
            LocalDate date,
            @Nullable Long batch,
            boolean isFull,
            boolean isIncremental,
            boolean replaces,
            boolean backfills) {}

    public static PullPlace find(Wish wish, CountingLoads loads) throws IOException {
        List<CountingLoads.Entry> recent = loads.through(load -> load.date().isBefore(wish.date()));
        long batch = wish.batch() != null
                ? wish.batch()
                : batchFor(
                        wish,
                        recent.stream()
                                .filter(load -> load.date().equals(wish.date()))
                                .toList());
        requireAtEnd(wish, batch, recent.stream().filter(load -> !load.isHeld()).toList());
        return new PullPlace(
                wish.date(),
                batch,
                loads.newest().map(CountingLoads.Entry::cursor).orElse(""),
                loads.newest().map(CountingLoads.Entry::load).orElse(0L));
    }

    /** A date has one full load, so a second is its retry or its replacement. A pull after a failed check is its correction. */
    private static long batchFor(Wish wish, List<CountingLoads.Entry> ofDate) {
        if (ofDate.isEmpty() || (!wish.isFull() && !wish.isIncremental())) {
            return 0;
        }
        CountingLoads.Entry last = ofDate.get(0);
        if (wish.isFull()) {
            return ofDate.stream()
                    .filter(CountingLoads.Entry::isFull)
                    .findFirst()
                    .map(CountingLoads.Entry::batch)
                    .orElse(last.batch() + 1);
        }
        boolean corrects = last.isHeld()
                && ofDate.stream().noneMatch(load -> load.batch() == last.batch() && !load.isHeld())
                && PullCursor.read(last.cursor())
                        .filter(cursor -> wish.source().equals(cursor.source()))
                        .isPresent();
        return !last.isFull() && (wish.replaces() || corrects) ? last.batch() : last.batch() + 1;
    }

    private static void requireAtEnd(Wish wish, long batch, List<CountingLoads.Entry> active) {
        // The service takes such a load for a retry, or refuses it.
        boolean changesNothing =
                !wish.replaces() && active.stream().anyMatch(load -> load.compareTo(wish.date(), batch) == 0);
        if (changesNothing
                || active.isEmpty()
                || active.get(0).compareTo(wish.date(), batch) <= 0
                || (wish.backfills() && !wish.isIncremental())) {
            return;
        }
        CountingLoads.Entry later = active.get(0);
        throw CommandFailure.refusal(
                "This pull would put the source's rows of today before load %d, of %s, batch %d. Give a later --date or --batch, or roll back first.%s",
                later.load(),
                later.date(),
                later.batch(),
                wish.isIncremental() ? "" : " If --from gives the rows of that past day, add --backfill.");
    }

    boolean follows(CountingLoads.Entry load) {
        return load.compareTo(date, batch) < 0;
    }

    /**
     * The cursor for a pull of every row: the position stays, and nothing before it is missing any more. Without it, a full load that is activated
     * late would put its older rows over newer ones for good.
     */
    public @Nullable String keptCursor(String source, CountingLoads loads) throws IOException {
        Function<CountingLoads.Entry, Optional<PullCursor>> own = load ->
                PullCursor.read(load.cursor()).filter(cursor -> follows(load) && source.equals(cursor.source()));
        return loads.through(load -> own.apply(load).isPresent()).stream()
                .flatMap(load -> own.apply(load).stream())
                .findFirst()
                .map(cursor -> cursor.over(null, cursor.to()).text())
                .orElse(null);
    }
}
