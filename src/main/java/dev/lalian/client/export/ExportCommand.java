package dev.lalian.client.export;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = {
            "Shows a table's rows or history, or writes them to a file.",
            "By default these are the current rows: as a table on a terminal, and as CSV in a pipe. A file is written whole or not at all."
        },
        footer = {
            "  lalian export shops --as-of 2020-09-02",
            "  lalian export shops --versions --key 100053",
            "  lalian export shops --versions -o shops.parquet"
        })
public final class ExportCommand implements ClientCommand {

    @Mixin
    private ExportQuery query = new ExportQuery();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write or replace. One that ends in .gz is compressed.")
    private @Nullable Path output;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, ndjson, json, parquet or xlsx. By default, as the file's name ends.")
    private @Nullable ExportFormat format;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    private record Receipt(String name, String file, String format, long revision, long bytes) {}

    @Override
    public void run(Invocation invocation) throws IOException {
        // A Path has lost the slash.
        if (spec.findOption("--output").originalStringValues().stream().anyMatch(given -> given.endsWith("/"))) {
            throw CommandFailure.usage("--output ends in a slash. Name a file in that directory.");
        }
        ExportTarget target = ExportTarget.of(output);
        if (output == null || target.kind() == ExportTarget.Kind.STANDARD_OUTPUT) {
            print(invocation, target);
            return;
        }
        String file = output.toString();
        ExportFormat chosen = format == null ? ExportFormat.ofFileName(file) : format;
        ExportTarget.Written written = target.write(
                invocation,
                query.call(invocation.api()),
                new ExportDownload(chosen, file.toLowerCase(Locale.ROOT).endsWith(".gz")));

        Printer printer = invocation.printer();
        printer.line(
                "Wrote %s at revision %d to %s: %,d bytes.", query.name(), written.revision(), file, written.bytes());
        printer.document(new Receipt(query.name(), file, chosen.word(), written.revision(), written.bytes()));
    }

    private void print(Invocation invocation, ExportTarget standardOutput) throws IOException {
        boolean json = invocation.printer().isForPrograms();
        boolean terminal = invocation.shell().isTerminal();
        if (terminal && !json && format == null) {
            RowsOnTerminal.show(query, invocation.api(), invocation.printer());
            return;
        }
        ExportFormat chosen = requireNonNullElse(format, json ? ExportFormat.JSON : ExportFormat.CSV);
        if (json && chosen != ExportFormat.JSON) {
            throw CommandFailure.usage(
                    "--json and --format %s both want standard output. Leave one out, or add --output FILE.",
                    chosen.word());
        }
        if (terminal && chosen.isBinary()) {
            throw CommandFailure.usage("A terminal cannot show %s. Add --output FILE.", chosen.word());
        }
        standardOutput.write(invocation, query.call(invocation.api()), new ExportDownload(chosen, false));
    }
}
