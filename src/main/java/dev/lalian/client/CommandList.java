package dev.lalian.client;

import dev.lalian.client.change.ActivateCommand;
import dev.lalian.client.change.RollbackCommand;
import dev.lalian.client.change.UndoCommand;
import dev.lalian.client.change.WithdrawCommand;
import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.definitions.DumpCommand;
import dev.lalian.client.definitions.init.InitCommand;
import dev.lalian.client.definitions.plan.ApplyCommand;
import dev.lalian.client.definitions.plan.PlanCommand;
import dev.lalian.client.export.ExportCommand;
import dev.lalian.client.load.LoadCommand;
import dev.lalian.client.pull.PullCommand;
import dev.lalian.client.status.LogCommand;
import dev.lalian.client.status.StatusCommand;
import dev.lalian.client.sync.SyncCommand;
import java.util.List;
import java.util.Set;

/** The commands, in the order of the help. */
final class CommandList {
    static final List<Class<? extends ClientCommand>> ALL = List.of(
            LoadCommand.class,
            PullCommand.class,
            InitCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            DumpCommand.class,
            StatusCommand.class,
            LogCommand.class,
            RollbackCommand.class,
            UndoCommand.class,
            WithdrawCommand.class,
            ActivateCommand.class,
            ExportCommand.class,
            SyncCommand.class,
            CompletionCommand.class);

    /** Those that only tell something. */
    static final Set<Class<? extends ClientCommand>> REPORTS =
            Set.of(PlanCommand.class, StatusCommand.class, LogCommand.class);

    private CommandList() {}
}
