package dev.lalian.definition;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.alert.due.Deadlines;
import dev.lalian.ledger.Ledger;
import dev.lalian.table.Partition;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.SqlViewNames;
import dev.lalian.warehouse.WarehouseName;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Service;

/** The tables that a caller may see. Their counts are kept by the writes, so nothing here reads a version. */
@Service
public class TableDescriptions {
    private final Tables tables;
    private final Ledger ledger;
    private final Deadlines deadlines;
    private final SqlViewNames sqlViews;

    TableDescriptions(Tables tables, Ledger ledger, Deadlines deadlines, SqlViewNames sqlViews) {
        this.tables = tables;
        this.ledger = ledger;
        this.deadlines = deadlines;
        this.sqlViews = sqlViews;
    }

    public List<TableDescription> all(Caller caller) {
        return tables.all().stream()
                .filter(table -> caller.sees(table.name()))
                .map(table -> describe(caller, table))
                .toList();
    }

    public TableDescription get(Caller caller, String name) {
        caller.require(Role.READER, name);
        return describe(caller, tables.get(name));
    }

    public TableDescription describe(Caller caller, Table table) {
        Map<Partition, List<LocalDate>> loaded = ledger.activeDatesByPartition(table);
        return TableDescription.of(
                table,
                table.schema().namingOnly(caller::sees).definition(),
                table.schema().hasMasks() && !caller.unmasked(),
                loaded,
                deadlines.missedBy(table, loaded).orElse(null),
                sqlViews.described(WarehouseName.table(table.name())));
    }
}
