package dev.lalian.table;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.db.Sql;
import dev.lalian.table.calendar.BuiltInCalendar;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The catalog of tables. */
@Repository
public class Tables {
    /** For other packages to join: each table's {@code id}, {@code name}, {@code live_keys} and {@code versions}. */
    public static final Sql NAMES_AND_COUNTS = Sql.of("SELECT id, name, live_keys, versions FROM tables");

    /** The first key of an advisory lock whose second key is a table's id. */
    public static final Sql LOCK_CLASS = Sql.of("'lalian.tables'::regclass::int");

    /** Holds off every change of every table, and lets readers go on. */
    public static final Sql LOCK_OUT_WRITERS = Sql.of("LOCK tables IN EXCLUSIVE MODE");

    /** Holds off readers too. */
    public static final Sql LOCK_OUT_ALL = Sql.of("LOCK tables");

    private final JdbcClient jdbc;
    private final TableSchemas schemas;
    private final Topology topology;
    private final RevisionMarks marks;

    Tables(JdbcClient jdbc, TableSchemas schemas, Topology topology, RevisionMarks marks) {
        this.marks = marks;
        this.topology = topology;
        this.jdbc = jdbc;
        this.schemas = schemas;
    }

    /** {@link #NAMES_AND_COUNTS} of these tables alone. */
    public static Sql named(Collection<String> names) {
        return Sql.of("{tables} WHERE name = ANY (:names)")
                .with("tables", NAMES_AND_COUNTS)
                .bind("names", names.stream().filter(DefinitionRules::isName).toArray(String[]::new));
    }

    public List<Table> all() {
        return select(Sql.of("true"));
    }

    public Optional<Table> find(String name) {
        return DefinitionRules.isName(name)
                ? select(Sql.of("name = :name").bind("name", name)).stream().findFirst()
                : Optional.empty();
    }

    public Table get(String name) {
        return find(name)
                .orElseThrow(() -> BuiltInCalendar.answersTo(name)
                        ? BuiltInCalendar.notStored()
                        : NOT_FOUND.refusal("There is no table %s. GET /api/v1/tables lists those that exist.", name));
    }

    /** Waits for the table's other writers, in every instance, and holds them off until the transaction ends. */
    public Table lock(String name) {
        // NO KEY, so that rows that refer to the table, such as a refused load, can be written meanwhile.
        Sql.of("SELECT FROM tables WHERE name = :name FOR NO KEY UPDATE")
                .bind("name", name)
                .runOn(jdbc);
        return get(name);
    }

    /** Also holds off those who write rows that refer to the table, which {@link #lock} lets through. */
    public void lockExclusively(Table table) {
        Sql.of("SELECT FROM tables WHERE id = :table FOR UPDATE")
                .bind("table", table.id())
                .runOn(jdbc);
    }

    /** Waits for, and holds off, only {@link #lockExclusively} and a drop. */
    public void lockWeakly(Table table) {
        Sql.of("SELECT FROM tables WHERE id = :table FOR KEY SHARE")
                .bind("table", table.id())
                .runOn(jdbc);
    }

    /** Adds a table to the catalog, unless the name is taken. Its first commit gives it its first revision. */
    public Optional<Table> create(String name, TableSchema schema) {
        Optional<Long> created = Sql.of("""
                INSERT INTO tables (name, storage_id, definition_version, revision, live_keys, versions)
                VALUES (:name, nextval('storage_ids'), :version, 0, 0, 0) ON CONFLICT (name) DO NOTHING RETURNING id""")
                .bind("name", name)
                .bind("version", schema.version())
                .on(jdbc)
                .query(Long.class)
                .optional();
        return created.map(id -> {
            schemas.add(id, schema, false);
            // Only now, since the insert may have waited for the drop of another table of this name.
            update(id, Sql.of("revision = :last").bind("last", marks.after(RevisionMarks.TABLE, name)));
            return get(name);
        });
    }

    /** Makes a schema the table's own. If it is {@code rebuilt}, earlier loads are read under it from now on. */
    public Table redefine(Table table, TableSchema schema, boolean rebuilt) {
        schemas.add(table.id(), schema, rebuilt);
        update(table.id(), Sql.of("definition_version = :version").bind("version", schema.version()));
        return get(table.name());
    }

    /** The table as it is now, under whatever name. Empty if it has been dropped. */
    public Optional<Table> findAgain(Table table) {
        return select(Sql.of("t.id = :table").bind("table", table.id())).stream()
                .findFirst();
    }

    /** Its next revision is past all that the new name has had, and a later table of the old name goes on from its own. */
    public Table rename(Table table, String name) {
        try {
            update(table.id(), Sql.of("name = :name").bind("name", name));
        } catch (DuplicateKeyException taken) {
            throw DEFINITION_CONFLICT.refusal("There is already a table %s. Choose another name.", name);
        }
        marks.keep(RevisionMarks.TABLE, table.name(), table.nextRevision() - 1);
        update(
                table.id(),
                Sql.of("resumes_at = greatest(resumes_at, :next)")
                        .bind("next", marks.after(RevisionMarks.TABLE, name) + 1));
        return get(name);
    }

    /** Points the table at relations that do not exist yet. */
    public Table relocate(Table table) {
        update(table.id(), Sql.of("storage_id = nextval('storage_ids')"));
        return get(table.name());
    }

    public void revise(Table table, long revision, long liveKeys, long versions) {
        update(
                table.id(),
                Sql.of("revision = :revision, live_keys = :liveKeys, versions = :versions")
                        .bind("revision", revision)
                        .bind("liveKeys", liveKeys)
                        .bind("versions", versions));
    }

    /** Keeps so many revisions of every table from being given out. */
    public void skipRevisions(long count) {
        Sql.of("UPDATE tables SET resumes_at = greatest(revision, resumes_at) + :count")
                .bind("count", count)
                .update(jdbc);
    }

    public void delete(Table table) {
        marks.keep(RevisionMarks.TABLE, table.name(), table.nextRevision() - 1);
        Sql.of("DELETE FROM tables WHERE id = :table").bind("table", table.id()).update(jdbc);
    }

    private void update(long id, Sql assignments) {
        Sql.of("UPDATE tables SET {assignments} WHERE id = :table")
                .with("assignments", assignments)
                .bind("table", id)
                .update(jdbc);
    }

    private List<Table> select(Sql condition) {
        return Sql.of("""
                SELECT t.*, d.version, d.definition, d.column_ids
                FROM tables t JOIN definitions d ON d.table_id = t.id AND d.version = t.definition_version
                WHERE {condition} ORDER BY name""")
                .with("condition", condition)
                .on(jdbc)
                .query(this::table)
                .list();
    }

    private Table table(ResultSet row, int number) throws SQLException {
        return new Table(
                row.getLong("id"),
                row.getString("name"),
                row.getLong("storage_id"),
                schemas.schema(row),
                row.getLong("revision"),
                Math.max(row.getLong("revision") + 1, row.getLong("resumes_at")),
                row.getLong("live_keys"),
                row.getLong("versions"),
                topology);
    }
}
