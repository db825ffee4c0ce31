package dev.lalian.client.load.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One data file.
 *
 * @param directory the one whose listing had it; null if the file was named
 */
record ExtractFile(FileState state, @Nullable FileState directory) {
    private static final int BUFFER = 1 << 16;

    Path path() {
        return state.path();
    }

    Path absolutePath() {
        return path().toAbsolutePath().normalize();
    }

    String name() {
        return path().getFileName().toString();
    }

    long size() {
        return state.size();
    }

    /** The values of the directories above it that are written as {@code name=value}, undecoded. Of two with one name, the inner counts. */
    Map<String, String> partitions() {
        Map<String, String> values = new LinkedHashMap<>();
        for (Path directory : Objects.requireNonNull(absolutePath().getParent())) {
            if (JobNames.isPartition(directory.toString())) {
                String[] nameAndValue = directory.toString().split("=", 2);
                values.put(nameAndValue[0].toLowerCase(Locale.ROOT), nameAndValue[1]);
            }
        }
        return values;
    }

    /** A failure to read is unchecked, and so is not taken for one of the connection. */
    InputStream open() throws IOException {
        return new ProxyInputStream(Files.newInputStream(path())) {
            @Override
            protected void handleIOException(IOException failure) {
                throw new UncheckedIOException(new IOException(path() + ": " + failure.getMessage(), failure));
            }
        };
    }

    /** Fails unless the bytes were those of the file as it was found. */
    void copyTo(OutputStream target) throws IOException {
        state.requireUnchanged();
        try (InputStream bytes = open()) {
            if (IOUtils.copyLarge(bytes, target, 0, size(), new byte[BUFFER]) < size() || bytes.read() >= 0) {
                throw state.changed();
            }
        }
        state.requireUnchanged();
    }
}
