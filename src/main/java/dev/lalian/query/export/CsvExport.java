package dev.lalian.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lalian.common.ColumnType;
import dev.lalian.db.CopyOutStream;
import dev.lalian.db.Sql;
import dev.lalian.format.delimited.CsvQuoting;
import dev.lalian.query.AnswerHeading;
import dev.lalian.query.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** CSV as PostgreSQL's COPY writes it: null is an empty field, and empty text is {@code ""}. No name needs quotes. */
public record CsvExport(AnswerHeading heading, OutputStream output) implements Export {
    @Override
    public void send(Connection connection, Sql rows) throws IOException, SQLException {
        PGConnection driver = connection.unwrap(PGConnection.class);
        output.write(heading.columns().stream()
                .map(Field::name)
                .collect(joining(",", "", "\n"))
                .getBytes(UTF_8));
        boolean hasText = heading.fields().stream().anyMatch(field -> field.shownType() == ColumnType.TEXT);
        CopyOutStream.send(
                driver,
                Sql.of("COPY ({rows}) TO STDOUT (FORMAT csv)")
                        .with("rows", rows)
                        .withLiterals(driver),
                hasText ? new CsvQuoting(output) : output);
    }
}
