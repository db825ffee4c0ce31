package dev.lalian.client.pull.source;

import dev.lalian.client.jdbc.UserDatabase;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads MySQL and MariaDB. The server spells the times, since a driver would take them through Java's zone, and has no zero dates. */
final class MySqlReader extends SourceReader {
    MySqlReader(UserDatabase database) {
        super(database);
    }

    @Override
    public void beginSnapshot() throws SQLException {
        execute(
                // Only in UTC does every TIMESTAMP have a spelling of its own. The server drops a client that pauses
                // for net_write_timeout.
                "SET time_zone = '+00:00', net_write_timeout = 3600, sql_select_limit = 18446744073709551615",
                // MySQL's own driver asks for each column's bytes as they are stored, such as GBK.
                "SET character_set_results = utf8mb4",
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
                "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    }

    @Override
    SourceField.Kind kindOf(int jdbcType, String name) {
        return switch (name.replace(" unsigned", "")) {
            case "timestamp" -> SourceField.Kind.INSTANT;
            case "json" -> SourceField.Kind.JSON;
            case "bit" -> SourceField.Kind.BITS;
            case "float" -> SourceField.Kind.FLOAT;
            default -> super.kindOf(jdbcType, name);
        };
    }

    @Override
    public void copy(List<SourceField> fields, SourceRows rows, RowLines lines) throws SQLException, IOException {
        boolean isMariaDbsDriver =
                database.connection().getMetaData().getDriverName().startsWith("MariaDB");
        try (Statement statement = database.connection().createStatement()) {
            // Each driver's way to hold one row at a time. It costs no round trips.
            statement.setFetchSize(isMariaDbsDriver ? 1 : Integer.MIN_VALUE);
            try (ResultSet result = statement.executeQuery(select(fields, MySqlReader::expression, rows))) {
                CellReader.copy(result, fields, kind -> reader(kind, isMariaDbsDriver), lines);
            }
        }
    }

    /** Long values are left alone, because a function gives null for one past max_allowed_packet. */
    private static String expression(SourceField field, String column) {
        return switch (field.kind()) {
            case DATE, LOCAL_TIME, INSTANT -> "CAST(" + column + " AS BINARY)";
            case BITS -> "CAST(" + column + " AS UNSIGNED)";
            // By itself a float is rounded to six digits.
            case FLOAT -> column + " + 0e0";
            case OTHER -> "CAST(" + column + " AS CHAR)";
            default -> column;
        };
    }

    private static CellReader reader(SourceField.Kind kind, boolean isMariaDbsDriver) {
        return switch (kind) {
            // One driver gives no bytes of a number, and the other pads its text to a width of its own.
            case NUMBER -> isMariaDbsDriver ? CellReader.TEXT : ResultSet::getBytes;
            case TEXT, DATE, LOCAL_TIME -> ResultSet::getBytes;
            case INSTANT -> MySqlReader::inUtc;
            case BYTES -> CellReader.HEXADECIMAL;
            case FLOAT -> CellReader.FLOAT;
            default -> CellReader.TEXT;
        };
    }

    private static byte @Nullable [] inUtc(ResultSet row, int column) throws SQLException {
        byte[] time = row.getBytes(column);
        // Only the zero date starts with 0.
        if (time == null || time[0] == '0') {
            return time;
        }
        byte[] instant = Arrays.copyOf(time, time.length + 1);
        instant[time.length] = 'Z';
        return instant;
    }
}
