package dev.lalian.client.export;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.output.ScratchFile;
import dev.lalian.client.shell.Printer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Saves one of the service's exports in a file, which a second try starts afresh. */
public final class ExportDownload {

    static final int BUFFER_BYTES = 1 << 16;

    private static final long MEGABYTE = 1_000_000;

    private final ExportFormat format;
    private final boolean gzip;

    ExportDownload(ExportFormat format, boolean gzip) {
        this.format = format;
        this.gzip = gzip;
    }

    public static ExportDownload csv() {
        return new ExportDownload(ExportFormat.CSV, false);
    }

    /** Returns the revision of the rows. The file is a {@link ScratchFile}. */
    public long saveTemporarily(Invocation invocation, ApiCall query, FileChannel file) throws IOException {
        ApiClient api = invocation.api();
        try {
            return save(api, invocation.printer(), query, file);
        } catch (IOException unwritable) {
            throw ScratchFile.unwritable(unwritable);
        }
    }

    long save(ApiClient api, Printer printer, ApiCall query, FileChannel file) throws IOException {
        return api.download(query.with("format", format.parameter()).slowToAnswer(), answer -> {
            long revision = answer.header("Lalian-Revision")
                    .filter(header -> header.matches("\\d{1,18}"))
                    .map(Long::valueOf)
                    .orElseThrow(() -> api.strangeAnswer(answer));
            OutputStream emptied = CloseShieldOutputStream.wrap(Channels.newOutputStream(file.truncate(0)));
            try (OutputStream output = new BufferedOutputStream(
                    gzip ? new GZIPOutputStream(emptied, BUFFER_BYTES) : emptied, BUFFER_BYTES)) {
                format.write(reported(answer.body(), printer), revision, output);
            }
            return revision;
        });
    }

    private static InputStream reported(InputStream body, Printer printer) {
        return new ProxyInputStream(body) {
            private long received;

            @Override
            protected void afterRead(int bytes) {
                received += Math.max(0, bytes);
                printer.progress("Received %,d MB", received / MEGABYTE);
            }
        };
    }
}
