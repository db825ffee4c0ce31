package dev.lalian.ledger;

import dev.lalian.db.Sql;
import dev.lalian.table.Tables;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each table's state, read from the catalog at every scrape, so that all instances say the same. */
@Component
class TableGauges {
    /**
     * An accepted load is refused {@code millis} after it was received. Only the newest refusals are read, so that a
     * job that fails every minute does not slow the scrape.
     */
    private static final Sql LAST_REFUSALS = Sql.of("""
            SELECT t.name, substring(outcome FROM '"code":"([A-Z_]+)"') AS code,
                   max(extract(epoch FROM received_at) + substring(outcome FROM '"millis":([0-9]+)')::bigint / 1000.0) AS seconds
            FROM ({tables}) t, LATERAL (
                SELECT received_at, outcome FROM loads
                WHERE table_id = t.id AND status = 'REFUSED' AND repeat_of IS NULL
                ORDER BY id DESC LIMIT 20) newest
            WHERE outcome LIKE '%"code":"%'
            GROUP BY 1, 2""").with("tables", Tables.NAMES_AND_COUNTS);

    private final JdbcClient jdbc;
    private final PrometheusRegistry registry;

    TableGauges(JdbcClient jdbc, PrometheusRegistry registry) {
        this.jdbc = jdbc;
        this.registry = registry;
        gauge(
                "days_since_last_load",
                "From the newest active load's business date to today (UTC).",
                "(SELECT (now() AT TIME ZONE 'UTC')::date - max(date) FROM loads WHERE table_id = t.id AND status = 'ACTIVE')");
        gauge(
                "missing_days",
                "Days between the first and the newest that have no active load, or that a partition lacks.",
                """
                (WITH active AS (SELECT date, partition FROM loads WHERE table_id = t.id AND status = 'ACTIVE'),
                      spans AS (SELECT min(date) AS first, max(date) AS last FROM active WHERE partition <> '' GROUP BY partition)
                 SELECT max(date) - min(date) + 1 - count(*) FILTER (
                     WHERE whole OR partitions = (SELECT count(*) FROM spans WHERE date BETWEEN first AND last))
                 FROM (SELECT date, bool_or(partition = '') AS whole, count(DISTINCT partition) AS partitions FROM active GROUP BY date) d)""");
        gauge(
                "stalest_partition_days",
                "From the newest active load's business date of the partition that is furthest behind, to the table's.",
                """
                (SELECT max(date) - greatest(min(date) FILTER (WHERE partition <> ''), max(date) FILTER (WHERE partition = ''))
                 FROM (SELECT partition, max(date) AS date FROM loads WHERE table_id = t.id AND status = 'ACTIVE' GROUP BY partition) p
                 HAVING bool_or(partition <> ''))""");
        gauge(
                "waiting_loads",
                "Asynchronous loads that are not yet applied.",
                "(SELECT count(*) FROM loads WHERE table_id = t.id AND status = 'RUNNING')");
        gauge(
                "stopped_loads",
                "Loads that are held because they failed a check.",
                "(SELECT count(*) FROM loads WHERE table_id = t.id AND status = 'HELD' AND outcome LIKE '%\"stoppedAt\":%')");
        gauge("live_keys", "Keys with an open version.", "live_keys");
        gauge("versions", "Versions, open and closed.", "versions");
        GaugeWithCallback.builder()
                .name("lalian_table_last_refusal_timestamp_seconds")
                .help("When a load was last refused with this code.")
                .labelNames("table", "code")
                .callback(gauge -> LAST_REFUSALS.on(jdbc).query((RowCallbackHandler)
                        row -> gauge.call(row.getDouble("seconds"), row.getString("name"), row.getString("code"))))
                .register(registry);
    }

    private void gauge(String name, String help, String value) {
        Sql query = Sql.of(
                        "SELECT * FROM (SELECT name, {value} AS value FROM ({tables}) t OFFSET 0) t WHERE value IS NOT NULL")
                .with("value", value)
                .with("tables", Tables.NAMES_AND_COUNTS);
        GaugeWithCallback.builder()
                .name("lalian_table_" + name)
                .help(help)
                .labelNames("table")
                .callback(gauge -> query.on(jdbc)
                        .query((RowCallbackHandler) row -> gauge.call(row.getDouble(2), row.getString(1))))
                .register(registry);
    }
}
