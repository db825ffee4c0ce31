package dev.lalian.backup;

import static java.util.stream.Collectors.toSet;

import dev.lalian.history.StorageLayout;
import dev.lalian.history.TableStorage;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.SqlViewNames;
import dev.lalian.warehouse.SqlViews;
import dev.lalian.warehouse.WarehouseName;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Makes, fills and indexes the relations of a restored catalog's tables, views and summaries, in the workspace. */
@Component
class RestoredRelations {

    private final RestoreWorkspace workspace;
    private final RelationFiller filler;
    private final RestoredViews views;
    private final Tables tables;
    private final DerivedCatalog derived;
    private final TableStorage storage;
    private final SqlViews sqlViews;
    private final SqlViewNames names;
    private final Dependants dependants;

    private record Partition(Table table, YearMonth month) {}

    RestoredRelations(
            RestoreWorkspace workspace,
            RelationFiller filler,
            RestoredViews views,
            Tables tables,
            DerivedCatalog derived,
            TableStorage storage,
            SqlViews sqlViews,
            SqlViewNames names,
            Dependants dependants) {
        this.workspace = workspace;
        this.filler = filler;
        this.views = views;
        this.tables = tables;
        this.derived = derived;
        this.storage = storage;
        this.sqlViews = sqlViews;
        this.names = names;
        this.dependants = dependants;
    }

    void restore(BackupManifest manifest, BackupReader reader) {
        List<Table> all = workspace.get(tables::all);
        workspace.forEach(all, table -> {
            storage.create(table);
            views.make(
                    names.find(WarehouseName.table(table.name())).orElseThrow(), manifest, () -> sqlViews.put(table));
        });
        workspace.forEach(
                partitions(all, manifest),
                partition -> storage.addMonths(partition.table(), Set.of(partition.month())));
        workspace.forEach(workspace.get(derived::all), each -> {
            dependants.recreate(each);
            // An earlier release's summaries and reports have no names for their views, and get both after the restore.
            names.find(each.ref()).ifPresent(name -> views.make(name, manifest, () -> dependants.putSqlViews(each)));
        });

        workspace.run(() -> filler.requireDataRelations(manifest));
        workspace.forEach(manifest.data(), relation -> filler.rows(relation, reader));
        workspace.forEach(indexed(all, manifest), storage::index);
    }

    private static List<Partition> partitions(List<Table> tables, BackupManifest manifest) {
        return tables.stream()
                .flatMap(table -> manifest.months().getOrDefault(table.name(), List.of()).stream()
                        .map(month -> new Partition(table, YearMonth.parse(month))))
                .toList();
    }

    /** A table that was never loaded stays without indexes, which makes its first load faster. */
    private static List<Table> indexed(List<Table> tables, BackupManifest manifest) {
        Set<String> indexed = manifest.data().stream()
                .filter(SavedRelation::indexed)
                .map(SavedRelation::name)
                .collect(toSet());
        return tables.stream()
                .filter(table -> indexed.contains(new StorageLayout(table).current()))
                .toList();
    }
}
