package dev.lalian.query.feed;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.TouchedKeys;
import dev.lalian.query.source.VersionSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The versions that differ. Only the keys that the commits have touched are compared, and only from their first day on. */
final class VersionDifferences implements StateDifferences {
    /** Comparing a key by probes costs about as much as comparing this many versions by a scan. */
    private static final int VERSIONS_SCANNED_FOR_A_KEY = 10;

    private final FeedRange range;
    private final VersionSource today;
    private final VersionSource after;

    VersionDifferences(VersionSource today, FeedRange range) {
        this.range = range;
        this.today = today;
        this.after = today.knownAt(table -> range.until());
    }

    @Override
    public Source after() {
        return after;
    }

    @Override
    public List<Field> identity() {
        return Field.concat(after.key(), Field.START_DATE);
    }

    @Override
    public List<Field> owner() {
        return after.key();
    }

    @Override
    public List<Field> order() {
        return identity();
    }

    @Override
    public int indexedFields() {
        return after.key().size();
    }

    /** An erased key stays out, unless it was forgotten to let the table's zone change. */
    @Override
    public boolean reusesIds() {
        PastState since = range.since();
        return since != null
                && !since.schema().zone().equals(range.until().schema().zone());
    }

    @Override
    public Sql rows(List<Filter> filters, @Nullable Long limit) {
        boolean few = (limit != null && limit <= Selection.MAX_PAGE + 1) || namesKey(filters);
        PastState since = range.before().orElse(null);
        if (since == null) {
            return StateDifferences.allNew(
                    after.between(DaySql.FIRST_DAY, DaySql.OPEN_END, few ? Reach.FEW_KEYS : Reach.EVERYTHING), filters);
        }
        VersionSource before = today.knownAt(table -> since);
        LocalDate firstDay = range.span().firstDay();
        if (firstDay == null) {
            return Sql.of("{none} AND false")
                    .with("none", StateDifferences.allNew(after.current(Reach.FEW_KEYS), filters));
        }
        // A version that was closed for that day ends on the day before.
        Sql from = DaySql.of(firstDay.isAfter(Source.FIRST_DAY) ? firstDay.minusDays(1) : firstDay);
        String id = VersionId.ofVersion(Field.stored(after.key()));
        Sql meetsFilters = Filter.sql(filters, "v");
        boolean anyKey = range.span().footprint().writtenBy() == null;
        boolean manyKeys = anyKey || range.span().keys() > range.until().versions() / VERSIONS_SCANNED_FOR_A_KEY;
        // Shards cannot compare key by key.
        if (range.table().topology().choose(() -> !few && manyKeys, () -> true)) {
            return compared(
                    before.between(from, DaySql.OPEN_END, Reach.EVERYTHING),
                    after.between(from, DaySql.OPEN_END, Reach.EVERYTHING),
                    meetsFilters,
                    id);
        }
        Sql ofOuterKey = Sql.all(List.of(Sql.verbatim(Field.equalIn(after.key(), "v", "q")), meetsFilters));
        List<Field> others = Stream.concat(after.shown().stream(), after.hidden().stream())
                .filter(field -> !after.key().contains(field))
                .toList();
        // The key comes from the outer row, so that a condition or an order on it reaches the list of keys, unless it
        // may be spelled otherwise there.
        return Sql.of(
                        "SELECT {key}, {others}, d._change FROM (SELECT * FROM ({keys}) v WHERE {keyMeetsFilters}) q CROSS JOIN LATERAL ({ofKey}) d")
                .with("key", Field.listIn(after.key(), range.table().schema().keyHasSpellings() ? "d" : "q"))
                .with("others", Field.listIn(others, "d"))
                .with("keys", keys(since, limit, namesKey(filters)))
                .with(
                        "keyMeetsFilters",
                        Filter.sql(
                                filters.stream()
                                        .filter(filter -> after.key().contains(filter.field()))
                                        .toList(),
                                "v"))
                .with(
                        "ofKey",
                        compared(
                                before.between(from, DaySql.OPEN_END, Reach.FEW_KEYS),
                                after.between(from, DaySql.OPEN_END, Reach.FEW_KEYS),
                                ofOuterKey,
                                id));
    }

    /** At least the keys that differ. Each page sorts them all or, where that costs more, walks every key until it is full. */
    private Sql keys(PastState since, @Nullable Long limit, boolean named) {
        List<Long> writtenBy = range.span().footprint().writtenBy();
        double touched = (double) range.span().keys();
        Sql keys;
        if (writtenBy == null) {
            keys = Sql.of("SELECT {key} FROM {current}");
        } else if (named
                || (limit != null
                        && touched * touched > (double) limit * range.table().liveKeys())) {
            keys = Sql.of("SELECT {key} FROM {current} WHERE _written_in + 0 > :since")
                    .bind("since", since.revision());
        } else {
            keys = new TouchedKeys(range.table(), since, range.until().revision(), range.span()).keys();
        }
        StorageLayout layout = new StorageLayout(range.table());
        return keys.using(Map.of("key", Sql.list(after.key(), Field::sqlName), "current", layout.current())::get);
    }

    private boolean namesKey(List<Filter> filters) {
        return after.key().stream().allMatch(field -> filters.stream().anyMatch(filter -> filter.fixes(field)));
    }
}
