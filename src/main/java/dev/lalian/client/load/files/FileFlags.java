package dev.lalian.client.load.files;

import picocli.CommandLine.Option;

/** The options that say which files of a directory make a load. */
public final class FileFlags {
    @Option(
            names = "--date-partition",
            paramLabel = "NAME",
            description =
                    "The name in the directories that give the date. By default dt. With none, all files are of --date.")
    String datePartition = "dt";

    @Option(
            names = "--allow-appends",
            description = "Sends all files of a directory, though several runs seem to have written them.")
    boolean allowAppends;

    @Option(names = "--skip-unfinished", description = "Passes over what a failed job has left, such as _temporary.")
    boolean skipUnfinished;
}
