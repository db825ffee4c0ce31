package dev.lalian.backup;

import dev.lalian.db.Sql;
import dev.lalian.warehouse.SqlSchema;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The PostgreSQL schemas in which a restore is built, over many transactions, until one commit makes it visible. Each of
 * those transactions gives them the real ones' names and takes these back before it commits. So the code that makes
 * relations works unchanged, while everyone else, and a start after a crash, sees the database as it was.
 */
@Component
class RestoreWorkspace {
    private static final Map<SqlSchema, String> HIDING_PLACES = new EnumMap<>(
            Map.of(SqlSchema.WAREHOUSE, "lalian_views_restoring", SqlSchema.WAREHOUSE_CLEAR, "lalian_clear_restoring"));

    private final ShortTransactions steps;
    private final JdbcClient jdbc;

    RestoreWorkspace(ShortTransactions steps, JdbcClient jdbc) {
        this.steps = steps;
        this.jdbc = jdbc;
    }

    /** Takes the workspace until the caller's transaction ends, as it also does in a crash. False if another has it. */
    boolean claim() {
        execute(ShortTransactions.NO_TIME_LIMITS);
        return Sql.of("SELECT pg_try_advisory_xact_lock(hashtext('lalian.restore'))")
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    boolean exists() {
        return Sql.of("SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'lalian_restoring')")
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** @param buildCatalog finds {@code lalian} empty, and must create {@code lalian_data}, as the first migration does */
    void create(Runnable buildCatalog) {
        steps.run(() -> {
            execute(Sql.of("""
                    ALTER SCHEMA lalian RENAME TO lalian_restoring;
                    ALTER SCHEMA lalian_data RENAME TO lalian_data_restoring;
                    CREATE SCHEMA lalian"""));
            HIDING_PLACES
                    .values()
                    .forEach(place -> execute(Sql.of("CREATE SCHEMA {place}").with("place", place)));
            buildCatalog.run();
            swapNames();
        });
    }

    <T> T get(Supplier<T> work) {
        return steps.get(() -> {
            swapNames();
            T result = work.get();
            swapNames();
            return result;
        });
    }

    void run(Runnable work) {
        steps.run(() -> underRealNames(work));
    }

    <T> void forEach(List<T> items, Consumer<T> work) {
        steps.forEach(items, this::underRealNames, work);
    }

    /**
     * For the SQL views of one name that this transaction has made. Their PostgreSQL schemas are never swapped, because they have
     * grants and may have users' own objects.
     */
    void hide(String quotedName) {
        HIDING_PLACES.forEach((schema, place) -> move(schema.sqlName() + "." + quotedName, place));
    }

    private void move(String view, String namespace) {
        execute(Sql.of("ALTER VIEW {view} SET SCHEMA {namespace}")
                .with("view", view)
                .with("namespace", namespace));
    }

    /** In the transaction that has claimed the workspace, so that a restore which has lost its claim cannot finish. */
    void reveal() {
        for (String kept : RelationInventory.OF_THIS_DATABASE) {
            execute(Sql.of("""
                    DROP TABLE IF EXISTS lalian_restoring.{kept};
                    ALTER TABLE lalian.{kept} SET SCHEMA lalian_restoring""").with("kept", kept));
        }
        HIDING_PLACES.forEach((schema, place) -> {
            relationsIn(place).forEach(view -> move(view, schema.sqlName()));
            execute(Sql.of("DROP SCHEMA {place}").with("place", place));
        });
        execute(Sql.of("""
                DROP SCHEMA lalian, lalian_data CASCADE;
                ALTER SCHEMA lalian_restoring RENAME TO lalian;
                ALTER SCHEMA lalian_data_restoring RENAME TO lalian_data"""));
    }

    void discard() {
        if (exists()) {
            HIDING_PLACES.values().forEach(place -> dropEach(Sql.of("DROP VIEW {relation}"), place));
            dropEach(Sql.of("DROP TABLE IF EXISTS {relation}"), "lalian_data_restoring");
            steps.run(() ->
                    execute(Sql.of("DROP SCHEMA IF EXISTS {places}, lalian_data_restoring, lalian_restoring CASCADE")
                            .with("places", String.join(", ", HIDING_PLACES.values()))));
        }
    }

    private void dropEach(Sql drop, String namespace) {
        steps.forEach(relationsIn(namespace), Runnable::run, relation -> execute(drop.with("relation", relation)));
    }

    private void underRealNames(Runnable work) {
        swapNames();
        work.run();
        swapNames();
    }

    private void swapNames() {
        execute(Sql.of("""
                ALTER SCHEMA lalian RENAME TO lalian_aside;
                ALTER SCHEMA lalian_restoring RENAME TO lalian;
                ALTER SCHEMA lalian_aside RENAME TO lalian_restoring;
                ALTER SCHEMA lalian_data RENAME TO lalian_aside;
                ALTER SCHEMA lalian_data_restoring RENAME TO lalian_data;
                ALTER SCHEMA lalian_aside RENAME TO lalian_data_restoring"""));
    }

    /** Tables and views. Partitions come first, since dropping a parent would lock them all. */
    private List<String> relationsIn(String namespace) {
        return Sql.of("""
                SELECT quote_ident(nspname) || '.' || quote_ident(relname)
                FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
                WHERE nspname = :namespace AND relkind IN ('r', 'p', 'v')
                ORDER BY relispartition DESC""")
                .bind("namespace", namespace)
                .on(jdbc)
                .query((row, number) -> row.getString(1))
                .list();
    }

    private void execute(Sql statement) {
        statement.update(jdbc);
    }
}
