package dev.lalian.client.pull;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.load.LoadReceipt;
import dev.lalian.client.load.LoadSender;
import dev.lalian.client.pull.position.ChangedRowSearch;
import dev.lalian.client.pull.position.CountingLoads;
import dev.lalian.client.pull.position.PullPlace;
import dev.lalian.client.pull.position.SinceColumn;
import dev.lalian.client.pull.source.RowLines;
import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.pull.source.SourceReader;
import dev.lalian.client.pull.source.SourceRows;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the source into an extract and sends it. If another load has come between, it starts again from there. */
final class Pull {
    private static final int MOST_TRIES = 5;

    private final PullCommand options;
    private final PulledTable target;
    private final Invocation invocation;
    private final Printer printer;
    private int tries;
    private @Nullable PullPlace place;
    private @Nullable ApiRefusal lostRace;

    Pull(PullCommand options, PulledTable target, Invocation invocation) {
        this.options = options;
        this.target = target;
        this.invocation = invocation;
        this.printer = invocation.printer();
    }

    void run() throws IOException, SQLException {
        while (true) {
            tries++;
            PulledExtract extract = new PulledExtract();
            try {
                send(read(extract));
                return;
            } catch (ApiRefusal refusal) {
                boolean mayHaveLostRace = refusal.is(ErrorCode.CURSOR_MOVED) || refusal.is(ErrorCode.LOAD_EXISTS);
                if (!mayHaveLostRace || tries == MOST_TRIES || refusal.equals(lostRace)) {
                    adviseOn(refusal);
                    throw refusal;
                }
                lostRace = refusal;
            } finally {
                extract.delete();
            }
        }
    }

    /**
     * A plain call is the quickest, since the service stores the extract while it merges it. If that is cut off, as by a proxy's time-out, the
     * sender's way needs no long connection, and the service knows it for a retry.
     */
    private void send(ApiCall load) throws IOException {
        LoadSender sender = new LoadSender(invocation);
        Optional<ApiReply> reply =
                options.flags.holds() ? Optional.empty() : invocation.api().sendOnce(load);
        sender.print(reply.isPresent() ? new LoadReceipt(reply.get().json()) : sender.send(load));
    }

    /** Returns the load. The source is let go before it is sent. */
    private ApiCall read(PulledExtract extract) throws IOException, SQLException {
        try (UserDatabase database = options.connect(invocation.shell())) {
            SourceReader reader = SourceReader.of(database);
            SourceRows rows = SourceRows.of(options.from);
            List<SourceField> fields = reader.fieldsOf(rows);
            SinceColumn since = options.since == null ? null : sinceColumn(options.since, fields);
            SentFields sent = sent(rows, fields);
            String source = sent.digest(database.connection());
            List<String> fieldTypes = sent.typesOfAdded(invocation.api(), database);

            // In this order, the snapshot is newer than that of every load which this one follows.
            CountingLoads loads = new CountingLoads(invocation.api(), options.table, options.flags.partition());
            PullPlace found = findPlace(source, loads);
            reader.beginSnapshot();

            String cursor;
            if (since == null) {
                cursor = found.keptCursor(source, loads);
            } else {
                ChangedRowSearch search = new ChangedRowSearch(reader, rows, source, since, printer);
                ChangedRowSearch.Found changed =
                        target.hasKey() ? search.atLeastOnce(found, loads) : search.atMostOnce(found, loads);
                rows = changed.rows();
                cursor = changed.cursor();
            }
            extract.fill(reader, sent.fields(), rows, printer);
            return load(found, cursor, extract).with("fieldType", fieldTypes);
        }
    }

    private PullPlace findPlace(String source, CountingLoads loads) throws IOException {
        PullPlace.Wish wish = new PullPlace.Wish(
                source,
                options.date,
                options.isGiven("--batch") ? options.flags.batch() : null,
                isFull(),
                options.since != null,
                options.flags.replaces(),
                options.isGiven("--backfill"));
        PullPlace found = PullPlace.find(wish, loads);
        if (lostRace != null) {
            if (found.equals(place)) {
                throw lostRace;
            }
            printer.notice("Another load of %s has come in meanwhile, so the source is read again.", options.table);
        }
        place = found;
        return found;
    }

    private boolean isFull() {
        return options.since == null && !target.holdsEvents();
    }

    private SinceColumn sinceColumn(String name, List<SourceField> fields) {
        SourceField field = Stream.concat(
                        fields.stream().filter(each -> each.name().equals(name)),
                        fields.stream().filter(each -> PulledTable.isSameName(name, each)))
                .findFirst()
                .orElseThrow(() -> CommandFailure.usage(
                        "--since: the source has no column %s. It has %s.", name, namesOf(fields)));
        if (target.masks(field)) {
            throw CommandFailure.usage(
                    "--since: %s is masked, and every loader sees a cursor. Name another column.", name);
        }
        SinceColumn since = SinceColumn.of(field, options.overlap, target.unitsOfSecond(field), target.zone());
        if (!target.hasKey() && (since.overlap().signum() > 0 || options.flags.holds())) {
            throw CommandFailure.usage(
                    "%s has no key, so an event that is read twice would count twice. Give it a key; or pull with --overlap 0 and without --hold, which misses late commits.",
                    options.table);
        }
        return since;
    }

    private SentFields sent(SourceRows rows, List<SourceField> fields) {
        SentFields sent = SentFields.of(target, rows, fields);
        if (sent.fields().isEmpty()) {
            throw CommandFailure.refusal(
                    "The source has none of the columns of %s, but %s. Check --from.", options.table, namesOf(fields));
        }
        List<SourceField> unknown = fields.stream()
                .filter(field -> !target.takes(field) && !target.passesOver(field))
                .toList();
        if (!unknown.isEmpty() && tries == 1) {
            printer.notice(
                    "Not read, since %s has no such columns: %s. Add them, or list them in its ignoreFields.",
                    options.table, namesOf(unknown));
        }
        return sent;
    }

    private ApiCall load(PullPlace found, @Nullable String cursor, PulledExtract extract) {
        return options.flags
                .addTo(options.tolerance.addTo(ApiCall.post("tables", options.table, "loads")))
                .with("date", options.date)
                .with("mode", isFull() ? "full" : "delta")
                .with("batch", options.isGiven("--batch") ? null : found.batch())
                // The changes of days that were rolled back have been read again.
                .withFlag("allowGap", options.since != null && !options.isGiven("--allow-gap"))
                .with("cursor", cursor)
                .with("afterCursor", found.afterCursor())
                .with("expectedRows", extract.rows())
                .with("dialect", RowLines.DIALECT)
                .with("header", true)
                .with("null", options.nulls.isEmpty() ? null : RowLines.NULL)
                .with("null", options.nulls)
                .sending(extract);
    }

    private void adviseOn(ApiRefusal refusal) {
        if (refusal.is(ErrorCode.INVALID_EXTRACT)
                && refusal.document().path("errors").valueStream().anyMatch(fault -> fault.hasNonNull("value"))) {
            printer.notice(
                    "The source has values that %s cannot hold. Make their columns text, convert them by a query in --from, name them in --null, or set their rows aside with --max-rejects.",
                    options.table);
        }
    }

    private static String namesOf(List<SourceField> fields) {
        return fields.stream().map(SourceField::name).collect(joining(", "));
    }
}
