package dev.lalian.client.export;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.output.PendingFile;
import dev.lalian.client.output.ScratchFile;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where an export goes.
 *
 * @param path absolute, and at the end of any symbolic links
 */
record ExportTarget(Kind kind, Path path) {

    enum Kind {
        STANDARD_OUTPUT,
        /** A pipe, a device or an open descriptor: it can be written to, and not replaced. */
        STREAM,
        FILE
    }

    private static final ExportTarget STANDARD = new ExportTarget(Kind.STANDARD_OUTPUT, Path.of("-"));
    private static final Pattern DESCRIPTOR = Pattern.compile("/(?:dev|proc/[^/]+)/fd/(\\d+)");
    private static final int MOST_LINKS = 40;

    static ExportTarget of(@Nullable Path output) throws IOException {
        if (output == null || output.equals(STANDARD.path)) {
            return STANDARD;
        }
        Path path = output.toAbsolutePath();
        // One by one: a link may lead to a file that is not there yet, or to a descriptor.
        for (int links = 0; links < MOST_LINKS; links++) {
            Matcher descriptor =
                    DESCRIPTOR.matcher(path.normalize().toString().replaceFirst("^/dev/stdout$", "/dev/fd/1"));
            if (descriptor.matches()) {
                return descriptor.group(1).equals("1") ? STANDARD : new ExportTarget(Kind.STREAM, path);
            }
            if (Files.isDirectory(path)) {
                throw CommandFailure.usage("%s is a directory. Name a file in it.", output);
            }
            if (!Files.isSymbolicLink(path)) {
                return new ExportTarget(
                        Files.exists(path) && !Files.isRegularFile(path) ? Kind.STREAM : Kind.FILE, path);
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        throw CommandFailure.refusal("The symbolic link %s leads round in a circle. Name a file.", output);
    }

    record Written(long revision, long bytes) {}

    /** Nothing reaches the target before the whole export is here. */
    Written write(Invocation invocation, ApiCall query, ExportDownload download) throws IOException {
        return kind == Kind.FILE ? replace(invocation, query, download) : stream(invocation, query, download);
    }

    private Written replace(Invocation invocation, ApiCall query, ExportDownload download) throws IOException {
        ApiClient api = invocation.api();
        try (PendingFile file = new PendingFile(path)) {
            long revision = download.save(api, invocation.printer(), query, file.channel());
            file.putInPlace();
            return new Written(revision, file.channel().size());
        } catch (FileSystemException named) {
            throw named;
        } catch (IOException failure) {
            throw CommandFailure.refusal(
                    "%s could not be written, and is as it was: %s.", path, String.valueOf(failure.getMessage()));
        }
    }

    private Written stream(Invocation invocation, ApiCall query, ExportDownload download) throws IOException {
        try (FileChannel file = ScratchFile.open()) {
            long revision = download.saveTemporarily(invocation, query, file);
            invocation.printer().clearProgress();
            try (OutputStream output = kind == Kind.STREAM
                    ? Files.newOutputStream(path, StandardOpenOption.APPEND)
                    : CloseShieldOutputStream.wrap(invocation.shell().out())) {
                IOUtils.copy(Channels.newInputStream(file.position(0)), output, ExportDownload.BUFFER_BYTES);
            } catch (IOException failure) {
                throw CommandFailure.refusal(
                        "Not all rows could be written: %s.", String.valueOf(failure.getMessage()));
            }
            return new Written(revision, file.size());
        }
    }
}
