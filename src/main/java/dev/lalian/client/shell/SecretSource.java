package dev.lalian.client.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A secret comes from a file or the environment, because other users of a machine can read a command line. */
public final class SecretSource {
    private SecretSource() {}

    /** From the file of an option, else from the variable, else from the file that the variable with {@code _FILE} names. */
    public static Optional<String> read(Shell shell, @Nullable Path file, String variable) throws IOException {
        Optional<String> value = shell.variable(variable);
        if (file == null && value.isPresent()) {
            return value;
        }
        Optional<Path> named = Optional.ofNullable(file)
                .or(() -> shell.variable(variable + "_FILE").map(Path::of));
        return named.isPresent() ? Optional.of(firstLine(named.get())) : Optional.empty();
    }

    public static String firstLine(Path file) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw CommandFailure.usage("%s is no file that you can read. Name the one that holds the secret.", file);
        }
        // Notepad starts a file with a byte order mark.
        return Files.readString(file).replace("\uFEFF", "").lines().findFirst().orElse("");
    }
}
