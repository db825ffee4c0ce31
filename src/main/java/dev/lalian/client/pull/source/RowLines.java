package dev.lalian.client.pull.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows in the text format of PostgreSQL's COPY, which a load reads as {@code dialect=postgres}. A null is no text's spelling in it, and a
 * row is one line, so the service skips and shares those that it has had before.
 */
public final class RowLines {
    public static final String DIALECT = "postgres";
    public static final String NULL = "\\N";

    private static final int ROWS_BETWEEN_REPORTS = 1 << 12;
    private static final byte[] ESCAPES = new byte[256];

    static {
        ESCAPES['\\'] = '\\';
        ESCAPES['\t'] = 't';
        ESCAPES['\n'] = 'n';
        ESCAPES['\r'] = 'r';
    }

    private final OutputStream out;
    private final LongConsumer progress;
    private final byte[] buffer = new byte[1 << 16];
    private int filled;
    private long rows;

    public RowLines(OutputStream out, LongConsumer progress) {
        this.out = out;
        this.progress = progress;
    }

    public void header(List<SourceField> fields) throws IOException {
        for (int index = 0; index < fields.size(); index++) {
            cell(index, fields.get(index).name().getBytes(UTF_8));
        }
        put('\n');
    }

    /** @param text in UTF-8 */
    void cell(int index, byte @Nullable [] text) throws IOException {
        if (index > 0) {
            put('\t');
        }
        if (text == null) {
            put('\\');
            put('N');
            return;
        }
        int start = 0;
        for (int at = 0; at < text.length; at++) {
            byte escape = ESCAPES[text[at] & 0xFF];
            if (escape != 0) {
                put(text, start, at - start);
                put('\\');
                put(escape);
                start = at + 1;
            }
        }
        put(text, start, text.length - start);
    }

    void endRow() throws IOException {
        put('\n');
        count();
    }

    /** A whole line that is in the format already. */
    void row(byte[] line) throws IOException {
        put(line, 0, line.length);
        count();
    }

    /** Returns the number of rows. */
    public long finish() throws IOException {
        flush();
        return rows;
    }

    private void count() {
        if (++rows % ROWS_BETWEEN_REPORTS == 0) {
            progress.accept(rows);
        }
    }

    private void put(int character) throws IOException {
        if (filled == buffer.length) {
            flush();
        }
        buffer[filled++] = (byte) character;
    }

    private void put(byte[] bytes, int start, int length) throws IOException {
        for (int at = start, end = start + length; at < end; ) {
            if (filled == buffer.length) {
                flush();
            }
            int some = Math.min(end - at, buffer.length - filled);
            System.arraycopy(bytes, at, buffer, filled, some);
            filled += some;
            at += some;
        }
    }

    private void flush() throws IOException {
        out.write(buffer, 0, filled);
        filled = 0;
    }
}
