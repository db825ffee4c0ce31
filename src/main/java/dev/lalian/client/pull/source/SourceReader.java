package dev.lalian.client.pull.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.jdbc.DatabaseProduct;
import dev.lalian.client.jdbc.UserDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import org.postgresql.PGConnection;

/** Reads one kind of database. It never writes, and holds few rows at a time. */
public abstract sealed class SourceReader permits MySqlReader, PostgresReader, JdbcReader {
    private static final DateTimeFormatter SQL_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    final UserDatabase database;

    SourceReader(UserDatabase database) {
        this.database = database;
    }

    /** What a connection needs for this. Keepalives end the wait for a source whose machine has vanished. */
    public static Map<String, String> settingsFor(DatabaseProduct product) {
        return switch (product) {
            case MYSQL ->
                Map.of(
                        "tinyInt1isBit",
                        "false",
                        "yearIsDateType",
                        "false",
                        "allowLocalInfile",
                        "false",
                        "tcpKeepIdle",
                        "60");
            case POSTGRESQL -> Map.of("tcpKeepAlive", "true", "ApplicationName", "lalian pull");
            case OTHER -> Map.of();
        };
    }

    public static SourceReader of(UserDatabase database) throws SQLException {
        return switch (database.product()) {
            case MYSQL -> new MySqlReader(database);
            // A driver from --driver has classes of its own.
            case POSTGRESQL ->
                database.connection().isWrapperFor(PGConnection.class)
                        ? new PostgresReader(database)
                        : new JdbcReader(database);
            case OTHER -> new JdbcReader(database);
        };
    }

    public List<SourceField> fieldsOf(SourceRows rows) throws SQLException {
        try (Statement statement = database.connection().createStatement();
                ResultSet none = statement.executeQuery(rows.selectingNone())) {
            ResultSetMetaData result = none.getMetaData();
            List<SourceField> fields = new ArrayList<>();
            for (int column = 1; column <= result.getColumnCount(); column++) {
                SourceField.Kind kind = kindOf(
                        result.getColumnType(column),
                        result.getColumnTypeName(column).toLowerCase(Locale.ROOT));
                fields.add(new SourceField(result.getColumnLabel(column), kind, '.'));
            }
            return fields;
        }
    }

    public String quoted(SourceField field) throws SQLException {
        return database.quoted(field.name());
    }

    /** As an extract would have it. */
    public Optional<String> highest(SourceField field, SourceRows rows) throws SQLException, IOException {
        String from = "(SELECT max(%1$s) AS %1$s FROM %2$s) aggregated".formatted(quoted(field), rows.from());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        RowLines line = new RowLines(text, count -> {});
        copy(List.of(field), new SourceRows(from, rows.values()), line);
        line.finish();
        return Optional.of(text.toString(UTF_8).strip()).filter(value -> !value.equals(RowLines.NULL));
    }

    /** The number in the nth row from the top, if so many have one. The rows must have no marks. */
    public Optional<String> nthHighest(int nth, SourceField field, SourceRows rows) throws SQLException {
        String query =
                "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL ORDER BY %1$s DESC".formatted(quoted(field), rows.from());
        try (Statement statement = database.connection().createStatement()) {
            // Not every database has LIMIT. MySQL's driver would count the most rows by changing the session's own
            // limit.
            boolean hasLimit = database.product() != DatabaseProduct.OTHER;
            statement.setMaxRows(hasLimit ? 0 : nth);
            try (ResultSet top = statement.executeQuery(hasLimit ? query + " LIMIT " + nth : query)) {
                for (int row = 0; row < nth; row++) {
                    if (!top.next()) {
                        return Optional.empty();
                    }
                }
                return Optional.of(top.getString(1));
            }
        }
    }

    public boolean hasAny(SourceRows rows) throws SQLException, IOException {
        SourceField one = new SourceField("one", SourceField.Kind.NUMBER, '.');
        String from = "(SELECT 1 AS %s FROM %s) ones".formatted(quoted(one), rows.from());
        return highest(one, new SourceRows(from, rows.values())).isPresent();
    }

    /**
     * What stands for a number, a date or a time in a condition. COPY takes no parameters, so this is a literal, in a session that is in UTC.
     *
     * @param bound gets the value if it is to be bound
     */
    public String mark(Object value, List<Object> bound) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value instanceof TemporalAccessor time && time.isSupported(ChronoField.HOUR_OF_DAY)
                ? "'" + SQL_TIME.format(time) + "'"
                : "'" + value + "'";
    }

    /** All that is read afterwards is of one moment. */
    public abstract void beginSnapshot() throws SQLException;

    public abstract void copy(List<SourceField> fields, SourceRows rows, RowLines lines)
            throws SQLException, IOException;

    /** @param name the database's own, in lower case */
    SourceField.Kind kindOf(int jdbcType, String name) {
        return switch (jdbcType) {
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB -> SourceField.Kind.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SourceField.Kind.BYTES;
            case Types.TINYINT,
                    Types.SMALLINT,
                    Types.INTEGER,
                    Types.BIGINT,
                    Types.DECIMAL,
                    Types.NUMERIC,
                    Types.FLOAT,
                    Types.DOUBLE,
                    Types.REAL -> SourceField.Kind.NUMBER;
            case Types.BOOLEAN, Types.BIT -> SourceField.Kind.BOOLEAN;
            case Types.DATE -> SourceField.Kind.DATE;
            case Types.TIMESTAMP -> SourceField.Kind.LOCAL_TIME;
            case Types.TIMESTAMP_WITH_TIMEZONE -> SourceField.Kind.INSTANT;
            case Types.ARRAY -> SourceField.Kind.ARRAY;
            default -> SourceField.Kind.OTHER;
        };
    }

    String select(List<SourceField> fields, BiFunction<SourceField, String, String> expression, SourceRows rows)
            throws SQLException {
        StringJoiner list = new StringJoiner(", ", "SELECT ", " FROM " + rows.from());
        for (SourceField field : fields) {
            list.add(expression.apply(field, quoted(field)));
        }
        return list.toString();
    }

    void execute(String... statements) throws SQLException {
        try (Statement session = database.connection().createStatement()) {
            for (String statement : statements) {
                session.execute(statement);
            }
        }
    }
}
