package dev.lalian.client.pull.source;

import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.ClientJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Reads any database through the standard's types. It keeps the driver's isolation, since a stricter one takes locks in some databases. The
 * rows come from one statement.
 */
final class JdbcReader extends SourceReader {
    private static final int ROWS_OF_A_FETCH = 500;

    JdbcReader(UserDatabase database) {
        super(database);
    }

    /** Some drivers stream only in a transaction. */
    @Override
    public void beginSnapshot() throws SQLException {
        database.connection().setAutoCommit(false);
    }

    @Override
    SourceField.Kind kindOf(int jdbcType, String name) {
        if (name.matches("timestamptz|datetimeoffset|timestamp.* with .*time zone")) {
            return SourceField.Kind.INSTANT;
        }
        return switch (name) {
            case "uuid" -> SourceField.Kind.OTHER;
            // SQLite's driver calls it a date.
            case "datetime" -> SourceField.Kind.LOCAL_TIME;
            default -> super.kindOf(jdbcType, name);
        };
    }

    @Override
    public String mark(Object value, List<Object> bound) {
        bound.add(value);
        return "?";
    }

    @Override
    public void copy(List<SourceField> fields, SourceRows rows, RowLines lines) throws SQLException, IOException {
        try (PreparedStatement statement =
                database.connection().prepareStatement(select(fields, (field, column) -> column, rows))) {
            for (int index = 0; index < rows.values().size(); index++) {
                bind(statement, index + 1, rows.values().get(index));
            }
            statement.setFetchSize(ROWS_OF_A_FETCH);
            try (ResultSet result = statement.executeQuery()) {
                CellReader.copy(result, fields, JdbcReader::reader, lines);
            }
        }
        // Some drivers commit when they are closed, and others refuse to close.
        database.connection().rollback();
    }

    /** A driver that does not know java.time would compare its text. UTC has no hour that a local time could fall out of. */
    private static void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        Object time = value instanceof LocalDate day ? day.atStartOfDay() : value;
        if (time instanceof LocalDateTime local) {
            statement.setTimestamp(
                    index,
                    Timestamp.from(local.toInstant(ZoneOffset.UTC)),
                    Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT));
        } else {
            statement.setObject(index, value);
        }
    }

    private static CellReader reader(SourceField.Kind kind) {
        return switch (kind) {
            case BYTES -> CellReader.HEXADECIMAL;
            case NUMBER -> (row, column) -> spelt(row.getObject(column));
            case BOOLEAN -> JdbcReader::truth;
            case DATE -> time(LocalDate.class);
            case LOCAL_TIME -> time(LocalDateTime.class);
            case INSTANT -> time(OffsetDateTime.class);
            case ARRAY ->
                (row, column) -> {
                    Array array = row.getArray(column);
                    return array == null ? null : ClientJson.MAPPER.writeValueAsBytes(array.getArray());
                };
            default -> CellReader.TEXT;
        };
    }

    /** SQLite gives 0 and 1. */
    private static byte @Nullable [] truth(ResultSet row, int column) throws SQLException {
        Object stored = row.getObject(column);
        return spelt(
                stored instanceof Integer number && (number == 0 || number == 1) ? (Object) (number == 1) : stored);
    }

    /** SQLite keeps a time as any text or number, whatever its column's type, and a conversion could drop a part of it. */
    private static CellReader time(Class<?> type) {
        return (row, column) -> {
            Object stored = row.getObject(column);
            return spelt(
                    stored == null || stored instanceof String || stored instanceof Number
                            ? stored
                            : row.getObject(column, type));
        };
    }

    private static byte @Nullable [] spelt(@Nullable Object value) {
        return CellReader.utf8(
                value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, null));
    }
}
