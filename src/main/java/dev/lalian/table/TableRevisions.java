package dev.lalian.table;

import dev.lalian.db.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The revisions of tables, for those who must know them as they are now and not as a {@link Table} had them. */
@Repository
public class TableRevisions {
    /** A query of each table's {@code id} and {@code revision}. */
    public static final Sql OF_ALL = Sql.of("SELECT id, revision FROM lalian.tables");

    private final JdbcClient jdbc;

    TableRevisions(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A query of one row with the {@code revision}, or of none once the table has another name, definition or storage. */
    public static Sql query(Table table) {
        return Sql.of(
                        "SELECT revision FROM lalian.tables WHERE storage_id = :storage AND definition_version = :version AND name = :name")
                .bind("name", table.name())
                .bind("storage", table.storageId())
                .bind("version", table.schema().version());
    }

    /** The condition that a snapshot sees the table in the relations that it has here, and so sees their rows. */
    public static Sql hasItsStorage(Table table) {
        return Sql.of("EXISTS (SELECT FROM lalian.tables WHERE storage_id = :storage::bigint)")
                .bind("storage", table.storageId());
    }

    /** Whether some writer, in any instance, has locked a table. */
    public boolean anyIsChanging() {
        return Sql.of("""
                        SELECT EXISTS (SELECT FROM pg_locks
                            WHERE relation = 'lalian.tables'::regclass AND mode = 'RowShareLock'
                              AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))""").on(jdbc).query(Boolean.class).single();
    }

    /** A query of the table's {@code id}, and the {@code versions} and {@code definition_version} that it has now. */
    public static Sql stateOf(Table table) {
        return Sql.of("SELECT id, versions, definition_version FROM tables WHERE id = :table")
                .bind("table", table.id());
    }

    /** By the table's id, all from one snapshot. A table that has been dropped has none. */
    public Map<Long, Long> of(List<Table> tables) {
        Map<Long, Long> revisions = new HashMap<>();
        Sql.of("SELECT id, revision FROM tables WHERE id = ANY (:ids)")
                .bindIds("ids", tables.stream().map(Table::id).toList())
                .on(jdbc)
                .query(row -> {
                    revisions.put(row.getLong(1), row.getLong(2));
                });
        return revisions;
    }
}
