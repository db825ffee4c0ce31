package dev.lalian.table;

import dev.lalian.db.Sql;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * How the database holds the relations of tables: on one server, or in shards on several. Shards share no snapshot and
 * commit one after another, so there readers and commits have to wait for each other. The defaults are for one server,
 * where nothing has to be done.
 */
public interface Topology {
    Topology ONE_SERVER = new Topology() {};

    /** For the few classes that make a reader, whose statements shards need in another form. */
    default <T> T choose(Supplier<T> onOneServer, Supplier<T> inShards) {
        return onOneServer.get();
    }

    /** Comes before a transaction's first use of tables whose relations it goes on to make, alter or drop. */
    default void beginDefinitionChange() {}

    /** Spreads a new relation by the table's key, onto the same shards as {@code first}, which may be the relation itself. */
    default void distribute(String relation, String first, TableSchema schema, Function<Column, String> storedName) {}

    /** Makes the transaction's {@code SET LOCAL} reach every server. */
    default void shareLocalSettings() {}

    /** Whether a relation is known to be smaller than so many bytes. */
    default boolean isSmall(JdbcClient jdbc, String relation, long bytes) {
        return Sql.of("SELECT pg_relation_size(:relation::regclass) < :bytes")
                .bind("relation", relation)
                .bind("bytes", bytes)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** The keywords for a {@code WITH} query that is read several times. */
    default String materialized() {
        return "MATERIALIZED";
    }

    /** SQL for the {@code tid} by which a later statement can find an alias's row again, or for a null. */
    default String rowAddress(String alias) {
        return alias + ".ctid";
    }

    /** Until the transaction ends, every shard shows the same revision. The transaction must not have changed them. */
    default void holdStill(List<Table> tables) {}

    /** As {@link #holdStill}, in a transaction that may have changed the tables, and so cannot trust their revisions. */
    default void holdStillInChange(List<Table> tables) {}

    /** As {@link #holdStill}, but until {@link #release}, which must follow whatever becomes of the transaction. */
    default void holdStillUntilReleased(List<Table> tables) {}

    default void release(List<Table> tables) {}

    /** Keeps every table and summary from changing until the transaction ends, if a snapshot would not. */
    default void holdEverythingStill(Runnable lockOutWriters) {}

    /** Waits for the tables' readers, and keeps new ones out until the shards have been told to commit. */
    default void shutOutReaders(List<Table> tables) {}

    /** Before a commit: the next reader asks the shards, since even a commit that fails can leave parts of itself there. */
    default void forgetConfirmedRevisions(List<Table> tables) {}

    /** Returns when every shard has the tables' committed revisions. */
    default void confirmRevisions(List<Table> tables) {}

    /** Returns when every shard has all that was committed. */
    default void awaitCommits() {}

    /** Whether a view on another view still reads the same column after that is renamed. */
    default boolean viewsFollowRenamedColumns() {
        return true;
    }

    /** Whether a SQL view, if it exists, can be replaced in place by one that reads the catalog. */
    default boolean viewCanReadCatalog(String view) {
        return true;
    }
}
