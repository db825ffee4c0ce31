package dev.lalian.client.definitions;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "dump",
        description = {
            "Writes the service's definitions to a directory.",
            "A file that says the same already is left as it is, and any other is replaced. The file of something that the service does not have is listed, and kept."
        },
        footer = {"  lalian dump warehouse", "  lalian dump warehouse && git diff warehouse"})
public final class DumpCommand implements ClientCommand {
    /** Stands in a check for a table that the token does not see. */
    private static final String UNSEEN_TABLE = "…";

    @Parameters(paramLabel = "DIR", description = "Gets tables/, views/, summaries/ and reports/.")
    private Path directory = Path.of("");

    private record Dumped(
            List<DefinitionName> written,
            List<DefinitionName> unchanged,
            List<DefinitionName> withheld,
            List<DefinitionName> onlyInFiles) {}

    @Override
    public void run(Invocation invocation) throws IOException {
        Printer printer = invocation.printer();
        ServiceDefinitions service = ServiceDefinitions.read(invocation.api(), printer);
        Files.createDirectories(directory);
        List<DefinitionName> onlyInFiles = new DefinitionDirectory(directory)
                .names().stream()
                        .filter(name -> !service.shown().containsKey(name)
                                && !service.withheld().contains(name))
                        .toList();
        Dumped dumped = new Dumped(new ArrayList<>(), new ArrayList<>(), service.withheld(), onlyInFiles);
        for (Map.Entry<DefinitionName, ObjectNode> each : service.shown().entrySet()) {
            boolean isWritten = write(each.getKey(), each.getValue(), printer);
            (isWritten ? dumped.written() : dumped.unchanged()).add(each.getKey());
        }
        service.withheld()
                .forEach(name ->
                        printer.notice("The %s is left out: this token does not see every table beneath it.", name));
        onlyInFiles.forEach(name -> printer.line(
                "Kept %s, though the service shows no such %s. Delete the file, or apply will create one.",
                name.fileIn(directory), name.kind().word()));
        printer.line(
                "%d written, %d unchanged.",
                dumped.written().size(), dumped.unchanged().size());
        printer.document(dumped);
    }

    private boolean write(DefinitionName name, ObjectNode definition, Printer printer) throws IOException {
        DefinitionFile file = new DefinitionFile(name.fileIn(directory));
        Optional<ObjectNode> older = file.readIfSound();
        DefinitionDifferences.parts(definition, "checks").forEach((check, shown) -> {
            if (shown.path("references").asString("").equals(UNSEEN_TABLE)) {
                older.map(old -> DefinitionDifferences.parts(old, "checks").get(check))
                        .filter(old -> old.has("references"))
                        .ifPresentOrElse(
                                old -> shown.asObject().set("references", old.get("references")),
                                () -> printer.notice(
                                        "The check \"%s\" of the %s refers to a table that this token does not see, so its file fits only this service.",
                                        check, name));
            }
        });
        if (older.filter(old -> DefinitionDifferences.between(name.kind(), definition, old)
                        .isEmpty())
                .isPresent()) {
            return false;
        }
        file.write(definition);
        printer.line("Wrote %s", file.path());
        return true;
    }
}
