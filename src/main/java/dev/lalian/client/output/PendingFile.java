package dev.lalian.client.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.Texts;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.UUID;

/** A hidden file that takes the place of its target once it is whole, and is deleted otherwise. */
public final class PendingFile implements Closeable {

    private static final String ENDING = ".lalian-part";

    /** Leaves room for the rest of the hidden file's name. */
    private static final int NAME_BYTES = 200;

    private final Path target;
    private final Path hidden;
    private final FileChannel channel;

    /** The target is an absolute path, and no symbolic link. */
    public PendingFile(Path target) throws IOException {
        Path directory = requireNonNull(target.getParent());
        if (!Files.isDirectory(directory)) {
            throw new NoSuchFileException(directory.toString());
        }
        boolean replaces = Files.exists(target);
        for (Path needed : replaces ? List.of(directory, target) : List.of(directory)) {
            if (!Files.isWritable(needed)) {
                throw new AccessDeniedException(needed.toString());
            }
        }
        String start = "." + Texts.withinBytes(target.getFileName().toString(), NAME_BYTES) + ".";
        deleteAbandoned(directory, start);

        this.target = target;
        // A temporary file is its owner's alone, as the older file may be. A new one has what the umask leaves.
        hidden = replaces
                ? Files.createTempFile(directory, start, ENDING)
                : Files.createFile(directory.resolve(start + UUID.randomUUID() + ENDING));
        hidden.toFile().deleteOnExit();
        channel = FileChannel.open(hidden, StandardOpenOption.WRITE);
        try {
            channel.tryLock();
        } catch (IOException noLocks) {
            // Some network file systems have none. Then no other command can lock this file and delete it either.
        }
    }

    /** What kill -9 has left. A running command holds the lock of its file. */
    private static void deleteAbandoned(Path directory, String start) {
        File[] files = directory.toFile().listFiles((parent, name) -> name.startsWith(start) && name.endsWith(ENDING));
        for (File file : requireNonNullElse(files, new File[0])) {
            try (FileChannel opened = FileChannel.open(file.toPath(), StandardOpenOption.WRITE)) {
                if (opened.tryLock() != null) {
                    Files.delete(file.toPath());
                }
            } catch (IOException | OverlappingFileLockException someoneElses) {
                // It is in no one's way.
            }
        }
    }

    public FileChannel channel() {
        return channel;
    }

    public void putInPlace() throws IOException {
        PosixFileAttributeView permissions = Files.getFileAttributeView(hidden, PosixFileAttributeView.class);
        if (permissions != null && Files.exists(target)) {
            inherit(Files.readAttributes(target, PosixFileAttributes.class), permissions);
        }
        channel.force(true);
        Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void inherit(PosixFileAttributes older, PosixFileAttributeView newer) throws IOException {
        try {
            newer.setGroup(older.group());
            newer.setPermissions(older.permissions());
            newer.setOwner(older.owner());
        } catch (FileSystemException notPermitted) {
            // Only root may give a file away. In another group than the older one's, it stays its owner's alone.
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(hidden);
    }
}
