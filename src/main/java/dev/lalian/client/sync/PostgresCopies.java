package dev.lalian.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.Texts;
import dev.lalian.format.DecimalDigits;
import io.swagger.v3.oas.annotations.media.Content;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.postgresql.PGConnection;

/** Copies in PostgreSQL. A run is one transaction, and changes the table in place, so that grants, policies and views on it stay. */
final class PostgresCopies extends CopyDatabase {

    /** Ids are bound as text. A statement that the server keeps could meet another session behind a pooler. */
    static final Map<String, String> SETTINGS = Map.of("stringtype", "unspecified", "prepareThreshold", "0");

    private static final int NAME_BYTES = 63;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "xmax", "cmin", "cmax", "ctid");

    PostgresCopies(UserDatabase database, Printer printer) throws SQLException {
        super(database, database.connection().getSchema(), printer);
    }

    @Override
    void lock(String table, Runnable beforeWaiting) throws SQLException {
        database.connection().commit();
        execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0");
        long key = UUID.nameUUIDFromBytes(table(table).getBytes(UTF_8)).getMostSignificantBits();
        if (!query("SELECT pg_try_advisory_xact_lock(?)", row -> row.getBoolean(1), key)
                .get(0)) {
            beforeWaiting.run();
            query("SELECT pg_advisory_xact_lock(?)", row -> true, key);
        }
        // While a change of columns waits for one reader, all later ones wait for it.
        execute("SET LOCAL lock_timeout = '60s'");
    }

    @Override
    void commitAndUnlock(String table) throws SQLException {
        database.connection().commit();
    }

    @Override
    Optional<String> commentOf(String table) throws SQLException {
        return query("""
                        SELECT coalesce(obj_description(c.oid, 'pg_class'), '')
                        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                        WHERE n.nspname = ? AND c.relname = ?""", row -> row.getString(1), schema, table).stream().findFirst();
    }

    @Override
    List<SqlColumn> columnsOf(String table) throws SQLException {
        return query("""
                SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
                WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum""", row -> new SqlColumn(row.getString(1), row.getString(2)), table(table));
    }

    @Override
    String fitting(String name, int room) {
        return Texts.withinBytes(name, NAME_BYTES - room);
    }

    @Override
    boolean clashes(String name, Set<String> others) {
        return SYSTEM_COLUMNS.contains(name);
    }

    @Override
    String typeFor(FeedColumn column, DecimalDigits digits) {
        return switch (column.type()) {
            case TEXT -> column.equals(FeedColumn.VERSION_ID) ? "uuid" : "text";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp without time zone";
            case INSTANT -> "timestamp with time zone";
            case JSON -> "jsonb";
        };
    }

    @Override
    String collationOf(SqlColumn column) {
        return column.type().equals("text") ? " COLLATE \"C\"" : "";
    }

    @Override
    String stateColumns() {
        return "copy_name text PRIMARY KEY, table_name text NOT NULL, revision bigint NOT NULL, versions bigint NOT NULL, details text NOT NULL";
    }

    @Override
    void createTable(String table, String comment, String columns) throws SQLException {
        execute("CREATE TABLE %s (%s)".formatted(table(table), columns));
        execute("COMMENT ON TABLE %s IS '%s'".formatted(table(table), comment));
    }

    /** A type changes only in a table that has been emptied. */
    @Override
    void alter(String table, ColumnChanges changes) throws SQLException {
        String alter = "ALTER TABLE " + table(table);
        for (SqlColumn column : changes.dropped()) {
            execute(alter + " DROP COLUMN " + database.quoted(column.name()));
        }
        // In two steps, since columns may swap their names.
        List<ColumnChanges.Altered> renamed = changes.altered().stream()
                .filter(ColumnChanges.Altered::renames)
                .toList();
        for (int index = 0; index < renamed.size(); index++) {
            execute("%s RENAME %s TO _%d"
                    .formatted(
                            alter, database.quoted(renamed.get(index).before().name()), index));
        }
        for (int index = 0; index < renamed.size(); index++) {
            execute("%s RENAME _%d TO %s"
                    .formatted(
                            alter,
                            index,
                            database.quoted(renamed.get(index).after().name())));
        }
        for (ColumnChanges.Altered column : changes.altered()) {
            if (column.retypes()) {
                SqlColumn after = column.after();
                execute("%s ALTER COLUMN %s TYPE %s%s USING NULL"
                        .formatted(alter, database.quoted(after.name()), after.type(), collationOf(after)));
            }
        }
        for (SqlColumn column : changes.added()) {
            execute(alter + " ADD COLUMN " + declared(column));
        }
    }

    @Override
    void replace(String copy, Content content, boolean indexesStay) throws IOException, SQLException {
        if (!hasOwnTable(copy, markOf(copy))) {
            createTable(copy, markOf(copy), declared(content.columns()));
            insertUpserts(copy, content.columns(), content.rows());
            execute("ALTER TABLE %s ADD PRIMARY KEY (_version_id)".formatted(table(copy)));
            addIndexes(copy, content);
        } else {
            refill(copy, content, indexesStay);
        }
        execute("ANALYZE " + table(copy));
    }

    private void refill(String copy, Content content, boolean indexesStay) throws IOException, SQLException {
        ColumnChanges changes = ColumnChanges.byName(columnsOf(copy), content.columns());
        if (changes.isEmpty() && indexesStay) {
            // TRUNCATE would keep readers waiting.
            execute("DELETE FROM " + table(copy));
            insertUpserts(copy, content.columns(), content.rows());
            return;
        }
        execute("TRUNCATE " + table(copy));
        for (String index : ownIndexesOf(copy)) {
            execute("DROP INDEX " + table(index));
        }
        alter(copy, changes);
        insertUpserts(copy, content.columns(), content.rows());
        addIndexes(copy, content);
    }

    private void addIndexes(String copy, Content content) throws SQLException {
        printer.progress("Building indexes");
        for (List<String> index : content.indexes()) {
            execute("CREATE INDEX %s ON %s (%s)"
                    .formatted(newIndexName(), table(copy), namesOf(columnsOfIndex(index, content))));
        }
    }

    @Override
    RowWriter openWriter(String table, List<CopyColumn> columns) throws SQLException {
        return new PostgresRowWriter(database.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY %s (%s) FROM STDIN".formatted(table(table), namesOf(columns))));
    }
}
