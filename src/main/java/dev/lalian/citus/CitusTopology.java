package dev.lalian.citus;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableRevisions;
import dev.lalian.table.TableSchema;
import dev.lalian.table.Tables;
import dev.lalian.table.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * All of a table's relations are distributed on one column, so each key is merged on its own worker.
 *
 * <p>A commit is made to look atomic by an advisory lock for each table, which readers share while they read, and a
 * writer takes alone just before it commits.
 */
final class CitusTopology implements Topology {
    private final JdbcClient jdbc;
    private final CitusWorkers workers;
    private final TableRevisions revisions;
    /** For each table's id, a revision that every shard is known to have. */
    private final Map<Long, Long> confirmed = new ConcurrentHashMap<>();

    CitusTopology(JdbcClient jdbc, CitusWorkers workers, TableRevisions revisions) {
        this.jdbc = jdbc;
        this.workers = workers;
        this.revisions = revisions;
    }

    @Override
    public <T> T choose(Supplier<T> onOneServer, Supplier<T> inShards) {
        return inShards.get();
    }

    /** Citus can change dependent objects in one transaction only over a single connection to each worker. */
    @Override
    public void beginDefinitionChange() {
        Sql.of("SET LOCAL citus.multi_shard_modify_mode = 'sequential'").update(jdbc);
    }

    @Override
    public void distribute(String relation, String first, TableSchema schema, Function<Column, String> storedName) {
        Sql.of("SELECT create_distributed_table(:relation::regclass, :column, colocate_with => :beside)")
                .bind("relation", relation)
                .bind("column", distributionColumn(schema.key()).map(storedName).orElse("_position"))
                .bind("beside", relation.equals(first) ? "none" : first)
                .runOn(jdbc);
    }

    /** A day or a flag would put a whole load on few shards, so a key column of another type goes first. */
    private static Optional<Column> distributionColumn(List<Column> key) {
        return key.stream()
                .filter(column ->
                        column.type() != ColumnType.BOOLEAN && !column.type().isTime())
                .findFirst()
                .or(() -> key.stream().findFirst());
    }

    @Override
    public void shareLocalSettings() {
        Sql.of("SET LOCAL citus.propagate_set_commands = 'local'").update(jdbc);
    }

    /** The coordinator's own copy of a relation is empty, whatever the shards hold. */
    @Override
    public boolean isSmall(JdbcClient unused, String relation, long bytes) {
        return false;
    }

    /** Citus would gather a materialized set on the coordinator. */
    @Override
    public String materialized() {
        return "NOT MATERIALIZED";
    }

    @Override
    public String rowAddress(String alias) {
        return "NULL::tid";
    }

    @Override
    public void holdStill(List<Table> tables) {
        lock("pg_advisory_xact_lock_shared", tables);
        confirmRevisions(tables);
    }

    @Override
    public void holdStillInChange(List<Table> tables) {
        lock("pg_advisory_xact_lock_shared", tables);
        workers.awaitCommits();
    }

    @Override
    public void holdStillUntilReleased(List<Table> tables) {
        lock("pg_advisory_lock_shared", tables);
        confirmRevisions(tables);
    }

    @Override
    public void release(List<Table> tables) {
        lock("pg_advisory_unlock_shared", tables);
    }

    @Override
    public void holdEverythingStill(Runnable lockOutWriters) {
        lockOutWriters.run();
        workers.awaitCommits();
    }

    @Override
    public void shutOutReaders(List<Table> tables) {
        lock("pg_advisory_xact_lock", tables);
    }

    @Override
    public void forgetConfirmedRevisions(List<Table> tables) {
        tables.forEach(table -> confirmed.remove(table.id()));
    }

    @Override
    public void confirmRevisions(List<Table> tables) {
        Map<Long, Long> committed = revisions.of(tables);
        if (committed.size() < ids(tables).size() || !confirmed.entrySet().containsAll(committed.entrySet())) {
            workers.awaitCommits();
            confirmed.putAll(committed);
        }
    }

    @Override
    public void awaitCommits() {
        workers.awaitCommits();
    }

    private void lock(String function, List<Table> tables) {
        Sql.of("SELECT {function}({lockClass}, id::int) FROM unnest(:ids) id")
                .with("lockClass", Tables.LOCK_CLASS)
                .with("function", function)
                .bindIds("ids", ids(tables))
                .runOn(jdbc);
    }

    /** In the order of locking. */
    private static List<Long> ids(List<Table> tables) {
        return tables.stream().map(Table::id).distinct().sorted().toList();
    }

    /** Citus sends its shards the name that the column had, which may be another's now. */
    @Override
    public boolean viewsFollowRenamedColumns() {
        return false;
    }

    /** Not once Citus has copied it to the workers, which have no catalog. */
    @Override
    public boolean viewCanReadCatalog(String view) {
        return Sql.of(
                        "SELECT NOT EXISTS (SELECT FROM pg_dist_object WHERE classid = 'pg_class'::regclass AND objid = to_regclass(:view))")
                .bind("view", view)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }
}
