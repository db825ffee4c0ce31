package dev.lalian.table;

import dev.lalian.db.Sql;
import dev.lalian.table.check.CheckDefinition;
import dev.lalian.table.drift.AddedColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** Every definition that a table has had. */
@Repository
public class TableSchemas {
    private final JdbcClient jdbc;
    private final JsonMapper json;

    TableSchemas(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    public TableSchema get(long tableId, int version) {
        return Sql.of("SELECT * FROM definitions WHERE table_id = :table AND version = :version")
                .bind("table", tableId)
                .bind("version", version)
                .on(jdbc)
                .query((row, number) -> schema(row))
                .single();
    }

    TableSchema schema(ResultSet row) throws SQLException {
        return TableSchema.of(
                row.getInt("version"),
                json.readValue(row.getString("definition"), StoredTableDefinition.class)
                        .read(),
                List.of((Integer[]) row.getArray("column_ids").getArray()));
    }

    /** The table's rebuilds since a version of its definition, in order. */
    public List<SchemaRebuild> rebuildsAfter(long tableId, int version) {
        List<Integer> rebuilt = Sql.of(
                        "SELECT version FROM definitions WHERE table_id = :table AND rebuilt AND version > :version ORDER BY version")
                .bind("table", tableId)
                .bind("version", version)
                .on(jdbc)
                .query((row, number) -> row.getInt(1))
                .list();
        return rebuilt.stream()
                .map(after -> new SchemaRebuild(get(tableId, after - 1), get(tableId, after)))
                .toList();
    }

    /** Those before a version, in order. */
    public List<TableSchema> before(long tableId, int version) {
        return between(tableId, 1, version - 1);
    }

    /** In order, with both ends. */
    public List<TableSchema> between(long tableId, int first, int last) {
        return Sql.of(
                        "SELECT * FROM definitions WHERE table_id = :table AND version BETWEEN :first AND :last ORDER BY version")
                .bind("table", tableId)
                .bind("first", first)
                .bind("last", last)
                .on(jdbc)
                .query((row, number) -> schema(row))
                .list();
    }

    /** Every column that a load has added to the table, though a rebuild may have removed it since. */
    public List<AddedColumn> addedColumns(long tableId) {
        return Sql.of("""
                SELECT id, d.version, d.added_for AS date
                FROM definitions d JOIN definitions e ON e.table_id = d.table_id AND e.version = d.version - 1, unnest(d.column_ids) id
                WHERE d.table_id = :table AND d.added_for IS NOT NULL AND id <> ALL (e.column_ids)""")
                .bind("table", tableId)
                .on(jdbc)
                .query(AddedColumn.class)
                .list();
    }

    /** The table's definition was made by a load of this date. */
    public void noteAddedFor(Table table, LocalDate date) {
        Sql.of("UPDATE definitions SET added_for = :date WHERE table_id = :table AND version = :version")
                .bind("date", date)
                .bind("table", table.id())
                .bind("version", table.schema().version())
                .update(jdbc);
    }

    /** In place, with no new version: checks have no say in how a load is read. The caller holds the table's lock. */
    public void rewriteChecks(Table table, List<CheckDefinition> checks) {
        Sql.of("UPDATE definitions SET definition = :definition WHERE table_id = :table AND version = :version")
                .bind(
                        "definition",
                        json.writeValueAsString(StoredTableDefinition.of(
                                table.schema().definition().withChecks(checks))))
                .bind("table", table.id())
                .bind("version", table.schema().version())
                .update(jdbc);
    }

    /** The highest id that a column of the table has ever had. Ids are not used again. */
    public int highestColumnId(long tableId) {
        return Sql.of("SELECT max(id) FROM definitions, unnest(column_ids) AS id WHERE table_id = :table")
                .bind("table", tableId)
                .on(jdbc)
                .query(Integer.class)
                .single();
    }

    void add(long tableId, TableSchema schema, boolean rebuilt) {
        Sql.of("""
                INSERT INTO definitions (table_id, version, definition, column_ids, rebuilt)
                VALUES (:table, :version, :definition, :columnIds, :rebuilt)""")
                .bind("table", tableId)
                .bind("version", schema.version())
                .bind("definition", json.writeValueAsString(StoredTableDefinition.of(schema.definition())))
                .bind(
                        "columnIds",
                        schema.columns().stream().mapToInt(Column::id).toArray())
                .bind("rebuilt", rebuilt)
                .update(jdbc);
    }
}
