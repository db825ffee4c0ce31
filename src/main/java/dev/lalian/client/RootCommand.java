package dev.lalian.client;

import dev.lalian.client.command.CommonOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What comes before a command's name. */
@Command(
        name = "lalian",
        customSynopsis = "lalian COMMAND [OPTIONS]",
        description = {
            "Keeps zipper tables (SCD type 2 history) in PostgreSQL. With no command, it runs the service. Each command has its own --help.",
            ""
        },
        commandListHeading = "%nCommands:%n",
        footerHeading = "%nFrom a MySQL table to its history:%n",
        footer = {
            "  lalian pull shops --jdbc jdbc:mysql://db/mall --from shops \\",
            "      --date yesterday --create",
            "  lalian export shops --versions"
        })
final class RootCommand {
    @Mixin
    CommonOptions options = new CommonOptions();

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;
}
