package dev.lalian.history;

import dev.lalian.db.Sql;
import dev.lalian.history.excerpt.Excerpts;
import dev.lalian.history.storage.ColumnIndexes;
import dev.lalian.history.storage.MonthPartitions;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.storage.TableSql;
import dev.lalian.table.ApiSpelling;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Makes, extends, copies and drops a table's relations, of whichever kind it is. */
@Component
public class TableStorage {
    private final JdbcClient jdbc;
    private final TableHistories histories;

    TableStorage(JdbcClient jdbc, TableHistories histories) {
        this.jdbc = jdbc;
        this.histories = histories;
    }

    public void create(Table table) {
        relations(table).create();
    }

    /** Whether {@link #extend} keeps readers out. They go on while it only builds an index. */
    public static boolean extendingLocksOutReaders(Table before, Table after) {
        return !addedColumns(before, after).isEmpty()
                || startsRowTimes(before, after)
                || !ColumnIndexes.unwanted(before.schema(), after.schema()).isEmpty();
    }

    private static List<StorageColumn> addedColumns(Table before, Table after) {
        List<StorageColumn> added = new ArrayList<>(StorageColumn.shown(after.schema()));
        added.removeAll(StorageColumn.shown(before.schema()));
        return added;
    }

    private static boolean startsRowTimes(Table before, Table after) {
        return after.schema().rowsHaveTime() && !before.schema().rowsHaveTime();
    }

    /** Adds the columns that the later schema has and the earlier lacked, and follows its indexes. No row is rewritten. */
    public void extend(Table before, Table after) {
        TableSql sql = redefining(after);
        TableRelations relations = relations(after);
        List<StorageColumn> added = addedColumns(before, after);
        if (!added.isEmpty()) {
            for (String role : relations(before).storedColumns().keySet()) {
                sql.update(Sql.of("ALTER TABLE {relation} {additions}")
                        .with("relation", sql.relation(role))
                        .with("additions", Sql.list(added, column -> "ADD COLUMN " + column.declaration())));
            }
        }
        if (startsRowTimes(before, after)) {
            relations.startRowTimes();
        }
        relations.renewScratch();
        new ColumnIndexes(sql).dropUnwanted(before.schema());
        if (after.versions() > 0
                && !(after.schema().indexedColumns().isEmpty()
                        && after.schema().uniqueColumns().isEmpty())) {
            index(after);
        }
    }

    /** Fills new relations from old ones whose columns they have, in the same type, a wider one or as text. */
    public void copy(Table from, Table to) {
        TableSchema.Period period = to.schema().period();
        if (period != null) {
            Set<YearMonth> months = new HashSet<>(months(from));
            if (from.schema().holdsLocalTimesOf(period.createdAt())) {
                // In UTC, a local month reaches into its neighbours.
                List.copyOf(months).forEach(month -> months.addAll(List.of(month.minusMonths(1), month.plusMonths(1))));
            }
            addMonths(to, months);
        }
        relations(from).storedColumns().forEach((role, columns) -> copyRelation(sql(from), sql(to), role, columns));
        index(to);
    }

    /** Makes relations that were filled from elsewhere ready for use. */
    public void index(Table table) {
        TableRelations relations = relations(table);
        relations.provideIndexes();
        relations.gatherStatistics();
    }

    /** Those for which a periodic fact has a partition. */
    public Set<YearMonth> months(Table table) {
        return new MonthPartitions(sql(table)).existing();
    }

    /** For a periodic fact whose relations no reader has seen yet. */
    public void addMonths(Table table, Set<YearMonth> months) {
        new MonthPartitions(sql(table)).create(months);
    }

    /** Makes the partitions that a change asked for. This must be committed before the change is tried again. */
    public void add(MissingPartitions missing) {
        new MonthPartitions(redefining(missing.table())).create(missing.months());
    }

    public void drop(Table table) {
        redefining(table).update("""
                DROP TABLE IF EXISTS {current}, {closed}, {journal}, {log}, {repeats};
                DROP TABLE IF EXISTS {staging}, {spared}, {changes}, {scope}, {refold}, {former}""");
        Excerpts.forgetAll(sql(table));
    }

    private static void copyRelation(TableSql from, TableSql to, String role, String columns) {
        Map<String, String> converted = new HashMap<>();
        for (Column column : to.schema().columns()) {
            if (from.schema().holdsLocalTimesOf(column)) {
                List.of(StorageLayout.value(column), StorageLayout.previous(column))
                        .forEach(name -> converted.put(name, to.schema().zone().instantSql(name)));
            }
        }
        for (Column column : from.schema().becomingTextIn(to.schema())) {
            List.of(StorageLayout.value(column), StorageLayout.previous(column))
                    .forEach(name -> converted.put(
                            name,
                            ApiSpelling.sql(name, column.type(), from.schema().zone())));
        }
        List<String> names = List.of(from.expand(columns).split(", "));
        from.update(Sql.of("INSERT INTO {to} ({columns}) SELECT {values} FROM {from}")
                .with("to", to.relation(role))
                .with("columns", String.join(", ", names))
                .with("values", Sql.list(names, name -> converted.getOrDefault(name, name)))
                .with("from", from.relation(role)));
    }

    private TableSql redefining(Table table) {
        TableSql sql = sql(table);
        sql.beginRedefinition();
        return sql;
    }

    private TableSql sql(Table table) {
        return new TableSql(jdbc, table);
    }

    private TableRelations relations(Table table) {
        return histories.of(table).relations();
    }
}
