package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.db.Sql;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.Table;
import dev.lalian.table.TableRevisions;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.WarehouseKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Which relations hold each summary's rows ({@code summary_storages}), and at which revision of each table those were
 * counted ({@code counted_revisions}).
 */
@Repository
class SummaryStorages {
    private final DerivedCatalog catalog;
    private final JdbcClient jdbc;

    SummaryStorages(DerivedCatalog catalog, JdbcClient jdbc) {
        this.catalog = catalog;
        this.jdbc = jdbc;
    }

    Optional<SummaryRelations> find(String summary) {
        return Sql.of("SELECT storage_id FROM summary_storages JOIN derived d ON d.id = derived_id WHERE {named}")
                .with("named", DerivedCatalog.named(WarehouseKind.SUMMARY, summary))
                .on(jdbc)
                .query(this::relations)
                .optional();
    }

    /** Waits for a refresh of the old relations, then names new ones, in which nothing is counted. */
    SummaryRelations relocate(Derived summary) {
        SummaryRelations relations = relocateCounted(summary);
        forgetCounts(summary.id());
        return relations;
    }

    /** Has the next refresh count everything. */
    void forgetCounts(long summary) {
        Sql.of("DELETE FROM counted_revisions WHERE derived_id = :summary")
                .bind("summary", summary)
                .update(jdbc);
    }

    /** As {@link #relocate}, for relations that take over the old ones' rows. */
    SummaryRelations relocateCounted(Derived summary) {
        return Sql.of("""
                        INSERT INTO summary_storages AS s VALUES (:summary, nextval('storage_ids'), 1)
                        ON CONFLICT (derived_id) DO UPDATE SET storage_id = excluded.storage_id, revision = s.revision + 1
                        RETURNING storage_id""")
                .bind("summary", summary.id())
                .on(jdbc)
                .query(this::relations)
                .single();
    }

    /**
     * Holds off other refreshes, in every instance, and changes of the definitions beneath. Those of a table take the first
     * of these locks before they lock a relation, so they cannot deadlock with a refresh.
     *
     * @throws StaleSource if the relations are no longer the summary's
     */
    void lock(SummaryInStorage summary) {
        catalog.lock(List.of(summary.id()));
        Optional<Long> locked = Sql.of(
                        "SELECT storage_id FROM summary_storages WHERE storage_id = :storage FOR NO KEY UPDATE")
                .bind("storage", summary.relations().storageId())
                .on(jdbc)
                .query(Long.class)
                .optional();
        if (locked.isEmpty()) {
            throw new StaleSource(null);
        }
    }

    /**
     * One for each table beneath, all from one snapshot.
     *
     * @throws StaleSource if a table has another definition by now
     */
    List<TableProgress> progressOf(SummaryInStorage stored) {
        List<Sql> revisions = stored.summary().tables().stream()
                .map(table -> Sql.of("SELECT :id::bigint AS id, revision FROM ({revision}) r")
                        .bind("id", table.id())
                        .with("revision", TableRevisions.query(table)))
                .toList();
        List<TableProgress> progress = Sql.of("""
                        SELECT t.id AS table_id, s.revision AS counted, t.revision AS current
                        FROM ({revisions}) t LEFT JOIN counted_revisions s ON s.table_id = t.id AND s.derived_id = :summary""")
                .with("revisions", Sql.join(" UNION ALL ", revisions))
                .bind("summary", stored.id())
                .on(jdbc)
                .query(TableProgress.class)
                .list();
        if (progress.size() < revisions.size()) {
            throw new StaleSource(null);
        }
        return progress;
    }

    /** Records that the tables' current revisions are counted. The summary's revision grows by as much as theirs have. */
    void advance(SummaryInStorage summary, List<TableProgress> tables) {
        for (TableProgress table : tables) {
            Sql.of("""
                            INSERT INTO counted_revisions VALUES (:summary, :table, :revision)
                            ON CONFLICT (derived_id, table_id) DO UPDATE SET revision = excluded.revision""")
                    .bind("summary", summary.id())
                    .bind("table", table.tableId())
                    .bind("revision", table.current())
                    .update(jdbc);
        }
        Sql.of("UPDATE summary_storages SET revision = revision + :growth WHERE derived_id = :summary")
                .bind(
                        "growth",
                        tables.stream()
                                .mapToLong(table -> table.current() - requireNonNullElse(table.counted(), 0L))
                                .sum())
                .bind("summary", summary.id())
                .update(jdbc);
    }

    /** Those whose rows lack a commit of some table, or have never been counted. */
    List<Summaries.Behind> behind() {
        return Sql.of("""
                        SELECT d.name, s.storage_id, coalesce(sum(t.revision), 0)::bigint AS commits
                        FROM summary_storages s JOIN derived d ON d.id = s.derived_id
                        LEFT JOIN (counted_revisions c JOIN ({tables}) t ON t.id = c.table_id) ON c.derived_id = s.derived_id
                        GROUP BY d.name, s.storage_id
                        HAVING coalesce(bool_or(c.revision < t.revision), true)""")
                .with("tables", TableRevisions.OF_ALL)
                .on(jdbc)
                .query(Summaries.Behind.class)
                .list();
    }

    /** The condition that a snapshot sees these relations as the summary's, and filled. Citus cannot pass on a result without columns. */
    static Sql isCounted(SummaryRelations relations) {
        return Sql.of(
                        "EXISTS (SELECT 1 FROM lalian.summary_storages JOIN lalian.counted_revisions USING (derived_id) WHERE storage_id = :storage::bigint)")
                .bind("storage", relations.storageId());
    }

    /** The condition that no table has a commit which the summary has yet to count. */
    static Sql isCurrent(SummaryInStorage summary) {
        return Sql.of("""
                        NOT EXISTS (SELECT 1 FROM lalian.counted_revisions c JOIN ({tables}) t ON t.id = c.table_id
                                    WHERE c.derived_id = :summary::bigint AND c.revision < t.revision)""").with("tables", TableRevisions.OF_ALL).bind("summary", summary.id());
    }

    /** SQL for the revision of a table that the summary's rows hold. */
    static Sql countedRevision(SummaryInStorage summary, Table table) {
        return Sql.of(
                        "(SELECT revision FROM lalian.counted_revisions WHERE derived_id = :summary::bigint AND table_id = :table::bigint)")
                .bind("summary", summary.id())
                .bind("table", table.id());
    }

    /** Gives no row once the relations are no longer a summary's. */
    static Sql revision(SummaryRelations relations, long base) {
        return Sql.of(
                        "SELECT revision + :base::bigint AS revision FROM lalian.summary_storages WHERE storage_id = :storage::bigint")
                .bind("base", base)
                .bind("storage", relations.storageId());
    }

    /** As {@link #revision}, for when the tables' revisions had this sum. */
    static Sql revisionAt(SummaryRelations relations, long base, Sql ofTables) {
        return Sql.of("""
                SELECT revision + :base::bigint + {ofTables} - (SELECT coalesce(sum(c.revision), 0)::bigint FROM lalian.counted_revisions c WHERE c.derived_id = s.derived_id) AS revision
                FROM lalian.summary_storages s WHERE storage_id = :storage::bigint""").bind("base", base).with("ofTables", ofTables).bind("storage", relations.storageId());
    }

    private SummaryRelations relations(ResultSet row, int number) throws SQLException {
        return new SummaryRelations(jdbc, row.getLong("storage_id"));
    }
}
