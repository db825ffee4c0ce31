package dev.lalian.client;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.ExitStatus;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and gives its exit status. */
public final class CommandLineClient {
    private static final Set<String> OWN_OPTIONS =
            Set.of("--help", "--version", "--json", "--url", "--token-file", "--retry-for");

    private CommandLineClient() {}

    /** The service's own arguments are all settings, such as {@code --server.port=9000}. */
    public static boolean isAskedFor(String... arguments) {
        return Stream.of(arguments)
                .anyMatch(argument -> !argument.startsWith("--") || OWN_OPTIONS.contains(argument.split("=", 2)[0]));
    }

    public static int runInThisProcess(String... arguments) {
        // The libraries would log to standard output, which holds results, and the HTTP library would log the token.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        return run(Shell.ofThisProcess(), arguments);
    }

    public static int run(Shell shell, String... arguments) {
        RootCommand root = new RootCommand();
        CommandLine parser = CommandParser.of(root, shell, arguments);
        try {
            ParseResult parsed = parser.parseArgs(arguments);
            return CommandLine.printHelpIfRequested(parsed) ? ExitStatus.DONE.number() : run(shell, root, parsed);
        } catch (ParameterException wrong) {
            Printer printer = new Printer(shell, List.of(arguments).contains("--json"));
            return fail(usageFailure(wrong), wrong.getCommandLine(), printer);
        }
    }

    private static int run(Shell shell, RootCommand root, ParseResult parsed) {
        if (!parsed.hasSubcommand()) {
            throw new ParameterException(parsed.commandSpec().commandLine(), "Give a command");
        }
        CommandLine command = parsed.subcommand().commandSpec().commandLine();
        Printer printer = new Printer(shell, root.options.asksForJson());
        try (Invocation invocation = new Invocation(shell, root.options, printer)) {
            parsed.originalArgs().forEach(Shell::requireDecoded);
            command.<ClientCommand>getCommand().run(invocation);
            printer.lostResult().ifPresent(cause -> tellOfLostResult(cause, parsed.subcommand(), printer));
            return ExitStatus.DONE.number();
        } catch (CommandFailure failure) {
            return fail(failure, command, printer);
        } catch (IOException failure) {
            return fail(FailureReport.ofFile(failure), command, printer);
        } catch (UncheckedIOException failure) {
            return fail(FailureReport.ofFile(Objects.requireNonNull(failure.getCause())), command, printer);
        } catch (SQLException failure) {
            return fail(FailureReport.ofDatabase(failure), command, printer);
        }
    }

    /** It is a failure only where the result was all the work. */
    private static void tellOfLostResult(IOException cause, ParseResult command, Printer printer) {
        String lost = "The result could not be written: %s.".formatted(cause.getMessage());
        if (CommandList.REPORTS.contains(command.commandSpec().userObject().getClass())
                || command.hasMatchedOption("--dry-run")) {
            throw CommandFailure.refusal("%s", lost);
        }
        printer.notice("%s But the work is in.", lost);
    }

    private static CommandFailure usageFailure(ParameterException wrong) {
        List<String> near = wrong instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
        return CommandFailure.usage(
                "%s.%s See %s --help.",
                String.valueOf(wrong.getMessage()).replaceFirst("\\.$", ""),
                near.isEmpty() ? "" : " Did you mean " + near.get(0) + "?",
                wrong.getCommandLine().getCommandSpec().qualifiedName());
    }

    private static int fail(CommandFailure failure, CommandLine command, Printer printer) {
        FailureReport.print(failure, command.getCommandSpec(), printer);
        return failure.status().number();
    }
}
