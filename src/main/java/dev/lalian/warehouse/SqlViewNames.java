package dev.lalian.warehouse;

import dev.lalian.db.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Names the SQL views. Tables, summaries and reports may share a name, and their views cannot. Whichever has it first keeps it, and a
 * later one adds its kind, as in {@code sales$report}. So no name passes to other data while its owner lasts.
 */
@Repository
public class SqlViewNames {
    private final JdbcClient jdbc;

    SqlViewNames(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Without a schema. Empty for a summary or a report that has no SQL views yet. */
    public Optional<String> find(WarehouseName owner) {
        return stored(owner).or(() -> Optional.of(owner.name()).filter(name -> isTableOrView(owner)));
    }

    /** With the schema, as a description gives it. Null if there is none, or for a table's or a view's that has its usual name. */
    public @Nullable String described(WarehouseName owner) {
        return stored(owner)
                .map(name -> SqlSchema.WAREHOUSE.sqlName() + "." + name)
                .orElse(null);
    }

    /** The name that a table's views have, or would get now. */
    public String forTable(String table) {
        WarehouseName owner = WarehouseName.table(table);
        return stored(owner).orElseGet(() -> choose(owner));
    }

    /** The name that it has, or else a new one. Call it within a change of definition. */
    String claim(WarehouseName owner) {
        return stored(owner).orElseGet(() -> {
            String chosen = choose(owner);
            if (!isTableOrView(owner) || !chosen.equals(owner.name())) {
                Sql.of("INSERT INTO sql_view_names VALUES (:kind, :name, :chosen)")
                        .bind("kind", owner.kind().name())
                        .bind("name", owner.name())
                        .bind("chosen", chosen)
                        .update(jdbc);
            }
            return chosen;
        });
    }

    void release(WarehouseName owner) {
        Sql.of("DELETE FROM sql_view_names WHERE {owned}")
                .with("owned", ownedBy(owner))
                .update(jdbc);
    }

    /** The summaries and then the reports that have no SQL views, each by name. */
    List<WarehouseName> lacking() {
        return Sql.of("""
                        SELECT kind, name FROM derived
                        WHERE kind <> 'VIEW' AND (kind, name) NOT IN (SELECT kind, name FROM sql_view_names)
                        ORDER BY kind = 'REPORT', name""").on(jdbc).query(WarehouseName.class).list();
    }

    private Optional<String> stored(WarehouseName owner) {
        return Sql.of("SELECT sql_name FROM sql_view_names WHERE {owned}")
                .with("owned", ownedBy(owner))
                .on(jdbc)
                .query(String.class)
                .optional();
    }

    private String choose(WarehouseName owner) {
        // A relation with a table's name may be its own view.
        if (isTableOrView(owner) && !isClaimed(owner.name())) {
            return owner.name();
        }
        return IntStream.iterate(0, attempt -> attempt + 1)
                .mapToObj(attempt -> candidate(owner, attempt))
                .filter(this::isFree)
                .findFirst()
                .orElseThrow();
    }

    /** No table's name has a dollar sign, and SQL takes one without quotes. */
    private static String candidate(WarehouseName owner, int attempt) {
        String suffix = attempt == 0 ? "" : "$" + owner.kind().word() + (attempt == 1 ? "" : attempt);
        return owner.name().substring(0, Math.min(owner.name().length(), SqlView.MAX_NAME_BYTES - suffix.length()))
                + suffix;
    }

    boolean isFree(String name) {
        return !isClaimed(name) && !isInDatabase(name);
    }

    private boolean isClaimed(String name) {
        return Sql.of("SELECT EXISTS (SELECT FROM sql_view_names WHERE sql_name = :name)")
                .bind("name", name)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** A view needs its name among the types too. */
    private boolean isInDatabase(String name) {
        return Sql.of("""
                        SELECT EXISTS (SELECT FROM pg_namespace n WHERE nspname = ANY (:schemas) AND (
                            EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = :name::name)
                            OR EXISTS (SELECT FROM pg_type WHERE typnamespace = n.oid AND typname = :name::name)))""")
                .bind(
                        "schemas",
                        Stream.of(SqlSchema.values()).map(SqlSchema::sqlName).toArray(String[]::new))
                .bind("name", name)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    private static Sql ownedBy(WarehouseName owner) {
        return Sql.of("kind = :kind AND name = :name")
                .bind("kind", owner.kind().name())
                .bind("name", owner.name());
    }

    private static boolean isTableOrView(WarehouseName owner) {
        return owner.kind() == WarehouseKind.TABLE || owner.kind() == WarehouseKind.VIEW;
    }
}
