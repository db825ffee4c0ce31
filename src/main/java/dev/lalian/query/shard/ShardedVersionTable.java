package dev.lalian.query.shard;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import dev.lalian.query.source.VersionTable;
import dev.lalian.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A table's versions in shards, without a union wherever they may be joined: Citus can take a join to a union for one on
 * the distribution column, and then silently loses rows.
 */
public final class ShardedVersionTable extends VersionTable implements ShardedVersions {
    private static final Sql ALL_VERSIONS = Sql.of("""
            SELECT {keyValues(k)}, {ownValues(c else k)}, coalesce(c.end_date, {openEnd}) AS end_date
            FROM {current} k CROSS JOIN (VALUES (true), (false)) kinds (is_open)
            LEFT JOIN {closed} c ON NOT is_open AND {sameLocator(c)}
            WHERE is_open AND k._live OR c.end_date IS NOT NULL""");

    /** The relations of the past are joins, which a worker cannot be asked to probe. */
    private final boolean probes;

    public ShardedVersionTable(Table table, @Nullable PastState past, boolean withLoadIds) {
        super(table, past, withLoadIds);
        this.probes = past == null;
    }

    @Override
    protected VersionTable variant(Table seen, @Nullable PastState then, boolean loadIds) {
        return new ShardedVersionTable(seen, then, loadIds);
    }

    @Override
    public Sql between(Sql from, Sql to, Reach reach) {
        return reach == Reach.FEW_KEYS && probes
                ? super.between(from, to, reach)
                : complete(VersionSource.overlapping(ALL_VERSIONS, from, to), reach);
    }

    @Override
    public Sql on(Sql day, Reach reach) {
        return probes ? super.on(day, reach) : between(day, day, reach);
    }

    @Override
    public Sql versionOfOuterKey(Sql day) {
        return probes ? super.versionOfOuterKey(day) : joinedVersionOfOuterKey(day);
    }

    @Override
    public Sql sqlViewRows() {
        return complete(ALL_VERSIONS, Reach.EVERYTHING);
    }
}
