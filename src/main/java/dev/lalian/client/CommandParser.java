package dev.lalian.client;

import dev.lalian.client.command.Days;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.ExitStatus;
import dev.lalian.client.shell.Shell;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Sets picocli up. */
final class CommandParser {
    private CommandParser() {}

    static CommandLine of(RootCommand root, Shell shell, String... arguments) {
        CommandLine parser = new CommandLine(root);
        CommandList.ALL.forEach(parser::addSubcommand);
        parser.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .abbreviateSynopsis(true)
                        .sortOptions(false)
                        .footerHeading("%nExamples:%n"));
        describeExits(parser.getCommandSpec().usageMessage());
        parser.getCommandSpec()
                .version("Lalian "
                        + Objects.toString(
                                RootCommand.class.getPackage().getImplementationVersion(), "(not from a jar)"));
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(LocalDate.class, Days::parse)
                .registerConverter(Path.class, CommandParser::path)
                .registerConverter(Charset.class, CommandParser::charset)
                .setUsageHelpLongOptionsMaxWidth(26)
                .setOut(new PrintWriter(new OutputStreamWriter(shell.out(), shell.charset()), true));
    }

    /** An empty path, as an unset variable leaves, would mean the working directory. */
    private static Path path(String text) {
        if (text.isEmpty()) {
            throw new CommandLine.TypeConversionException("the path is empty");
        }
        try {
            return Path.of(Shell.requireDecoded(text));
        } catch (CommandFailure unreadable) {
            throw new CommandLine.TypeConversionException(unreadable.getMessage());
        }
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new CommandLine.TypeConversionException(
                    "\"%s\" is no charset. Give one such as GBK, GB18030 or UTF-16".formatted(name));
        }
    }

    private static void describeExits(UsageMessageSpec help) {
        Map<String, String> meanings = new TreeMap<>();
        for (ExitStatus status : ExitStatus.values()) {
            meanings.put(Integer.toString(status.number()), status.meaning());
        }
        help.sortOptions(false).exitCodeListHeading("%nExit status:%n").exitCodeList(meanings);
    }
}
