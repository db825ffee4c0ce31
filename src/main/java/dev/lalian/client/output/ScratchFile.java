package dev.lalian.client.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A temporary file for rows. It is its owner's only, and Unix unlinks it as it is opened, so a crash leaves nothing. */
public final class ScratchFile {
    private ScratchFile() {}

    public static FileChannel open() {
        try {
            return FileChannel.open(Files.createTempFile("lalian-", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    public static CommandFailure unwritable(IOException failure) {
        return CommandFailure.refusal(
                "The rows could not be kept in %s: %s. Nothing was changed. Make room there, or name another directory with Java's -Djava.io.tmpdir.",
                System.getProperty("java.io.tmpdir"), String.valueOf(failure.getMessage()));
    }
}
