package dev.lalian.client.pull;

import dev.lalian.client.output.ScratchFile;
import dev.lalian.client.pull.source.RowLines;
import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.pull.source.SourceReader;
import dev.lalian.client.pull.source.SourceRows;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hc.core5.http.io.entity.AbstractHttpEntity;

/** An extract in a {@link ScratchFile}, as the body of a load. */
final class PulledExtract extends AbstractHttpEntity {
    private static final int BLOCK = 1 << 18;

    private final FileChannel file = ScratchFile.open();
    private long bytes;
    private long rows;

    PulledExtract() {
        super("text/tab-separated-values; charset=UTF-8", null);
    }

    void fill(SourceReader reader, List<SourceField> fields, SourceRows from, Printer printer) throws SQLException {
        RowLines lines =
                new RowLines(Channels.newOutputStream(file), count -> printer.progress("Read %,d rows", count));
        try {
            lines.header(fields);
            reader.copy(fields, from, lines);
            rows = lines.finish();
            bytes = file.size();
        } catch (IOException failure) {
            throw ScratchFile.unwritable(failure);
        }
    }

    long rows() {
        return rows;
    }

    @Override
    public long getContentLength() {
        return bytes;
    }

    @Override
    public InputStream getContent() throws IOException {
        return CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0)));
    }

    @Override
    public void writeTo(OutputStream connection) throws IOException {
        IOUtils.copy(getContent(), connection, BLOCK);
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public boolean isStreaming() {
        return false;
    }

    /** The HTTP library may close a body after each try, so that frees nothing. */
    @Override
    public void close() {}

    void delete() throws IOException {
        file.close();
    }
}
