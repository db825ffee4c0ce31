package dev.lalian.client.sync;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.ColumnType;
import dev.lalian.common.Texts;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes many rows with each INSERT. LOAD DATA LOCAL is off by default in MySQL, and turns errors into warnings. */
final class MySqlRowWriter implements CopyDatabase.RowWriter {

    private static final int BYTES_AT_ONCE = 1 << 19;

    /** For a value's quotes and comma, or for a NULL. */
    private static final int BYTES_ROUND_A_VALUE = 6;

    private static final DateTimeFormatter IN_UTC = DateTimeFormatter.ISO_LOCAL_DATE_TIME.withZone(ZoneOffset.UTC);

    private final PreparedStatement insert;
    private final List<CopyColumn> columns;
    private final long mostBytes;
    private long bytesWaiting;

    /** @param mostBytes of the values in one statement. The server drops a connection that sends more */
    MySqlRowWriter(PreparedStatement insert, List<CopyColumn> columns, long mostBytes) {
        this.insert = insert;
        this.columns = columns;
        this.mostBytes = mostBytes;
    }

    @Override
    public void write(List<@Nullable String> values) throws SQLException {
        long bytes = 0;
        for (String value : values) {
            bytes += BYTES_ROUND_A_VALUE + (value == null ? 0 : escapedLength(value));
        }
        if (bytes > mostBytes) {
            throw CommandFailure.refusal(
                    "The version %s takes %,d bytes, which is more than the database takes at once. Raise its max_allowed_packet.",
                    String.valueOf(values.get(0)), bytes);
        }
        if (bytesWaiting + bytes > Math.min(BYTES_AT_ONCE, mostBytes)) {
            finish();
        }
        for (int index = 0; index < values.size(); index++) {
            String value = values.get(index);
            insert.setString(
                    index + 1,
                    value == null
                            ? null
                            : spelt(value, columns.get(index).source().type()));
        }
        insert.addBatch();
        bytesWaiting += bytes;
    }

    private static long escapedLength(String value) {
        long bytes = Texts.utf8Length(value);
        for (int index = 0; index < value.length(); index++) {
            char letter = value.charAt(index);
            bytes += letter == '\'' || letter == '"' || letter == '\\' ? 1 : 0;
        }
        return bytes;
    }

    private static String spelt(String value, ColumnType type) {
        return switch (type) {
            case BOOLEAN -> value.equals("true") ? "1" : "0";
            case INSTANT -> IN_UTC.format(OffsetDateTime.parse(value));
            case TEXT, INTEGER, DECIMAL, DATE, TIMESTAMP, JSON -> value;
        };
    }

    @Override
    public void finish() throws SQLException {
        insert.executeBatch();
        bytesWaiting = 0;
    }

    @Override
    public void close() throws SQLException {
        insert.close();
    }
}
