package dev.lalian.client.http;

import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;

/** A body that shows how much of it has been sent. */
final class ReportedUpload extends HttpEntityWrapper {
    private static final long MEGABYTE = 1_000_000;

    private final Printer printer;

    private ReportedUpload(HttpEntity body, Printer printer) {
        super(body);
        this.printer = printer;
    }

    static HttpEntity ifLarge(HttpEntity body, Printer printer) {
        return isLarge(body) ? new ReportedUpload(body, printer) : body;
    }

    static boolean isLarge(HttpEntity body) {
        return body.getContentLength() >= MEGABYTE;
    }

    @Override
    public void writeTo(OutputStream connection) throws IOException {
        long total = getContentLength() / MEGABYTE;
        super.writeTo(new ProxyOutputStream(connection) {
            private long sent;

            @Override
            protected void afterWrite(int bytes) {
                sent += bytes;
                printer.progress("Sent %,d of %,d MB", sent / MEGABYTE, total);
            }
        });
    }
}
