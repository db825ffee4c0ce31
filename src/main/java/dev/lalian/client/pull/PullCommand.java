package dev.lalian.client.pull;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.jdbc.DatabaseOptions;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.load.CreateFlags;
import dev.lalian.client.load.LoadFlags;
import dev.lalian.client.load.TablePreparation;
import dev.lalian.client.load.ToleranceFlags;
import dev.lalian.client.pull.source.SourceReader;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "pull",
        description = {
            "Loads a table or a query of a database.",
            "It reads one snapshot, as a full load. With --since it is a delta that goes on from the last pull, also after a crash or a rollback."
        },
        footer = {
            "  lalian pull shops --jdbc jdbc:mysql://db/mall --from shops --date today \\",
            "      --create",
            "  lalian pull orders --jdbc jdbc:postgresql://db/mall --from sales.orders \\",
            "      --date yesterday --since updated_at --overlap 2h"
        })
public final class PullCommand implements ClientCommand {
    @Parameters(paramLabel = "TABLE", description = "The table to load.")
    String table = "";

    @Mixin
    final DatabaseOptions database = new DatabaseOptions();

    @Option(
            names = "--from",
            required = true,
            paramLabel = "TABLE_OR_QUERY",
            description = "A table or a view, as SQL names it, or a SELECT.")
    String from = "";

    @Option(
            names = "--date",
            required = true,
            paramLabel = "DAY",
            description = "The business date: 2020-09-02, 20200902, yesterday or today.")
    LocalDate date = LocalDate.EPOCH;

    @Option(
            names = "--since",
            paramLabel = "COLUMN",
            description =
                    "A time, date or number that grows when a row is added or changed. Only rows from the last pull's highest on are read.")
    @Nullable
    String since;

    @Option(
            names = "--overlap",
            paramLabel = "AMOUNT",
            description =
                    "How much earlier to start, for late commits. By default 1h for a time, 1d for a date, 1000 for a number.")
    @Nullable
    String overlap;

    @Mixin
    final CreateFlags creation = new CreateFlags();

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A value that is to be null in every column, such as infinity. It may be repeated.")
    List<String> nulls = new ArrayList<>();

    @Mixin
    final ToleranceFlags tolerance = new ToleranceFlags();

    @Mixin
    final LoadFlags flags = new LoadFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run(Invocation invocation) throws IOException, SQLException {
        if (from.isBlank()) {
            throw CommandFailure.usage("--from is empty. Name a table of the database, or give a SELECT.");
        }
        if (overlap != null && since == null) {
            throw CommandFailure.usage("--overlap needs --since. Name the column, or leave it out.");
        }

        Optional<ApiReply> target =
                new TablePreparation(invocation, table, flags, creation).prepare(() -> draft(invocation));
        if (target.isPresent()) {
            new Pull(this, target.get().as(PulledTable.class), invocation).run();
        }
    }

    private DraftedDefinition draft(Invocation invocation) throws IOException, SQLException {
        try (UserDatabase source = connect(invocation.shell())) {
            return SourceDrafts.of(invocation.api(), source, from, creation.key());
        }
    }

    /** Also for those of {@link LoadFlags}. */
    boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    UserDatabase connect(Shell shell) throws IOException, SQLException {
        return database.connect(shell, SourceReader.settingsFor(database.product()));
    }
}
