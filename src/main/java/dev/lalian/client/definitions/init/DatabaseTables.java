package dev.lalian.client.definitions.init;

import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.jdbc.DatabaseProduct;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.CommandFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Lists the tables of a database, without its views, and without the partitions of a table. */
final class DatabaseTables {
    private static final String OF_MYSQL = """
            SELECT table_schema, table_name FROM information_schema.tables
            WHERE table_schema = database() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')""";

    /** Of all schemas, unless the URL has named some. */
    private static final String OF_POSTGRESQL = """
            SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'f') AND NOT relispartition AND nspname !~ '^pg_' AND nspname <> 'information_schema'
              AND (nspname = ANY (current_schemas(false))
                   OR (SELECT source FROM pg_settings WHERE name = 'search_path') NOT IN ('client', 'session'))
              AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')""";

    private DatabaseTables() {}

    static List<SourceTable> of(UserDatabase database) throws SQLException {
        Connection connection = database.connection();
        if (database.product() == DatabaseProduct.OTHER) {
            try (ResultSet listed = connection
                    .getMetaData()
                    .getTables(connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
                return tables(database, listed, "TABLE_SCHEM", "TABLE_NAME");
            }
        }
        boolean isMysql = database.product() == DatabaseProduct.MYSQL;
        if (isMysql && connection.getCatalog() == null) {
            throw CommandFailure.usage("--jdbc names no database. End it with one, as in jdbc:mysql://db/mall.");
        }
        try (Statement statement = connection.createStatement();
                ResultSet listed = statement.executeQuery(isMysql ? OF_MYSQL : OF_POSTGRESQL)) {
            return isMysql
                    ? tables(database, listed, "table_schema", "table_name")
                    : tables(database, listed, "nspname", "relname");
        }
    }

    private static List<SourceTable> tables(
            UserDatabase database, ResultSet listed, String schemaLabel, String nameLabel) throws SQLException {
        List<SourceTable> tables = new ArrayList<>();
        while (listed.next()) {
            String schema = listed.getString(schemaLabel);
            String name = listed.getString(nameLabel);
            String quoted = (schema == null ? "" : database.quoted(schema) + ".") + database.quoted(name);
            tables.add(new SourceTable(schema, name, api -> DraftedDefinition.ofTable(api, database, quoted)));
        }
        return tables;
    }
}
