package dev.lalian.client.http;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.SecretSource;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the service is, and the token for it. */
public final class ServiceAddress {
    private static final String DEMO_URL = "http://127.0.0.1:8080";
    private static final Set<String> THIS_MACHINE = Set.of("127.0.0.1", "localhost", "[::1]");

    private final String url;
    private final String token;

    private ServiceAddress(String url, String token) {
        this.url = url;
        this.token = token;
    }

    public static ServiceAddress find(Shell shell, @Nullable String givenUrl, @Nullable Path tokenFile)
            throws IOException {
        URI url = parse(Optional.ofNullable(givenUrl)
                .or(() -> shell.variable("LALIAN_URL"))
                .orElse(DEMO_URL));
        Optional<String> given = SecretSource.read(shell, tokenFile, "LALIAN_TOKEN");
        String token = (given.isPresent() ? given.get() : demoToken(shell, url)).strip();
        if (!token.matches("\\p{Graph}+")) {
            throw CommandFailure.usage(
                    "The token is empty, or has spaces or other characters that no token has. Give the token alone.");
        }
        return new ServiceAddress(url.toString().replaceFirst("(/api/v1)?/*$", ""), token);
    }

    /** The text is not repeated in a message, since it may hold a password. */
    private static URI parse(String text) {
        try {
            URI url = new URI(text);
            if (text.matches("https?://[^@?#]+") && url.getAuthority() != null) {
                return url;
            }
            throw notAnAddress();
        } catch (URISyntaxException malformed) {
            throw notAnAddress();
        }
    }

    private static CommandFailure notAnAddress() {
        return CommandFailure.usage(
                "LALIAN_URL or --url is no address of a service. Give one such as %s, without a password or parameters.",
                DEMO_URL);
    }

    /** That of a service which was started in this directory. It never goes to another machine. */
    private static String demoToken(Shell shell, URI url) throws IOException {
        Path file = Path.of(shell.variable("LALIAN_DATA_DIR").orElse("data"), "admin-token");
        if (url.getHost() != null && THIS_MACHINE.contains(url.getHost()) && Files.exists(file)) {
            return SecretSource.firstLine(file);
        }
        throw CommandFailure.usage(
                "There is no token for %s. Set LALIAN_TOKEN, or name its file in LALIAN_TOKEN_FILE or --token-file. For the demo, run this in the directory where it was started.",
                url);
    }

    /** Without a slash at its end. */
    public String url() {
        return url;
    }

    String authorization() {
        return "Bearer " + token;
    }
}
