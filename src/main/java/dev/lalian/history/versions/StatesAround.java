package dev.lalian.history.versions;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.PartitionSql;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.storage.UndoRecords;
import dev.lalian.history.trace.KeyComparison;
import dev.lalian.table.Column;
import dev.lalian.table.Partition;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Keys' rows before something, each beside its row afterwards: the {@linkplain UndoRecords undo record} of the next load that changed the key,
 * or else its current row.
 *
 * @param before a query with one row for each key
 * @param following the tags of the loads that are applied afterwards
 * @param changedSince a query of the rows before, for all keys whose current rows may differ from those
 */
record StatesAround(
        TableSql sql,
        Partition partition,
        Sql before,
        List<Long> following,
        Sql changedSince,
        long mostChanged,
        OptionalLong knownLiveKeys)
        implements KeyComparison {

    @Override
    public Sql keys(Sql outputs) {
        Sql stays = Sql.of("a._live AND {covered} AS _stays, {outputs}")
                .with("covered", covered("b", null))
                .with("outputs", outputs);
        return Sql.of("SELECT * FROM ({pairs}) p WHERE _stays")
                .with("pairs", pairs(stays))
                .using(sql);
    }

    /** As {@link #keys}, for all keys, live or not. */
    Sql pairs(Sql outputs) {
        Sql pair = Sql.of(
                        "SELECT {key(a)}, {outputs}, {turn} AS _turn FROM ({before}) b JOIN {after} a ON {same key(a, b)} WHERE {which}")
                .with("outputs", outputs)
                .with("before", before);
        Sql withCurrent = pair.with("turn", "NULL::int")
                .with("after", Sql.of("{current}"))
                .with("which", "true");
        if (following.isEmpty()) {
            return withCurrent;
        }
        // A union cannot be probed by key, so each relation is joined by itself. The + 0 hides the indexes on the tags.
        Sql withRecords =
                pair.with("turn", Sql.of("array_position(:tags, a._ended_by)").bindIds("tags", following));
        Sql isRecord = Sql.of("a._ended_by + 0 = ANY (:tags) AND a._left_live IS NOT NULL")
                .bindIds("tags", following);
        return Sql.of(
                        "SELECT DISTINCT ON ({key}) * FROM ({withCurrent} UNION ALL {withClosed} UNION ALL {withJournal}) p ORDER BY {key}, _turn")
                .with("withCurrent", withCurrent)
                .with(
                        "withClosed",
                        withRecords.with("after", Sql.of("{closed}")).with("which", isRecord))
                .with(
                        "withJournal",
                        withRecords
                                .with("after", Sql.of("{journal}"))
                                .with(
                                        "which",
                                        Sql.of("{isRecord} AND a._by + 0 IS NOT NULL")
                                                .with("isRecord", isRecord)));
    }

    @Override
    public long countLiveKeys(@Nullable Column withValue, long enough) {
        if (withValue == null && knownLiveKeys.isPresent()) {
            return knownLiveKeys.getAsLong();
        }
        long lostSince = sql.number(Sql.of("""
                SELECT count(*) FILTER (WHERE {was}) - count(*) FILTER (WHERE {is})
                FROM ({changedSince}) b JOIN {current} a ON {same key(a, b)}""")
                .with("was", covered("b", withValue))
                .with("is", covered("a", withValue))
                .with("changedSince", changedSince));
        return lostSince
                + sql.number(Sql.of("SELECT count(*) FROM (SELECT 1 FROM {current} a WHERE {is} LIMIT :most) a")
                        .with("is", covered("a", withValue))
                        .bind("most", Math.max(0, enough - lostSince)));
    }

    private Sql covered(String alias, @Nullable Column withValue) {
        return Sql.all(List.of(
                Sql.verbatim(alias + "._live"),
                PartitionSql.holds(partition, alias),
                Sql.verbatim(
                        withValue == null ? "true" : alias + "." + StorageLayout.value(withValue) + " IS NOT NULL")));
    }
}
