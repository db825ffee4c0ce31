package dev.lalian.client.change;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every change. */
final class ConfirmOptions {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the commit and the audit trail.")
    @Nullable
    String reason;

    @Option(
            names = {"-y", "--yes"},
            description = "Does not ask. Without a terminal, it or --dry-run is needed.")
    boolean yes;

    @Option(names = "--dry-run", description = "Shows the preview, and changes nothing.")
    boolean dryRun;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "How many keys the preview shows for each table. By default 3.")
    int sample = 3;

    boolean asks() {
        return !yes && !dryRun;
    }

    /** Before any call, so that a script without --yes fails on its first run, whatever there is to do. */
    void check(Invocation invocation) {
        if (asks() && !invocation.shell().isTerminal()) {
            throw CommandFailure.usage(
                    "There is no terminal to ask at, so nothing was changed. Add --dry-run to see the change, or --yes to make it.");
        }
        if (asks() && invocation.printer().isForPrograms()) {
            throw CommandFailure.usage(
                    "--json shows no preview to agree to. Add --dry-run to see the change, or --yes to make it.");
        }
        if (reason != null && reason.isBlank()) {
            throw CommandFailure.usage("--reason is empty. Say why the change is made.");
        }
    }
}
