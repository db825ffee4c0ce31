package dev.lalian.client;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the script with which bash and zsh complete commands and options.",
        footer = "  source <(lalian completion)")
final class CompletionCommand implements ClientCommand {
    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run(Invocation invocation) throws IOException {
        CommandSpec root = Objects.requireNonNull(spec).root();
        invocation
                .shell()
                .out()
                .write(AutoComplete.bash(root.name(), root.commandLine())
                        .getBytes(invocation.shell().charset()));
    }
}
