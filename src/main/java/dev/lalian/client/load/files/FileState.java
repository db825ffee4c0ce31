package dev.lalian.client.load.files;

import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/**
 * A file or a directory as it was found. A link is followed.
 *
 * @param identity the same for every path that leads to it
 */
record FileState(Path path, boolean isDirectory, long size, FileTime modified, Object identity) {
    static FileState of(Path path) throws IOException {
        if (Files.isSymbolicLink(path) && !Files.exists(path)) {
            throw CommandFailure.refusal("%s is a link to nothing. Mend or remove it.", path);
        }
        BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
        if (!found.isDirectory() && !found.isRegularFile()) {
            throw CommandFailure.refusal(
                    "%s is a pipe or a device, whose end does not tell whether its writer has failed. Export to a file, and load that.",
                    path);
        }
        return new FileState(
                path,
                found.isDirectory(),
                found.size(),
                found.lastModifiedTime(),
                found.fileKey() != null ? found.fileKey() : path.toRealPath());
    }

    void requireUnchanged() throws IOException {
        if (!Files.exists(path) || !equals(of(path))) {
            throw changed();
        }
    }

    CommandFailure changed() {
        return CommandFailure.refusal(
                "%s has changed since the command began, so no table has. Wait until its writer has ended, and run the command again.",
                path);
    }
}
