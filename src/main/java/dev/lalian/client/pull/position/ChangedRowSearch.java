package dev.lalian.client.pull.position;

import static java.util.Objects.requireNonNull;

import dev.lalian.client.pull.source.SourceReader;
import dev.lalian.client.pull.source.SourceRows;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the rows that a pull with {@code --since} reads, and gives its cursor. */
public final class ChangedRowSearch {
    /** MySQL's zero dates and PostgreSQL's -infinity lie before it, and say as little as a null. */
    private static final BigDecimal EARLIEST_TIME = StampType.DATE.read("1000-01-01");

    /** Fewer rows than this can have a stray number far above the others, and hide no change. */
    private static final int HIGHEST_ROWS_READ_AGAIN = 100;

    public record Found(SourceRows rows, String cursor) {}

    private final SourceReader reader;
    private final SourceRows all;
    private final SinceColumn since;
    private final PullCursor column;
    private final Printer printer;

    public ChangedRowSearch(SourceReader reader, SourceRows all, String source, SinceColumn since, Printer printer) {
        this.reader = reader;
        this.all = all;
        this.since = since;
        this.column = new PullCursor(source, since.field().name(), since.type(), null, null);
        this.printer = printer;
    }

    /** For a table with a key, in which a row that comes again changes nothing. So whatever is in doubt is read again. */
    public Found atLeastOnce(PullPlace place, CountingLoads loads) throws SQLException, IOException {
        ReadSoFar read = ReadSoFar.before(place, column, loads);
        tellOf(read);
        if (read.position() != null) {
            BigDecimal start = since.type().read(read.position()).subtract(since.overlap());
            BigDecimal bounded = since.type() == StampType.NUMBER ? start : start.max(EARLIEST_TIME);
            String highest = highestFrom(bounded);
            if (highest != null) {
                Condition changed = new Condition().or(">=", bounded).orUnstamped();
                return new Found(
                        changed.rows(),
                        column.over(read.position(), since.isPlainNumber() ? belowTheHighest() : highest)
                                .text());
            }
            printer.notice(
                    "No row of the source has a %s near %s any more, so every row is read.",
                    column.since(), read.position());
        }
        return new Found(
                all,
                column.over(null, since.isPlainNumber() ? belowTheHighest() : highestFrom(null))
                        .text());
    }

    /** For events without a key, where a row that comes again would count twice. */
    public Found atMostOnce(PullPlace place, CountingLoads loads) throws SQLException, IOException {
        ReadSoFar read = ReadSoFar.before(place, column, loads);
        boolean precedesHeld = loads.newest()
                .filter(load -> load.isHeld() && load.compareTo(place.date(), place.batch()) > 0)
                .isPresent();
        if (read.isUnrelated() || read.hasHole() || precedesHeld) {
            throw CommandFailure.refusal(
                    "The table has no key, and its loads are no unbroken run of pulls from this source by %s, so events would be lost or doubled. Give it a key, put the missing load back, or take out the loads after the break.",
                    column.since());
        }
        if (reader.hasAny(new Condition().orUnstamped().rows())) {
            throw CommandFailure.refusal(
                    "Some rows have no %s, and without a key it cannot be told which of them are new. Give the table a key, or leave them out by a query in --from.",
                    column.since());
        }
        tellOf(read);
        BigDecimal start = read.position() == null ? null : since.type().read(read.position());
        String highest = highestFrom(start);
        if (highest == null
                && start != null
                && reader.hasAny(new Condition().and("<", start).rows())) {
            throw CommandFailure.refusal(
                    "The source's rows all lie before the position, %s %s, and without a key it cannot be told which of them are new. If it was restored or counts anew, give the table a key.",
                    column.since(), requireNonNull(read.position()));
        }
        if (highest == null) {
            return new Found(
                    all.where("1 = 0", List.of()),
                    column.over(read.position(), read.position()).text());
        }
        Condition added = new Condition().and(">", start).and("<=", since.type().read(highest));
        return new Found(added.rows(), column.over(read.position(), highest).text());
    }

    private void tellOf(ReadSoFar read) {
        if (read.isUnrelated()) {
            printer.notice(
                    "The table has no position by %s for this source and these columns, or a full load has come over it, so every row is read.",
                    column.since());
        } else if (read.hasHole()) {
            printer.notice("An earlier pull has been taken out, so its rows are read again.");
        }
        read.held()
                .forEach(load -> printer.notice(
                        "Load %d is still held by a check. Its rows stay out until it is activated, or withdrawn and pulled again.",
                        load));
    }

    /** The position for a plain number, or null in a source with few rows. It is rounded, so that a cursor does not keep a key that is erased. */
    private @Nullable String belowTheHighest() throws SQLException {
        return reader.nthHighest(HIGHEST_ROWS_READ_AGAIN, since.field(), all)
                .map(value -> since.type().spell(since.roundedDown(stampOf(value))))
                .orElse(null);
    }

    private @Nullable String highestFrom(@Nullable BigDecimal start) throws SQLException, IOException {
        BigDecimal lowest = start == null && since.type() != StampType.NUMBER ? EARLIEST_TIME : start;
        return reader.highest(
                        since.field(),
                        new Condition()
                                .and(">=", lowest)
                                .and("<=", since.latest())
                                .rows())
                .map(value -> since.type().spell(stampOf(value)))
                .orElse(null);
    }

    private BigDecimal stampOf(String value) {
        try {
            return since.type().read(value);
        } catch (DateTimeException | NumberFormatException noValue) {
            throw CommandFailure.refusal(
                    "The highest %s is %s, which cannot be a position. Correct that row, or name another column in --since.",
                    column.since(), value);
        }
    }

    /** Comparisons of the column, all joined by AND or all by OR. */
    private final class Condition {
        private final StringBuilder sql = new StringBuilder();
        private final List<Object> bound = new ArrayList<>();

        Condition and(String operator, @Nullable BigDecimal stamp) throws SQLException {
            return stamp == null
                    ? this
                    : add(" AND ", operator + " " + reader.mark(since.type().value(stamp), bound));
        }

        Condition or(String operator, BigDecimal stamp) throws SQLException {
            return add(" OR ", operator + " " + reader.mark(since.type().value(stamp), bound));
        }

        Condition orUnstamped() throws SQLException {
            add(" OR ", "IS NULL");
            return since.type() == StampType.NUMBER ? this : or("<", EARLIEST_TIME);
        }

        private Condition add(String joiner, String test) throws SQLException {
            sql.append(sql.isEmpty() ? "" : joiner)
                    .append(reader.quoted(since.field()))
                    .append(' ')
                    .append(test);
            return this;
        }

        SourceRows rows() {
            return sql.isEmpty() ? all : all.where(sql.toString(), bound);
        }
    }
}
