package dev.lalian.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Writes rows in the text format of COPY. PostgreSQL reads every value as the API spells it. */
final class PostgresRowWriter implements CopyDatabase.RowWriter {

    private static final int CHARACTERS_AT_ONCE = 1 << 16;

    private final CopyIn copy;
    private final StringBuilder lines = new StringBuilder();

    PostgresRowWriter(CopyIn copy) {
        this.copy = copy;
    }

    @Override
    public void write(List<@Nullable String> values) throws SQLException {
        for (String value : values) {
            lines.append(value == null ? "\\N" : escaped(value)).append('\t');
        }
        lines.setCharAt(lines.length() - 1, '\n');
        if (lines.length() >= CHARACTERS_AT_ONCE) {
            send();
        }
    }

    private static String escaped(String value) {
        return value.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    private void send() throws SQLException {
        byte[] bytes = lines.toString().getBytes(UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
        lines.setLength(0);
    }

    @Override
    public void finish() throws SQLException {
        send();
        copy.endCopy();
    }

    @Override
    public void close() throws SQLException {
        if (copy.isActive()) {
            copy.cancelCopy();
        }
    }
}
