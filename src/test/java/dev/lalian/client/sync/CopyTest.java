package dev.lalian.client.sync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A test of sync. It compares a copy with what the service gives as the table's versions. */
abstract class CopyTest extends ClientTest {

    enum Product {
        MARIADB,
        POSTGRES
    }

    ScratchDatabase newDatabase(Product product) throws IOException, SQLException {
        return product == Product.MARIADB ? newMariaDb() : newPostgres();
    }

    CommandRun sync(TableUnderTest table, ScratchDatabase database, Object... options) {
        return lalian.run("sync", table.name(), database.options(), "--into", "copy", "--json", List.of(options));
    }

    /** Returns why the copy started again, or null. */
    String syncAndCompare(TableUnderTest table, ScratchDatabase database, Object... options) {
        JsonNode result = sync(table, database, options).ok().json();
        assertEqual(table, database);
        return result.path("startedAgain").stringValue(null);
    }

    void assertEqual(TableUnderTest table, ScratchDatabase database) {
        JsonNode description = table.api().get(table.path()).ok().json();
        Map<String, String> types = new HashMap<>();
        for (JsonNode column : description.path("columns")) {
            boolean maskedAsText = description.path("masked").booleanValue()
                    && column.path("mask").asString("").matches("hash|partial");
            String type = maskedAsText ? "text" : column.path("type").asString();
            types.put(column.path("name").asString(), type);
            types.put(column.path("name").asString() + "_previous", type);
        }
        String path = table.path() + (description.has("eventTime") ? "/rows" : "/versions");
        List<JsonNode> rows = ndjson(table.api().get(path + "?format=ndjson"));
        List<JsonNode> ids = ndjson(table.api().get(path + "?format=ndjson&select=_version_id"));
        List<Map<String, Object>> expected = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            Map<String, Object> row = new TreeMap<>(
                    Map.of("_version_id", ids.get(index).path("_version_id").asString()));
            rows.get(index)
                    .forEachEntry((name, value) -> row.put(
                            name,
                            value.isNull()
                                    ? null
                                    : comparable(
                                            value.isString() && !"json".equals(types.get(name))
                                                    ? value.stringValue()
                                                    : value.toString(),
                                            types.get(name))));
            expected.add(row);
        }

        assertThat(rowsOf(database, types)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(revisionOf(database)).contains(description.path("revision").longValue());
    }

    private static List<JsonNode> ndjson(Answer answer) {
        return answer.ok().text().lines().map(Answer::parse).toList();
    }

    static List<Map<String, Object>> rowsOf(ScratchDatabase database, Map<String, String> types) {
        return database.jdbc()
                .sql("SELECT * FROM copy ORDER BY _version_id")
                .query((result, number) -> {
                    Map<String, Object> row = new TreeMap<>();
                    for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
                        String name = result.getMetaData().getColumnName(index);
                        row.put(name, valueOf(result, index, types.getOrDefault(name, "text")));
                    }
                    return row;
                })
                .list();
    }

    private static Object valueOf(ResultSet result, int index, String type) throws SQLException {
        if (result.getString(index) == null) {
            return null;
        }
        return switch (type) {
            case "boolean" -> result.getBoolean(index);
            case "timestamp" -> result.getObject(index, LocalDateTime.class);
            case "instant" ->
                result.getMetaData().getColumnTypeName(index).equals("timestamptz")
                        ? result.getObject(index, OffsetDateTime.class).toInstant()
                        : result.getObject(index, LocalDateTime.class).toInstant(ZoneOffset.UTC);
            default -> comparable(result.getString(index), type);
        };
    }

    private static Object comparable(String text, String type) {
        return switch (Objects.toString(type, "text")) {
            case "decimal" -> new BigDecimal(text).stripTrailingZeros();
            case "boolean" -> Boolean.valueOf(text);
            case "timestamp" -> LocalDateTime.parse(text);
            case "instant" -> OffsetDateTime.parse(text).toInstant();
            case "json" -> Answer.parse(text);
            default -> text;
        };
    }

    static Optional<Long> revisionOf(ScratchDatabase database) {
        return database.jdbc()
                .sql("SELECT revision FROM lalian_sync WHERE copy_name = 'copy'")
                .query(Long.class)
                .optional();
    }

    static List<String> valuesOf(ScratchDatabase database, String query) {
        return database.jdbc().sql(query).query(String.class).list();
    }

    /** With these columns beside the integer key {@code id}. Each is a name and a type, and may have more fields after those. */
    static String definition(String... columns) {
        return Stream.concat(Stream.of("id integer"), Stream.of(columns))
                .map(column -> (column + " ").split(" ", 3))
                .map(parts -> "{\"name\": \"%s\", \"type\": \"%s\"%s}"
                        .formatted(parts[0], parts[1], parts[2].isEmpty() ? "" : ", " + parts[2]))
                .collect(joining(
                        ", ",
                        "{\"key\": [\"id\"], \"maxDeletePercent\": 100, \"maxNullPercent\": 100, \"columns\": [",
                        "]}"));
    }

    TableUnderTest tableOfTwoRows() {
        TableUnderTest table = newTable(definition("v text"));
        table.full(1, "id,v", "1,a", "2,b").ok();
        return table;
    }
}
