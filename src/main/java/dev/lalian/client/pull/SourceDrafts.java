package dev.lalian.client.pull;

import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.pull.source.SourceRows;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Drafts the definition of a table that would hold a pull's source. */
final class SourceDrafts {
    private SourceDrafts() {}

    /** Only a table's own description has its key and its comments. */
    static DraftedDefinition of(ApiClient api, UserDatabase database, String tableOrQuery, List<String> key)
            throws IOException, SQLException {
        return SourceRows.isQuery(tableOrQuery) || !key.isEmpty()
                ? ofRows(api, database, SourceRows.of(tableOrQuery), key)
                : DraftedDefinition.ofTable(api, database, tableOrQuery.strip());
    }

    static DraftedDefinition ofRows(ApiClient api, UserDatabase database, SourceRows rows, List<String> key)
            throws IOException, SQLException {
        try (Statement statement = database.connection().createStatement();
                ResultSet none = statement.executeQuery(rows.selectingNone())) {
            return DraftedDefinition.ofResult(api, database, none.getMetaData(), key);
        }
    }
}
