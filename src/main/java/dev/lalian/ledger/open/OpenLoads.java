package dev.lalian.ledger.open;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds the loads that run or are held, and refusals that still matter. One no longer does once its slot, or its date in full, has a load and the table has gone on. */
@Repository
public class OpenLoads {
    private final JdbcClient jdbc;

    OpenLoads(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Gives its id. */
    public Optional<Long> newestRefusal(Table table) {
        Sql newestActive = Sql.of("(SELECT max(id) FROM loads WHERE table_id = :table AND status = 'ACTIVE')")
                .bind("table", table.id());
        return Sql.of("SELECT id FROM loads WHERE table_id = :table AND {openRefusal}")
                .bind("table", table.id())
                .with("openRefusal", isNewestRefusal(newestActive))
                .on(jdbc)
                .query(Long.class)
                .optional();
    }

    private static Sql isNewestRefusal(Sql newestActiveId) {
        return Sql.of("""
                status = 'REFUSED' AND repeat_of IS NULL AND NOT EXISTS (
                  SELECT FROM loads since
                  WHERE since.table_id = loads.table_id AND since.date = loads.date AND since.status IN ('ACTIVE', 'HELD')
                    AND (since.batch = loads.batch OR since.mode = 'FULL')
                    AND (since.partition = loads.partition OR '' IN (since.partition, loads.partition))
                    AND (since.id > loads.id OR loads.id < {newestActive}))
                ORDER BY id DESC LIMIT 1""").with("newestActive", newestActiveId);
    }

    /** The ids of the loads that run or are held, and of each table's newest open refusal, newest first. It reads the ledger once. */
    public List<Long> idsIn(List<Table> tables, long before, int limit) {
        return Sql.of("""
                SELECT id FROM (SELECT max(id) FILTER (WHERE status = 'ACTIVE') AS newest_active,
                                       array_agg(id) FILTER (WHERE status IN ('RUNNING', 'HELD')) AS waiting,
                                       array_agg(id) FILTER (WHERE status = 'REFUSED') AS refused
                                FROM loads WHERE table_id = ANY (:tables) GROUP BY table_id) t,
                  unnest(waiting || ARRAY(SELECT id FROM loads WHERE id = ANY (t.refused) AND {openRefusal})) id
                WHERE id < :before ORDER BY id DESC LIMIT :limit""")
                .bindIds("tables", tables.stream().map(Table::id).toList())
                .with("openRefusal", isNewestRefusal(Sql.of("t.newest_active")))
                .bind("before", before)
                .bind("limit", limit)
                .on(jdbc)
                .query((row, number) -> row.getLong(1))
                .list();
    }
}
