package dev.lalian.client.change;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.TextTable;
import dev.lalian.client.status.ListedRollback;
import dev.lalian.client.status.LocalTimes;
import dev.lalian.common.MessageText;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = "Puts back the loads that a rollback withdrew.",
        footer = {"  lalian undo", "  lalian undo 3 --reason \"the source was right\" --yes"})
public final class UndoCommand implements ClientCommand {
    private static final int MOST_LISTED = 10;

    @Parameters(
            paramLabel = "ROLLBACK",
            arity = "0..1",
            description = "Its id, as lalian log shows it. By default the newest; --yes needs one.")
    @Nullable
    Long id;

    @Option(names = "--allow-gap", description = "Puts a delta back although days before it are still rolled back.")
    boolean allowGap;

    @Mixin
    ConfirmOptions options = new ConfirmOptions();

    @Override
    public void run(Invocation invocation) throws IOException {
        ChangeDialogue dialogue = new ChangeDialogue(invocation, options);
        if (id != null) {
            dialogue.carryOut(new RollbackUndoing(id, allowGap, options));
            return;
        }
        List<ListedRollback> rollbacks = ListedRollback.all(invocation.api()).stream()
                .filter(rollback -> rollback.tables().stream()
                        .anyMatch(part -> !part.loads().isEmpty()))
                .toList();
        printNewest(rollbacks, invocation.printer());
        if (options.yes && !options.dryRun) {
            throw CommandFailure.usage("With --yes, give the rollback's id: the newest may be someone else's by now.");
        }
        if (rollbacks.isEmpty()) {
            dialogue.endWithNothing("The token sees no rollback.", List.of());
        } else if (rollbacks.get(0).undoneAt() != null) {
            // Going on to an older one would make a repeated command do more.
            dialogue.endWithNothing("The newest rollback has been undone. For an older one, give its id.", List.of());
        } else {
            dialogue.carryOut(new RollbackUndoing(rollbacks.get(0).id(), allowGap, options));
        }
    }

    private static void printNewest(List<ListedRollback> rollbacks, Printer printer) {
        if (rollbacks.isEmpty()) {
            return;
        }
        TextTable lines = new TextTable("ROLLBACK", "AT", "BY", "TABLES", "TO", "UNDONE", "REASON");
        rollbacks.stream()
                .limit(MOST_LISTED)
                .forEach(rollback -> lines.add(
                        rollback.id(),
                        LocalTimes.of(rollback.at()),
                        rollback.by(),
                        MessageText.shorten(rollback.tables().stream()
                                .map(ListedRollback.Part::table)
                                .collect(joining(" "))),
                        rollback.to(),
                        rollback.undoneAt() == null ? "no" : "yes",
                        rollback.reason()));
        printer.table(lines);
        printer.line("");
    }
}
