package dev.lalian.backup;

import dev.lalian.common.CannotStart;
import dev.lalian.db.Sql;
import dev.lalian.warehouse.SqlSchema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Makes a restore's SQL views in their schemas, where they get the default privileges, and then hides them. */
@Component
class RestoredViews {

    private final RestoreWorkspace workspace;
    private final JdbcClient jdbc;

    RestoredViews(RestoreWorkspace workspace, JdbcClient jdbc) {
        this.workspace = workspace;
        this.jdbc = jdbc;
    }

    void make(String name, BackupManifest manifest, Runnable create) {
        String quoted = Sql.of("SELECT quote_ident(:name)")
                .bind("name", name)
                .on(jdbc)
                .query(String.class)
                .single();
        List<String> views = Stream.of(SqlSchema.values())
                .map(schema -> schema.sqlName() + "." + quoted)
                .toList();
        views.forEach(this::requireFree);
        create.run();
        manifest.sqlViews().stream()
                .filter(saved -> views.contains(saved.name()))
                .forEach(saved -> orderColumns(views, saved.columns(), create));
        workspace.hide(quoted);
    }

    private void requireFree(String view) {
        if (!columns(view).isEmpty()) {
            throw new CannotStart(
                    "The backup needs the name %s, which the database has given to something else.".formatted(view),
                    "Rename or drop that, and start again. Nothing was changed.");
        }
    }

    /** A column that was added later is last in its SQL views, and {@code SELECT *} must go on finding it there. */
    private void orderColumns(List<String> views, List<String> order, Runnable create) {
        List<String> columns = columns(views.get(0));
        if (columns.equals(order) || !Set.copyOf(columns).equals(Set.copyOf(order))) {
            return;
        }
        for (String view : views) {
            String query = Sql.of("SELECT rtrim(pg_get_viewdef(:view::regclass), ';')")
                    .bind("view", view)
                    .on(jdbc)
                    .query(String.class)
                    .single();
            new SavedRelation(view, order, false)
                    .fill("DROP VIEW {relation}; CREATE VIEW {relation} AS SELECT {columns} FROM ({query}) v")
                    .with("query", query)
                    .update(jdbc);
        }
        // This keeps the order, and puts the comments back.
        create.run();
    }

    private List<String> columns(String view) {
        return Sql.of(
                        "SELECT quote_ident(attname) FROM pg_attribute WHERE attrelid = to_regclass(:view) ORDER BY attnum")
                .bind("view", view)
                .on(jdbc)
                .query((row, number) -> row.getString(1))
                .list();
    }
}
