package dev.lalian.definition;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.commit.LoadTags;
import dev.lalian.db.Sql;
import dev.lalian.history.TableHistories;
import dev.lalian.history.TableStorage;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.load.RowSources;
import dev.lalian.load.WriteQueue;
import dev.lalian.load.layout.ColumnAdder;
import dev.lalian.load.layout.LoadReadings;
import dev.lalian.table.Column;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableSchemas;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.SqlViews;
import dev.lalian.warehouse.WarehouseName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Adds the columns that a load's new fields become. */
@Component
class LoadedColumns implements ColumnAdder {
    private final Tables tables;
    private final TableSchemas schemas;
    private final TableStorage storage;
    private final TableHistories histories;
    private final SqlViews views;
    private final Dependants dependants;
    private final Ledger ledger;
    private final LoadTags tags;
    private final RowSources sources;
    private final Audit audit;
    private final JdbcClient jdbc;

    LoadedColumns(
            Tables tables,
            TableSchemas schemas,
            TableStorage storage,
            TableHistories histories,
            SqlViews views,
            Dependants dependants,
            Ledger ledger,
            LoadTags tags,
            RowSources sources,
            Audit audit,
            JdbcClient jdbc) {
        this.tables = tables;
        this.schemas = schemas;
        this.storage = storage;
        this.histories = histories;
        this.views = views;
        this.dependants = dependants;
        this.ledger = ledger;
        this.tags = tags;
        this.sources = sources;
        this.audit = audit;
        this.jdbc = jdbc;
    }

    @Override
    public Table add(Table before, List<ColumnDefinition> columns, Load load) {
        List<Load> sayingNull = sayingNull(before);
        TableSchema schema = SchemaChange.of(
                        before.schema(),
                        before.schema().definition().adding(columns),
                        schemas.highestColumnId(before.id()))
                .after();
        // Readers queue behind these locks, so a load waits for them no longer than any change of definition.
        String usualWait = Sql.of("SELECT current_setting('lock_timeout')")
                .on(jdbc)
                .query(String.class)
                .single();
        waitForLocks(Long.toString(WriteQueue.DEFINITION_WAIT.toMillis()));
        dependants.holdForTable(before.name());
        Table after = tables.redefine(before, schema, false);
        schemas.noteAddedFor(after, load.slot().date());
        Caller sender = Caller.knownOnlyAs(load.request().by());
        dependants.check(sender, WarehouseName.table(before.name()));
        views.shutOutReaders(before);
        storage.extend(before, after);
        views.put(after);
        dependants.follow(before, after);
        waitForLocks(usualWait);
        if (!sayingNull.isEmpty()) {
            List<Long> activeTags = Load.activeTags(sayingNull, tags.of(after));
            List<Column> added = schema.columns()
                    .subList(before.schema().columns().size(), schema.columns().size());
            histories.of(after).relations().noteNulls(added, Load.ids(sayingNull), activeTags);
        }
        audit.record(
                sender,
                "redefine",
                before.name(),
                null,
                "Definition version %d, with the new fields of load %d.".formatted(schema.version(), load.id()));
        return after;
    }

    private List<Load> sayingNull(Table table) {
        Map<Integer, TableSchema> byVersion = new HashMap<>();
        return ledger.keepingExtracts(table).stream()
                .filter(load -> LoadReadings.saysNullOfLaterColumns(
                        byVersion.computeIfAbsent(
                                load.definitionVersion(), version -> schemas.get(table.id(), version)),
                        load,
                        sources.extract(load)))
                .toList();
    }

    private void waitForLocks(String most) {
        Sql.of("SELECT set_config('lock_timeout', :most, true)")
                .bind("most", most)
                .runOn(jdbc);
    }
}
