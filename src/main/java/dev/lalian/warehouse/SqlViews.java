package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static java.util.stream.Collectors.toMap;

import dev.lalian.db.DriverConnection;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.TableReaders;
import dev.lalian.table.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps the SQL views of each table and view, one in each {@link SqlSchema}. Every method runs in the caller's transaction. */
@Component
public class SqlViews {
    private final JdbcClient jdbc;
    private final DriverConnection driver;
    private final DerivedCatalog catalog;
    private final SqlViewNames names;
    private final Dependants dependants;

    SqlViews(
            JdbcClient jdbc,
            DriverConnection driver,
            DerivedCatalog catalog,
            SqlViewNames names,
            Dependants dependants) {
        this.jdbc = jdbc;
        this.driver = driver;
        this.catalog = catalog;
        this.names = names;
        this.dependants = dependants;
    }

    /** Creates a table's views, or lets them follow a change, between making the new storage and dropping the old. */
    public void put(Table table) {
        put(TableReaders.sourceOf(table));
    }

    /** A mask can give a column another type, so that its view is made again. The columns then keep the order of the clear one. */
    public void put(Source source) {
        String name = names.claim(WarehouseName.of(source));
        List<String> order = view(SqlSchema.WAREHOUSE_CLEAR, name).put(source, List.of());
        view(SqlSchema.WAREHOUSE, name).put(source, order);
    }

    /** Whether nothing stands in the way of SQL views of this name. */
    public boolean isFree(String name) {
        return names.isFree(name);
    }

    public void drop(WarehouseName owner) {
        String name = names.find(owner).orElseThrow();
        for (SqlSchema schema : SqlSchema.values()) {
            view(schema, name).drop();
        }
        names.release(owner);
    }

    /** Comes before a table's relations are altered in place. A reader of any SQL view over them locks that first, and would deadlock otherwise. */
    public void shutOutReaders(Table table) {
        WarehouseName name = WarehouseName.table(table.name());
        table.topology().beginDefinitionChange();
        Stream.concat(Stream.of(name), catalog.above(List.of(name)).stream().map(Derived::ref))
                .flatMap(owner -> names.find(owner).stream())
                .flatMap(sqlName -> Stream.of(SqlSchema.values()).map(schema -> view(schema, sqlName)))
                .forEach(SqlView::lock);
    }

    /** As {@link SqlViewNames#described}. */
    public @Nullable String describedName(WarehouseName owner) {
        return names.described(owner);
    }

    /** Refuses a new mask, already in the catalog, while a user's materialized view may go on showing what it is to hide. */
    public void requireNoClearCopies(Table before, Table after) {
        boolean masksMore = before.schema().columns().stream()
                .anyMatch(old -> after.schema()
                        .column(old.id())
                        .map(after.schema()::maskOf)
                        .filter(mask -> mask != before.schema().maskOf(old))
                        .isPresent());
        if (!masksMore) {
            return;
        }
        WarehouseName table = WarehouseName.table(after.name());
        Stream<WarehouseName> above = catalog.above(List.of(table)).stream()
                .filter(dependants::showsMasks)
                .map(Derived::ref);
        List<String> copies = Stream.concat(Stream.of(table), above)
                .flatMap(owner -> names.find(owner).stream())
                .flatMap(name -> view(SqlSchema.WAREHOUSE, name).filledCopies().stream())
                .distinct()
                .toList();
        if (!copies.isEmpty()) {
            throw DEFINITION_CONFLICT.refusal(
                    "These materialized views would keep the values from before the mask: %s. Refresh them WITH NO DATA, send the change again, and then refresh them.",
                    String.join(", ", copies));
        }
    }

    /** Gives a table's views and their columns their new names in place, so that grants and users' own views stay. */
    public void carryNames(Table before, Table after) {
        String old = names.find(WarehouseName.table(before.name())).orElseThrow();
        String name = names.claim(WarehouseName.table(after.name()));
        if (!old.equals(name)) {
            names.release(WarehouseName.table(before.name()));
        }
        for (SqlSchema schema : SqlSchema.values()) {
            SqlView view = view(schema, name);
            if (!old.equals(name)) {
                after.topology().beginDefinitionChange();
                view(schema, old).renameTo(view);
            }
            carryColumnNames(view, before, after);
        }
    }

    private static void carryColumnNames(SqlView view, Table before, Table after) {
        Map<String, String> namesBefore = fittedNames(before);
        Set<String> staying = new HashSet<>(view.columns());
        Map<String, String> renamed = new LinkedHashMap<>();
        fittedNames(after).forEach((stored, name) -> {
            String old = namesBefore.get(stored);
            if (old != null && !old.equals(name) && staying.remove(old)) {
                renamed.put(old, name);
            }
        });
        // If a removed column still has one of the names, the view is about to be made again anyway.
        if (!renamed.isEmpty() && renamed.values().stream().noneMatch(staying::contains)) {
            after.topology().beginDefinitionChange();
            if (!after.topology().viewsFollowRenamedColumns()) {
                view.requireUnused();
            }
            view.renameColumns(renamed);
        }
    }

    /** By the names in storage. */
    private static Map<String, String> fittedNames(Table table) {
        return TableReaders.sourceOf(table).shown().stream().collect(toMap(Field::sqlName, SqlView::fittedName));
    }

    private SqlView view(SqlSchema schema, String name) {
        return new SqlView(jdbc, driver, schema, name);
    }
}
