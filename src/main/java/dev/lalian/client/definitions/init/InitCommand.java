package dev.lalian.client.definitions.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.DefinitionDifferences;
import dev.lalian.client.definitions.DefinitionFile;
import dev.lalian.client.definitions.DefinitionKind;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.jdbc.DatabaseOptions;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.ExitStatus;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.ddl.SourceDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "init",
        description = {
            "Writes a definition for each table of a database or a dump.",
            "The service proposes them, and stores nothing. Read the notes, edit the files, and then apply them."
        },
        footer = {
            "  lalian init warehouse --jdbc jdbc:mysql://db/mall --user etl",
            "  lalian init warehouse --ddl mall.sql.gz --exclude 'tmp_*'",
            "  pg_dump -s mall | lalian init warehouse --ddl - --time-zone Asia/Shanghai"
        })
public final class InitCommand implements ClientCommand {
    @Parameters(paramLabel = "DIR", description = "Gets tables/NAME.json for each table.")
    private Path directory = Path.of("");

    @Mixin
    private DatabaseOptions source = new DatabaseOptions();

    @Option(
            names = "--ddl",
            paramLabel = "FILE",
            description =
                    "In place of --jdbc: what mysqldump, pg_dump or SHOW CREATE TABLE wrote, plain or gzipped. - is standard input.")
    private @Nullable Path ddl;

    @Option(
            names = "--database",
            paramLabel = "KIND",
            description = "Whose SQL --ddl is: mysql, postgresql, hive or other. By default it is told from the text.")
    private @Nullable SourceDatabase database;

    @Option(names = "--charset", paramLabel = "NAME", description = "That of --ddl. By default UTF-8.")
    private Charset charset = UTF_8;

    @Option(
            names = "--table",
            paramLabel = "PATTERN",
            description = "Only the tables that match, such as 'order_*' or 'sales.*'. Repeat it for several.")
    private List<String> included = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Not the tables that match. Repeat it for several.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "SOURCE=NAME",
            description = "The name for one of the source's tables. Repeat it for several.")
    private Map<String, String> chosenNames = new LinkedHashMap<>();

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The timeZone of each definition: that of your business days. By default they are UTC's.")
    private @Nullable ZoneId timeZone;

    @Option(names = "--overwrite", description = "Replaces a file that differs, edits and all.")
    private boolean overwrite;

    private enum Outcome implements ApiEnum {
        WRITTEN,
        UNCHANGED,
        KEPT,
        FAILED
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Initialised(
            String source,
            String name,
            Outcome outcome,
            List<String> notes,
            @Nullable String cause) {}

    private record Report(List<Initialised> tables) {}

    @Override
    public void run(Invocation invocation) throws IOException, SQLException {
        if (source.isGiven() == (ddl != null)) {
            throw CommandFailure.usage("Give either --jdbc or --ddl. See lalian init --help.");
        }
        if (ddl == null) {
            try (UserDatabase connected = source.connect(invocation.shell(), Map.of())) {
                define(DatabaseTables.of(connected), invocation);
            }
        } else {
            try (InputStream bytes =
                    ddl.toString().equals("-") ? invocation.shell().in() : Files.newInputStream(ddl)) {
                define(DumpTables.of(new DumpText(bytes, charset, invocation.printer()), database), invocation);
            }
        }
    }

    private void define(List<SourceTable> found, Invocation invocation) throws IOException {
        Printer printer = invocation.printer();
        List<SourceTable> all = found.stream()
                .sorted(Comparator.comparing(SourceTable::fullName))
                .toList();
        // Before the filter, so that a table's name does not depend on it.
        TableNames names = new TableNames(all, chosenNames);
        List<Initialised> results = new ArrayList<>();
        for (SourceTable table : selected(all)) {
            printer.progress("Defining %s", table.fullName());
            results.add(define(table, names.of(table), invocation.api()));
            print(results.get(results.size() - 1), printer);
        }
        printer.document(new Report(results));
        Map<Outcome, Long> counts = results.stream()
                .collect(Collectors.groupingBy(Initialised::outcome, TreeMap::new, Collectors.counting()));
        printer.line(
                "In all, %s.",
                counts.entrySet().stream()
                        .map(count -> count.getKey().word() + ": " + count.getValue())
                        .collect(Collectors.joining(", ")));
        if (counts.containsKey(Outcome.FAILED)) {
            throw CommandFailure.refusal(
                    "These tables got no definition: %s. Write theirs by hand, or --exclude them.",
                    results.stream()
                            .filter(result -> result.outcome() == Outcome.FAILED)
                            .map(Initialised::source)
                            .collect(Collectors.joining(", ")));
        }
    }

    private List<SourceTable> selected(List<SourceTable> all) {
        if (all.isEmpty()) {
            throw CommandFailure.refusal(
                    "%s",
                    ddl == null
                            ? "The database shows no tables. Check --jdbc, and what its user may read."
                            : "--ddl has no CREATE TABLE statement. Give SQL text, plain or gzipped.");
        }
        for (String pattern : included) {
            if (all.stream().noneMatch(table -> table.matches(pattern))) {
                throw CommandFailure.refusal(
                        "--table %s matches none of the %d tables, which have names such as %s.",
                        pattern, all.size(), all.get(0).fullName());
            }
        }
        List<SourceTable> selected = all.stream()
                .filter(table -> (included.isEmpty() || included.stream().anyMatch(table::matches))
                        && excluded.stream().noneMatch(table::matches))
                .toList();
        if (selected.isEmpty()) {
            throw CommandFailure.refusal("--exclude leaves no table.");
        }
        return selected;
    }

    private Initialised define(SourceTable table, String name, ApiClient api) throws IOException {
        DraftedDefinition drafted;
        try {
            drafted = table.drafting().draft(api);
        } catch (SQLException | CommandFailure failure) {
            if (isOfAllTables(failure)) {
                throw (CommandFailure) failure;
            }
            return new Initialised(
                    table.fullName(), name, Outcome.FAILED, List.of(), String.valueOf(failure.getMessage()));
        }
        ObjectNode definition = drafted.definition();
        List<String> notes = new ArrayList<>(drafted.notes());
        if (!name.equals(table.name())) {
            notes.add(0, "Its name in the source is %s. --name chooses another.".formatted(table.fullName()));
            definition.putIfAbsent("comment", definition.stringNode(table.name()));
        }
        if (timeZone != null) {
            definition.put("timeZone", timeZone.getId());
        }
        DefinitionFile file = new DefinitionFile(DefinitionName.table(name).fileIn(directory));
        if (file.readIfSound()
                .filter(older -> DefinitionDifferences.between(DefinitionKind.TABLE, older, definition)
                        .isEmpty())
                .isPresent()) {
            return new Initialised(table.fullName(), name, Outcome.UNCHANGED, List.of(), null);
        }
        if (file.exists() && !overwrite) {
            return new Initialised(
                    table.fullName(),
                    name,
                    Outcome.KEPT,
                    List.of("It differs from the source. --overwrite replaces it."),
                    null);
        }
        file.write(definition);
        return new Initialised(table.fullName(), name, Outcome.WRITTEN, notes, null);
    }

    private static boolean isOfAllTables(Exception failure) {
        return failure instanceof ApiRefusal refusal
                ? refusal.is(ErrorCode.UNAUTHENTICATED) || refusal.is(ErrorCode.FORBIDDEN)
                : failure instanceof CommandFailure other && other.status() != ExitStatus.REFUSED;
    }

    private void print(Initialised result, Printer printer) {
        printer.line(
                "%-9s  %s",
                result.outcome().word(),
                result.cause() != null
                        ? result.source()
                        : DefinitionName.table(result.name()).fileIn(directory));
        Stream.concat(result.notes().stream(), Stream.ofNullable(result.cause()))
                .forEach(line -> printer.line("    %s", line));
    }
}
