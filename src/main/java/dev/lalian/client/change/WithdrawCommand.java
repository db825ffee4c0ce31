package dev.lalian.client.change;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.status.ListedLoad;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "withdraw",
        description = {
            "Takes loads out of their tables, all or none.",
            "An active load can be put back with activate. A held one is discarded for good, and so is a running one if it is named alone."
        },
        footer = {"  lalian withdraw 37 --reason \"a test file\"", "  lalian withdraw 41 42 --dry-run"})
public final class WithdrawCommand implements ClientCommand {
    @Parameters(
            paramLabel = "LOAD",
            arity = "1..*",
            description = "Their ids, as lalian log and lalian status show them.")
    Set<Long> ids = new LinkedHashSet<>();

    @Mixin
    ConfirmOptions options = new ConfirmOptions();

    @Override
    public void run(Invocation invocation) throws IOException {
        ChangeDialogue dialogue = new ChangeDialogue(invocation, options);
        List<Long> loads = List.copyOf(ids);
        if (loads.size() > 1) {
            dialogue.carryOut(new LoadExchange(List.of(), loads, false, null, options));
            return;
        }
        ListedLoad load = ListedLoad.find(invocation.api(), loads).values().stream()
                .findFirst()
                .orElseThrow(() -> CommandFailure.refusal(
                        "The token sees no load %d. lalian log and lalian status show the ids.", loads.get(0)));
        dialogue.carryOut(new LoadWithdrawal(load, options));
    }
}
