package dev.lalian.client.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes. */
public final class CommonOptions {
    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            description = "Prints the result, or the refusal, as one JSON document.")
    boolean json;

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "The service. By default LALIAN_URL, or the demo.")
    @Nullable
    String url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Holds the token. By default it is LALIAN_TOKEN, or in LALIAN_TOKEN_FILE.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--retry-for",
            paramLabel = "SECONDS",
            scope = ScopeType.INHERIT,
            description = "How long to try again while the service is away or busy. By default 60.")
    int retrySeconds = 60;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public boolean asksForJson() {
        return json;
    }
}
