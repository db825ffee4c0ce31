package dev.lalian.client.load;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.load.files.FileFlags;
import dev.lalian.client.load.files.FoundFiles;
import dev.lalian.client.load.files.LoadFiles;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        customSynopsis = "lalian load TABLE PATH... [--date DAY] --mode MODE [OPTIONS]",
        description = {
            "Loads files or a directory into a table.",
            "All paths together are one load. Without --date, each directory such as dt=2020-09-02 is the load of its day, and all go in as one change. The same command again loads nothing twice.",
            ""
        },
        footer = {
            "  lalian load shops shops.csv --date 2020-09-01 --mode full --create",
            "  lalian load shops /data/shops/dt=2020-09-02 --date 2020-09-02 --mode delta \\",
            "      --dialect hive",
            "  lalian load shops /data/shops --mode full"
        })
public final class LoadCommand implements ClientCommand {
    enum Mode {
        FULL,
        DELTA,
        HISTORY;

        /** As it is typed, completed and sent. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(index = "0", paramLabel = "TABLE", description = "The table.")
    String table = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH", description = "Files, and directories of them.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--date",
            paramLabel = "DAY",
            description = "The day that the data is about: 2020-09-02, 20200902, yesterday or today.")
    @Nullable
    LocalDate date;

    @Option(
            names = "--mode",
            required = true,
            paramLabel = "MODE",
            description =
                    "full deletes the keys that the files lack, delta says nothing about them, and history imports a zipper table.")
    @Nullable
    Mode mode;

    @Mixin
    CreateFlags creation = new CreateFlags();

    @Option(
            names = "--expected-rows",
            paramLabel = "N",
            description = "Refuses the load unless it has just so many rows.")
    @Nullable
    Long expectedRows;

    @Option(names = "--allow-empty", description = "Takes a file of no bytes for a day without rows.")
    boolean allowEmpty;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Option(names = "--cursor", paramLabel = "TEXT", description = "Where the source stood, to be kept in the receipt.")
    @Nullable
    String cursor;

    @Option(
            names = "--after-cursor",
            paramLabel = "TEXT",
            description = "Refuses the load unless the newest one has this cursor.")
    @Nullable
    String afterCursor;

    @Option(
            names = "--source-digest",
            paramLabel = "TEXT",
            description = "Your own digest of the files, to be kept in the receipt.")
    @Nullable
    String sourceDigest;

    @Mixin
    FileFlags fileFlags = new FileFlags();

    @Mixin
    ReadingFlags reading = new ReadingFlags();

    @Override
    public void run(Invocation invocation) throws IOException {
        LoadTarget target = new LoadTarget(table, Objects.requireNonNull(mode).toString(), reading, flags);
        if (date == null
                && (mode == Mode.HISTORY
                        || Stream.of(expectedRows, cursor, afterCursor, sourceDigest)
                                .anyMatch(Objects::nonNull))) {
            throw CommandFailure.usage(
                    "--mode history, --expected-rows, --source-digest and the cursors are about one load. Give its --date.");
        }
        FoundFiles found = FoundFiles.in(paths, fileFlags, invocation.printer());
        if (date == null) {
            backfill(invocation, target, found.asDays());
        } else {
            loadOneDay(invocation, target, date, found.asOneDay(date));
        }
    }

    private void loadOneDay(Invocation invocation, LoadTarget target, LocalDate day, LoadFiles files)
            throws IOException {
        // Hive's directory of a day without rows has an empty file too, but only once its job has succeeded.
        if (files.bytes() == 0
                && paths.stream().noneMatch(Files::isDirectory)
                && !allowEmpty
                && !Objects.equals(expectedRows, 0L)) {
            throw CommandFailure.refusal(
                    "%s is empty, as after a failed export. If it is a day without rows, add --allow-empty.",
                    paths.get(0));
        }
        if (prepareTable(invocation, files).isPresent()) {
            LoadSender sender = new LoadSender(invocation);
            sender.print(sender.send(flags.addTo(target.loadOf(day))
                    .with("expectedRows", expectedRows)
                    .with("cursor", cursor)
                    .with("afterCursor", afterCursor)
                    .with("sourceDigest", sourceDigest)
                    .sending(target.bodyOf(files))));
        }
    }

    /** The first day is the best sample, since before deltas it has all rows, and every later day has its fields. */
    private void backfill(Invocation invocation, LoadTarget target, SortedMap<LocalDate, LoadFiles> days)
            throws IOException {
        Backfill.requireFit(days);
        LoadFiles sample = days.values().stream()
                .filter(files -> files.bytes() > 0)
                .findFirst()
                .orElse(days.get(days.firstKey()));
        Optional<ApiReply> described = prepareTable(invocation, Objects.requireNonNull(sample));
        if (described.isPresent()) {
            new Backfill(invocation, target)
                    .run(
                            days,
                            described.get().json().required("definitionVersion").asInt());
        }
    }

    private Optional<ApiReply> prepareTable(Invocation invocation, LoadFiles sample) throws IOException {
        ApiCall suggest = reading.addTo(ApiCall.post("definitions", "suggest").with("notes", true));
        return new TablePreparation(invocation, table, flags, creation)
                .prepare(() -> invocation
                        .api()
                        .send(suggest.sending(sample.sample(reading.contentType())))
                        .as(DraftedDefinition.class));
    }
}
