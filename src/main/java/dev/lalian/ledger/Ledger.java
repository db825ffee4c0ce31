package dev.lalian.ledger;

import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.db.Sql;
import dev.lalian.history.Slot;
import dev.lalian.table.Partition;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.table.row.LoadMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** Every load that a table was ever sent, and which of them are active. {@link LedgerWriter} changes it. */
@Repository
public class Ledger {
    private final JdbcClient jdbc;
    private final LoadMapper mapper;

    Ledger(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.mapper = new LoadMapper(json);
    }

    public Load get(Table table, long id) {
        return first(loads(table, Sql.of("id = :id").bind("id", id)))
                .orElseThrow(() -> NOT_FOUND.refusal(
                        "Table %1$s has no load %2$d. GET /api/v1/tables/%1$s/loads lists its loads.",
                        table.name(), id));
    }

    /** Those of the ids that are the table's, in the order of their slots. */
    public List<Load> among(Table table, List<Long> ids) {
        return loads(
                table, Sql.of("id = ANY (:ids) ORDER BY date, batch, partition").bindIds("ids", ids));
    }

    public List<Load> newestFirst(Table table, LoadFilter filter, int limit) {
        LoadStatus status = filter.status();
        Sql matching = Sql.of("""
                id < :before AND status = coalesce(:status, status) AND repeat_of IS NULL
                AND date BETWEEN coalesce(:from::date, '-infinity') AND coalesce(:to::date, 'infinity')
                ORDER BY id DESC LIMIT :limit""")
                .bind("before", requireNonNullElse(filter.before(), Long.MAX_VALUE))
                .bind("status", status == null ? null : status.name())
                .bind("from", filter.from())
                .bind("to", filter.to())
                .bind("limit", limit);
        return loads(table, matching);
    }

    /** The active loads from a slot on, in their order. */
    public List<Load> activeFrom(Table table, Slot slot) {
        return active(
                table,
                Sql.of("(date, batch, partition) >= {slot} ORDER BY date, batch, partition")
                        .with("slot", row(slot)));
    }

    /** The active loads from a day on that are before a slot, in their order. */
    public List<Load> activeBetween(Table table, LocalDate from, Slot before) {
        return active(
                table,
                Sql.of("date >= :from AND (date, batch, partition) < {slot} ORDER BY date, batch, partition")
                        .bind("from", from)
                        .with("slot", row(before)));
    }

    public List<Load> activeOn(Table table, LocalDate date) {
        return active(table, Sql.of("date = :date ORDER BY batch, partition").bind("date", date));
    }

    public List<Load> heldFor(Table table, Slot slot) {
        return loads(
                table,
                Sql.of("status = 'HELD' AND (date, batch, partition) = {slot} ORDER BY id")
                        .with("slot", row(slot)));
    }

    /** The name of each load's table, by the load's id. An id that no load has is left out. */
    public Map<Long, String> tablesOf(Collection<Long> ids) {
        Map<Long, String> names = new HashMap<>();
        Sql.of("SELECT l.id, t.name FROM loads l JOIN ({tables}) t ON t.id = l.table_id WHERE l.id = ANY (:ids)")
                .with("tables", Tables.NAMES_AND_COUNTS)
                .bindIds("ids", ids)
                .on(jdbc)
                .query(row -> {
                    names.put(row.getLong(1), row.getString(2));
                });
        return names;
    }

    public Optional<Load> earliestActiveExcept(Table table, List<Load> leaving) {
        return first(active(
                table,
                Sql.of("id <> ALL (:ids) ORDER BY date, batch, partition LIMIT 1")
                        .bindIds("ids", Load.ids(leaving))));
    }

    /** The first active load after a slot among those that share keys with a partition. */
    public Optional<Load> earliestActiveAfter(Table table, Slot slot, Partition partition) {
        return first(active(
                table,
                Sql.of("{overlaps} AND (date, batch, partition) > {slot} ORDER BY date, batch, partition LIMIT 1")
                        .with("overlaps", overlaps(partition))
                        .with("slot", row(slot))));
    }

    /** The loads that hold a slot or once did, the last to arrive first. */
    public List<Load> everIn(Table table, Slot slot) {
        return loads(
                table,
                Sql.of(
                                "status IN ('ACTIVE', 'REPLACED', 'WITHDRAWN') AND (date, batch, partition) = {slot} ORDER BY id DESC")
                        .with("slot", row(slot)));
    }

    /** The last active load that is read without the {@code changedAt} which its table has. */
    public Optional<Load> newestUntimedExcept(Table table, List<Long> leaving) {
        return first(active(
                table,
                Sql.of("untimed AND id <> ALL (:ids) ORDER BY date DESC, batch DESC, partition DESC LIMIT 1")
                        .bindIds("ids", leaving)));
    }

    public Optional<Load> earliestTimedExcept(Table table, List<Long> leaving) {
        return first(active(
                table,
                Sql.of("NOT untimed AND id <> ALL (:ids) ORDER BY date, batch, partition LIMIT 1")
                        .bindIds("ids", leaving)));
    }

    public Optional<Load> newestActive(Table table) {
        return first(loads(table, Sql.of("status = 'ACTIVE' ORDER BY date DESC, batch DESC, partition DESC LIMIT 1")));
    }

    /**
     * The loads of just one partition that are active or held by a check, from the last in the order back.
     *
     * @param before the id of the load after which the list goes on, or null for the start
     */
    public List<Load> activeOrStopped(Table table, Partition partition, @Nullable Long before, int limit) {
        return loads(
                table,
                Sql.of("""
                        partition = :partition AND (status = 'ACTIVE' OR status = 'HELD' AND strpos(outcome, :stopped) > 0)
                        AND (:before::bigint IS NULL OR (date, batch, id) < (SELECT date, batch, id FROM loads WHERE id = :before AND table_id = :table))
                        ORDER BY date DESC, batch DESC, id DESC LIMIT :limit""")
                        .bind("partition", partition.sortKey())
                        .bind("stopped", "\"stoppedAt\":\"")
                        .bind("before", before)
                        .bind("table", table.id())
                        .bind("limit", limit));
    }

    public Optional<Load> newestActiveBefore(Table table, Slot slot) {
        return newestBefore(table, slot, Sql.of("true"));
    }

    /** Of those that may have keys of the slot's partition. */
    public Optional<Load> newestOverlappingBefore(Table table, Slot slot) {
        return newestBefore(table, slot, overlaps(slot.partition()));
    }

    public Optional<Load> newestFullBefore(Table table, Slot slot, Partition partition) {
        return newestBefore(
                table, slot, Sql.of("mode = 'FULL' AND partition = :partition").bind("partition", partition.sortKey()));
    }

    /**
     * The active load with rows that is nearest before a slot or, if none is, nearest from it on. Other partitions do not count.
     *
     * @param mode null for any
     */
    public Optional<Load> nearestWithRows(Table table, Slot slot, @Nullable LoadMode mode) {
        Sql withRows = Sql.of("mode = coalesce(:mode, mode) AND outcome !~ '\"rows\":0[,}]' AND {overlaps}")
                .with("overlaps", overlaps(slot.partition()))
                .bind("mode", mode == null ? null : mode.name());
        return newestBefore(table, slot, withRows)
                .or(() -> first(active(
                        table,
                        Sql.of(
                                        "{withRows} AND (date, batch, partition) >= {slot} ORDER BY date, batch, partition LIMIT 1")
                                .with("withRows", withRows)
                                .with("slot", row(slot)))));
    }

    /** The newest load that has expired: nothing up to its date can be rewound. */
    public Optional<Load> newestExpired(Table table) {
        return first(active(table, Sql.of("extract_id IS NULL ORDER BY date DESC LIMIT 1")));
    }

    /** Of any status, unless they still run. */
    public List<Load> keepingExtracts(Table table) {
        return loads(table, Sql.of("extract_id IS NOT NULL AND status <> 'RUNNING'"));
    }

    /** The table's loads whose extracts are kept and that waive a rule of reading. */
    public List<Load> waivingRules(Table table) {
        return keepingExtracts(table).stream()
                .filter(load -> !load.reading().waived().isEmpty())
                .toList();
    }

    /** Whether any load of the table is active, or could be made so again. */
    public boolean holdsAny(Table table) {
        return !loads(table, Sql.of("(status = 'ACTIVE' OR status <> 'RUNNING' AND extract_id IS NOT NULL) LIMIT 1"))
                .isEmpty();
    }

    /** Of the table's waiting loads up to an id, the one that was accepted first. */
    public Optional<Load> nextWaiting(Table table, long lastId) {
        return first(loads(
                table,
                Sql.of("status = 'RUNNING' AND id <= :last ORDER BY id LIMIT 1").bind("last", lastId)));
    }

    /** The loads that still have their extracts, are dated before a day, and had arrived by a time. A held load waits for good. */
    public List<Load> keptBefore(Table table, LocalDate date, Instant arrivedBy) {
        return loads(
                table,
                Sql.of(
                                "date < :date AND received_at <= :arrivedBy AND extract_id IS NOT NULL AND status NOT IN ('RUNNING', 'HELD')")
                        .bind("date", date)
                        .bind("arrivedBy", arrivedBy.atOffset(ZoneOffset.UTC)));
    }

    public List<Load> withExtracts(Table table, List<Long> extractIds) {
        return loads(
                table, Sql.of("extract_id = ANY (:ids) ORDER BY extract_id").bindIds("ids", extractIds));
    }

    public List<Load> ignoringFields(Table table) {
        return loads(table, Sql.of("outcome NOT LIKE '%\"ignoredFields\":[]%'"));
    }

    public List<Load> withExamples(Table table) {
        return loads(table, Sql.of("strpos(outcome, :examples) > 0").bind("examples", "\"examples\":[{"));
    }

    public List<Load> refused(Table table) {
        return loads(table, Sql.of("status = 'REFUSED'"));
    }

    /** The load, locked, unless it has ended or was cancelled. */
    public Optional<Load> lockIfRunning(Table table, long id) {
        return first(loads(
                table,
                Sql.of("id = :id AND status = 'RUNNING' FOR NO KEY UPDATE").bind("id", id)));
    }

    /** The nearest date before a day that has a load of any status. */
    public Optional<LocalDate> dateBefore(Table table, LocalDate day) {
        return dateOf(
                loads(table, Sql.of("date < :day ORDER BY date DESC LIMIT 1").bind("day", day)));
    }

    public Optional<LocalDate> dateAfter(Table table, LocalDate day) {
        return dateOf(loads(table, Sql.of("date > :day ORDER BY date LIMIT 1").bind("day", day)));
    }

    /** The dates of the active loads of each partition that has any, all in order. The whole table counts as one. */
    public Map<Partition, List<LocalDate>> activeDatesByPartition(Table table) {
        Map<Partition, List<LocalDate>> dates = new LinkedHashMap<>();
        Sql.of("""
                SELECT l.*, p.days
                FROM (SELECT max(id) AS id, array_agg(DISTINCT date - DATE '1970-01-01') AS days
                      FROM loads WHERE table_id = :table AND status = 'ACTIVE' GROUP BY partition) p
                JOIN loads l USING (id) ORDER BY l.partition""").bind("table", table.id()).on(jdbc).query(row -> {
            dates.put(
                    mapper.mapRow(row, 0).slot().partition().namedAsIn(table.schema()),
                    Stream.of((Integer[]) row.getArray("days").getArray())
                            .sorted()
                            .map(LocalDate::ofEpochDay)
                            .toList());
        });
        return dates;
    }

    /** For each partition, one load that is active or could be made so. */
    public List<Load> oneOfEachPartition(Table table) {
        return loads(table, Sql.of("""
                id IN (SELECT max(id) FROM loads
                       WHERE table_id = :table AND partition <> '' AND (status = 'ACTIVE' OR extract_id IS NOT NULL) GROUP BY partition)
                ORDER BY partition""").bind("table", table.id()));
    }

    /** The loads of earlier dates that were rolled back, as far as a slot covers them and no active load before it has followed them. */
    public List<Load> rolledBackBefore(Table table, Slot slot) {
        return loads(
                table,
                Sql.of("""
                        rolled_back AND date < :date AND {overlaps} AND NOT EXISTS (
                            SELECT FROM loads since
                            WHERE table_id = :table AND status = 'ACTIVE' AND date >= loads.date AND (date, batch, partition) < {slot}
                              AND {overlaps} AND (partition = loads.partition OR '' IN (partition, loads.partition)))
                        ORDER BY date""")
                        .bind("table", table.id())
                        .bind("date", slot.date())
                        .with("slot", row(slot))
                        .with("overlaps", overlaps(slot.partition())));
    }

    /** Holds for the loads of a partition and those of the whole table, which in turn overlaps with all. */
    static Sql overlaps(Partition partition) {
        return partition.isWhole()
                ? Sql.of("true")
                : Sql.of("partition IN ('', :partition)").bind("partition", partition.sortKey());
    }

    private Optional<Load> newestBefore(Table table, Slot slot, Sql condition) {
        return first(active(
                table,
                Sql.of(
                                "{condition} AND (date, batch, partition) < {slot} ORDER BY date DESC, batch DESC, partition DESC LIMIT 1")
                        .with("condition", condition)
                        .with("slot", row(slot))));
    }

    private List<Load> active(Table table, Sql conditionAndOrder) {
        return loads(table, Sql.of("status = 'ACTIVE' AND {rest}").with("rest", conditionAndOrder));
    }

    private List<Load> loads(Table table, Sql conditionAndOrder) {
        return Sql.of("SELECT * FROM loads WHERE table_id = :table AND {rest}")
                .bind("table", table.id())
                .with("rest", conditionAndOrder)
                .on(jdbc)
                .query(mapper)
                .list();
    }

    private static Sql row(Slot slot) {
        return Sql.of("(:date, :batch, :partition)")
                .bind("date", slot.date())
                .bind("batch", slot.batch())
                .bind("partition", slot.partition().sortKey());
    }

    private static Optional<Load> first(List<Load> loads) {
        return loads.stream().findFirst();
    }

    private static Optional<LocalDate> dateOf(List<Load> loads) {
        return first(loads).map(load -> load.slot().date());
    }
}
