package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that plan and apply share, so that a plan is that of the apply with the same ones. */
final class PlanOptions {
    @Parameters(paramLabel = "DIR", description = "Holds tables/NAME.json, and likewise views, summaries and reports.")
    Path directory = Path.of("");

    @Option(
            names = "--rebuild",
            description = "Rebuilds from their extracts the tables whose change needs it, and no others.")
    boolean rebuild;

    @Option(names = "--unmask", description = "Lets a column lose its mask, or get a weaker one.")
    boolean unmask;

    @Option(names = "--drop", description = "Drops the views, summaries and reports that have no file.")
    boolean drop;

    @Option(
            names = "--drop-table",
            paramLabel = "TABLE",
            description = "Drops a table that has no file, with its history, for good. Repeat it for several.")
    List<String> droppedTables = new ArrayList<>();

    boolean drops(DefinitionName name) {
        return name.isTable() ? droppedTables.contains(name.name()) : drop;
    }
}
