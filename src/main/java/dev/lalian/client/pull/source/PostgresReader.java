package dev.lalian.client.pull.source;

import dev.lalian.client.jdbc.UserDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads PostgreSQL by COPY, which sends one row at a time, and in the extract's format. */
final class PostgresReader extends SourceReader {
    PostgresReader(UserDatabase database) {
        super(database);
    }

    @Override
    public void beginSnapshot() throws SQLException {
        database.connection().setAutoCommit(false);
        execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                // So that the same rows give the same bytes, whatever the server's and Java's settings are.
                """
                SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
                SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0""");
    }

    @Override
    SourceField.Kind kindOf(int jdbcType, String name) {
        return switch (name) {
            case "timestamptz" -> SourceField.Kind.INSTANT;
            case "money" -> SourceField.Kind.MONEY;
            case "bit" -> SourceField.Kind.OTHER;
            default -> super.kindOf(jdbcType, name);
        };
    }

    @Override
    public void copy(List<SourceField> fields, SourceRows rows, RowLines lines) throws SQLException, IOException {
        CopyOut copy = database.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + select(fields, PostgresReader::expression, rows) + ") TO STDOUT");
        for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
            lines.row(line);
        }
    }

    private static String expression(SourceField field, String column) {
        String value = switch (field.kind()) {
            case BYTES -> "encode(" + column + ", 'hex')";
            case MONEY -> column + "::numeric";
            case BOOLEAN -> column + "::text";
            case ARRAY -> "to_json(" + column + ")";
            default -> column;
        };
        return field.point() == '.' ? value : "replace(%s::text, '.', chr(%d))".formatted(value, (int) field.point());
    }
}
