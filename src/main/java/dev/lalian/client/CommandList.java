package dev.lalian.client;

import dev.lalian.client.command.ClientCommand;
import java.util.List;

/** The commands, in the order of the help. */
final class CommandList {
    static final List<Class<? extends ClientCommand>> ALL = List.of(
            // Loading

            // Definitions

            // Looking and correcting

            // Copies

            CompletionCommand.class);

    private CommandList() {}
}
