package dev.lalian.client.definitions.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.common.ddl.SourceDatabase;
import java.io.IOException;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.StringEntity;
import tools.jackson.databind.node.ObjectNode;

/**
 * A definition that can be PUT as it is. A column whose name had to change has the field's in {@code source}.
 *
 * @param notes what was guessed or left out
 */
public record DraftedDefinition(ObjectNode definition, List<String> notes) {
    /**
     * Of a table or a view. Call it while the connection has no open result.
     *
     * @param name as it would stand in a statement, such as {@code shops} or {@code mall."Shops"}
     */
    public static DraftedDefinition ofTable(ApiClient api, UserDatabase database, String name)
            throws IOException, SQLException {
        TableDdl ddl = new TableDdl(database);
        return ofStatements(api, ddl.ofTable(name), ddl.syntax());
    }

    /** Of a query's result. The key is some of its columns' names. Without any, it is a guess. */
    public static DraftedDefinition ofResult(
            ApiClient api, UserDatabase database, ResultSetMetaData result, List<String> key)
            throws IOException, SQLException {
        TableDdl ddl = new TableDdl(database);
        return ofStatements(api, ddl.ofResult(result, key), ddl.syntax());
    }

    /** Of one table's CREATE TABLE, with the statements that add its keys and comments. */
    public static DraftedDefinition ofStatements(ApiClient api, String sql, SourceDatabase database)
            throws IOException {
        return api.send(ApiCall.post("definitions", "suggest")
                        .with("notes", true)
                        .with("database", database.word())
                        .sending(new StringEntity(sql, ContentType.create("application/sql", UTF_8))))
                .as(DraftedDefinition.class);
    }
}
