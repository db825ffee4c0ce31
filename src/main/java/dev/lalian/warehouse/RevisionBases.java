package dev.lalian.warehouse;

import dev.lalian.db.Sql;
import dev.lalian.table.RevisionMarks;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps the name of a view, a summary or a report from repeating a revision when it is redefined, or dropped and made again. */
@Repository
class RevisionBases {
    /** Loads and refreshes do not wait for a new definition, so readers can see a few more revisions before it commits. */
    private static final long MARGIN = 1_000;

    private final RevisionMarks marks;
    private final Tables tables;
    private final JdbcClient jdbc;

    private record ViewRead(long base, WarehouseName source) {}

    RevisionBases(RevisionMarks marks, Tables tables, JdbcClient jdbc) {
        this.marks = marks;
        this.tables = tables;
        this.jdbc = jdbc;
    }

    long ofNew(WarehouseKind kind, String name) {
        return marks.after(markKind(kind), name);
    }

    /** A number past every revision that it has had: the sum of all that a revision of any kind is made of. */
    long past(Derived derived) {
        long ofSources = derived.reads().stream().mapToLong(this::revisionOf).sum();
        long ofSummary =
                Sql.of("""
                        SELECT coalesce(sum(s.revision), 0) FROM summary_storages s JOIN derived d ON d.id = s.derived_id
                        WHERE d.id = :id OR (d.kind, d.name) IN (SELECT kind, name FROM dependencies WHERE derived_id = :id)""").bind("id", derived.id()).on(jdbc).query(Long.class).single();
        return derived.revisionBase() + derived.version() + ofSources + ofSummary + MARGIN;
    }

    /** Of a table, or of a view, which adds up those of what it reads. */
    private long revisionOf(WarehouseName source) {
        if (source.kind() == WarehouseKind.TABLE) {
            return tables.find(source.name()).map(Table::revision).orElse(0L);
        }
        List<ViewRead> reads = Sql.of("""
                SELECT d.revision_base, e.kind, e.name FROM derived d JOIN dependencies e ON e.derived_id = d.id
                WHERE d.kind = 'VIEW' AND {named}""")
                .with("named", DerivedCatalog.named(source.kind(), source.name()))
                .on(jdbc)
                .query((row, number) -> new ViewRead(
                        row.getLong(1), new WarehouseName(WarehouseKind.valueOf(row.getString(2)), row.getString(3))))
                .list();
        return reads.isEmpty()
                ? 0
                : reads.get(0).base()
                        + reads.stream()
                                .mapToLong(read -> revisionOf(read.source()))
                                .sum();
    }

    void keepPast(Derived dropped) {
        marks.keep(markKind(dropped.kind()), dropped.name(), past(dropped));
    }

    private static String markKind(WarehouseKind kind) {
        return kind == WarehouseKind.VIEW ? RevisionMarks.TABLE : kind.word();
    }
}
