package dev.lalian.client.pull;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lalian.client.http.ApiClient;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.pull.source.SourceRows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** The fields of the source that a pull sends, as its table reads them. */
record SentFields(PulledTable target, SourceRows rows, List<SourceField> fields) {
    private static final int DIGITS_OF_A_SOURCE = 12;

    static SentFields of(PulledTable target, SourceRows rows, List<SourceField> all) {
        all.forEach(target::checkDeleteMarks);
        return new SentFields(
                target,
                rows,
                all.stream().filter(target::takes).map(target::speltForColumn).toList());
    }

    /**
     * Names the source in a cursor. A position means nothing in another database, table or query. Nor does it for other fields, since a new
     * column has values in rows that did not change. Events stay as they came.
     */
    String digest(Connection connection) throws SQLException {
        String server = connection.getMetaData().getURL().split("[?;]", 2)[0];
        String names = target.holdsEvents()
                ? ""
                : fields.stream().map(SourceField::name).sorted().collect(joining("\t"));
        String source = String.join("\n", server, connection.getCatalog(), connection.getSchema(), rows.from(), names);
        return UUID.nameUUIDFromBytes(source.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, DIGITS_OF_A_SOURCE);
    }

    /** The load's {@code fieldType} for each field that it will add as a column: the type that {@code --create} would give it. */
    List<String> typesOfAdded(ApiClient api, UserDatabase database) throws IOException, SQLException {
        List<String> added =
                fields.stream().filter(target::adds).map(SourceField::name).toList();
        if (added.isEmpty()) {
            return List.of();
        }
        List<String> types = new ArrayList<>();
        for (JsonNode column :
                SourceDrafts.ofRows(api, database, rows, List.of()).definition().path("columns")) {
            String field = column.path(column.has("source") ? "source" : "name").asString();
            if (added.contains(field) && !column.has("format")) {
                types.add(field + ":" + column.path("type").asString());
            }
        }
        return types;
    }
}
