package dev.lalian.client.change;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "activate",
        description = {
            "Puts held or withdrawn loads into their tables, all or none.",
            "A load that was withdrawn or replaced needs an admin. One that fails a check needs an admin and a --reason."
        },
        footer = {"  lalian activate 41 42 --reason \"March restated\"", "  lalian activate 41 --withdraw 37,38 --yes"})
public final class ActivateCommand implements ClientCommand {
    @Parameters(
            paramLabel = "LOAD",
            arity = "1..*",
            description = "Their ids, as lalian status and lalian log show them.")
    List<Long> ids = new ArrayList<>();

    @Option(
            names = "--withdraw",
            paramLabel = "LOAD",
            split = ",",
            description = "Loads to take out in the same change. It needs an admin.")
    List<Long> withdrawn = new ArrayList<>();

    @Option(names = "--allow-gap", description = "Activates a delta although days before it are still rolled back.")
    boolean allowGap;

    @Option(
            names = "--max-delete-percent",
            paramLabel = "PERCENT",
            description = "The share of live keys that each held load may delete, in place of its own.")
    @Nullable
    Double maxDeletePercent;

    @Mixin
    ConfirmOptions options = new ConfirmOptions();

    @Override
    public void run(Invocation invocation) throws IOException {
        new ChangeDialogue(invocation, options)
                .carryOut(new LoadExchange(ids, withdrawn, allowGap, maxDeletePercent, options));
    }
}
