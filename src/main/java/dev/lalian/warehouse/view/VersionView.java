package dev.lalian.warehouse.view;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.query.Lookup;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.KeyChanges;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import dev.lalian.warehouse.Derived;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A view from a table with versions. */
sealed class VersionView extends ViewSource implements VersionSource permits ShardedVersionView {

    private final VersionSource first;
    private final String versionId;
    private final AllTimelines allTimelines;
    private final DayRows dayRows;

    /** Every key that the first table has had, at the bottom of all layers, as the relation {@code r}. */
    private final Sql keys;

    private final Sql versionsKeyByKey;

    VersionView(Derived derived, VersionSource first, ResolvedView view) {
        super(derived, view, Field.START_DATE, Field.END_DATE);
        Sql timeline = new KeyTimeline(first, view).versions();

        this.versionId = VersionId.ofVersion(Field.stored(view.key()));
        this.allTimelines = new AllTimelines(first, view);
        this.dayRows = new DayRows(first, view, timeline);
        this.first = first;
        this.keys = asOwnKeys(
                view,
                first instanceof VersionView inner
                        ? Sql.of("SELECT r.* FROM {keys}").with("keys", inner.keys)
                        : first.keysChangedAfter(Sql.of("DATE '-infinity'")));
        // The key comes from the outer row, so that a condition or an order on it uses the first table's index.
        this.versionsKeyByKey = VersionSource.withIds(
                Sql.of("SELECT r.*, h.* FROM {keys} CROSS JOIN LATERAL ({timeline}) h")
                        .with("keys", keys)
                        .with("timeline", timeline),
                versionId);
    }

    private static Sql asOwnKeys(ResolvedView view, Sql keysOfFirst) {
        return Sql.of("({keys}) r ({names})")
                .with("keys", keysOfFirst)
                .with("names", Sql.list(view.key(), Field::sqlName));
    }

    @Override
    public QueryPlan plan(Question question, Selection selection, Reach reach) {
        requireRows();
        return VersionSource.super.plan(question, selection, reach);
    }

    @Override
    public QueryPlan planLookups(List<@Nullable Lookup> lookups, List<String> select) {
        requireRows();
        return VersionSource.super.planLookups(lookups, select);
    }

    @Override
    public VersionSource knownAt(Function<Table, PastState> past) {
        return (VersionSource) super.knownAt(past);
    }

    @Override
    public List<Field> hidden() {
        return List.of(Field.VERSION_ID);
    }

    @Override
    public List<Field> tracked() {
        return view().outsideKey();
    }

    @Override
    public List<Field> untracked() {
        return view().untracked();
    }

    @Override
    public Sql current(Reach reach) {
        return VersionSource.withIds(dayRows.on(DaySql.OPEN_END, reach), versionId);
    }

    @Override
    public Sql on(Sql day, Reach reach) {
        return reach == Reach.FEW_KEYS
                ? between(day, day, reach)
                : VersionSource.withIds(dayRows.on(day, reach), versionId);
    }

    @Override
    public Sql between(Sql from, Sql to, Reach reach) {
        return VersionSource.overlapping(versions(reach), from, to);
    }

    @Override
    public Sql keysChangedAfter(Sql day) {
        if (view().joinsThroughTime().isEmpty()) {
            return Sql.of("SELECT r.* FROM {keys}").with("keys", asOwnKeys(view(), first.keysChangedAfter(day)));
        }
        return Sql.of("SELECT r.* FROM {keys} WHERE NOT {unchanged}")
                .with("keys", keys)
                .with("unchanged", dayRows.unchangedAfter(day));
    }

    @Override
    public Optional<Sql> keysReachedBy(KeyChanges changes, boolean everyVersion) {
        return new ReachedKeys(view(), changes, everyVersion).ofView();
    }

    @Override
    public Sql sqlViewRows() {
        return versions(Reach.FEW_KEYS);
    }

    /** Every version of every key. */
    Sql versions(Reach reach) {
        return reach == Reach.FEW_KEYS ? versionsKeyByKey : VersionSource.withIds(allTimelines.versions(), versionId);
    }
}
