package dev.lalian.query.source;

import dev.lalian.commit.LoadTags;
import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a table. In its SQL, {@code k} is a key's current row and {@code c} a closed version.
 *
 * <p>For few keys it walks the current rows and probes for each one's versions. A union of the two relations would read
 * all of one whenever that one has nothing for the days asked.
 */
public class VersionTable extends AbstractSource implements VersionSource {
    private static final Sql OPEN_VERSIONS =
            Sql.of("SELECT {keyValues(k)}, {ownValues(k)}, {openEnd} AS end_date FROM {current} k WHERE k._live");

    private final Table table;
    private final @Nullable PastState past;
    private final boolean withLoadIds;
    private final TableFields fields;
    private final Sql.Vocabulary forFewKeys;
    private final Sql.Vocabulary forEverything;
    private final String versionId;

    /**
     * A table as it is, or as it was.
     *
     * @param withLoadIds whether {@code _load_id} is the id of a load, and not the tag that is stored
     */
    protected VersionTable(Table table, @Nullable PastState past, boolean withLoadIds) {
        this(table, past, withLoadIds, TableFields.of(table.schema(), past == null ? table.schema() : past.schema()));
    }

    private VersionTable(Table table, @Nullable PastState past, boolean withLoadIds, TableFields fields) {
        super(table, past, fields.key(), fields.shown());
        Sql.Vocabulary today = fields.vocabulary(new StorageLayout(table));
        this.table = table;
        this.past = past;
        this.withLoadIds = withLoadIds;
        this.fields = fields;
        this.forFewKeys = past == null ? today : new PastRelations(table, past).insteadOfToday(today, Reach.FEW_KEYS);
        this.forEverything =
                past == null ? today : new PastRelations(table, past).insteadOfToday(today, Reach.EVERYTHING);
        this.versionId = VersionId.ofVersion(Field.stored(fields.key()));
    }

    protected VersionTable variant(Table seen, @Nullable PastState then, boolean loadIds) {
        return new VersionTable(seen, then, loadIds);
    }

    @Override
    protected Source withoutMasks() {
        return variant(table.withoutMasks(), past, withLoadIds);
    }

    @Override
    public VersionSource knownAt(Function<Table, PastState> then) {
        return variant(table, then.apply(table), withLoadIds);
    }

    @Override
    public Source naming(List<String> select, List<String> filters) {
        boolean named = Stream.concat(select.stream(), filters.stream())
                .anyMatch(text -> text.strip().startsWith(Field.LOAD_ID.name()));
        return named ? variant(table, past, true) : this;
    }

    @Override
    public List<Field> hidden() {
        return List.of(Field.LOAD_ID, Field.VERSION_ID);
    }

    @Override
    public List<Field> tracked() {
        return fields.tracked();
    }

    @Override
    public List<Field> untracked() {
        return fields.ofKey();
    }

    @Override
    public Sql current(Reach reach) {
        return complete(OPEN_VERSIONS, reach);
    }

    @Override
    public Sql on(Sql day, Reach reach) {
        return complete(reach == Reach.FEW_KEYS ? probeOn(day) : scanBetween(day, day), reach);
    }

    @Override
    public Sql between(Sql from, Sql to, Reach reach) {
        return complete(reach == Reach.FEW_KEYS ? probeBetween(from, to) : scanBetween(from, to), reach);
    }

    @Override
    public Sql sqlViewRows() {
        return complete(Sql.join(" UNION ALL ", List.of(OPEN_VERSIONS, closedVersions())), Reach.EVERYTHING);
    }

    @Override
    public Sql keysChangedAfter(Sql day) {
        // The + 0 hides the statistics. They know nothing of the newest days, and would make a page sort every key.
        return Sql.of("SELECT {key} FROM {current} k WHERE NOT k._live OR k.start_date + 0 > {day}")
                .with("key", Field.listIn(key(), "k"))
                .with("day", day)
                .using(forFewKeys);
    }

    @Override
    public SummaryInput summaryInput(boolean readsStart) {
        TableSchema schema = table.schema();
        return SummaryInput.of(
                this,
                schema.filingColumn().map(column -> Field.of(schema, column)).orElse(null));
    }

    @Override
    public List<String> relations() {
        StorageLayout layout = new StorageLayout(table);
        return past != null
                ? List.of(layout.current(), layout.closed(), layout.journal())
                : List.of(layout.current(), layout.closed());
    }

    /** Fills the holes that {@link TableFields#vocabulary} knows, and gives each version its id. */
    protected final Sql complete(Sql versions, Reach reach) {
        Sql stored = versions.using(reach == Reach.FEW_KEYS ? forFewKeys : forEverything);
        return VersionSource.withIds(withLoadIds ? resolvingTags(stored) : stored, versionId);
    }

    private Sql resolvingTags(Sql versions) {
        return Sql.of("SELECT {shown}, {load} AS _load_id FROM ({versions}) v")
                .with("shown", Field.listIn(shown(), "v"))
                .with(
                        "load",
                        LoadTags.loadOf("v._load_id", table.id(), past == null ? Long.MAX_VALUE : past.revision()))
                .with("versions", versions);
    }

    // LEFT, so that the planner drops the join when no value that belongs to the key is read. It cannot do that in the
    // past.
    private Sql closedVersions() {
        return Sql.of("SELECT {keyValues(c)}, {ownValues(c)}, c.end_date FROM {closed} c{join}")
                .with("join", Sql.of(fields.ofKey().isEmpty() ? "" : " LEFT JOIN {current} k ON {sameKey(c)}"));
    }

    private Sql scanBetween(Sql from, Sql to) {
        return Sql.of("""
                        {openVersions} AND k.start_date <= {to}
                        UNION ALL
                        {closedVersions} WHERE c.start_date <= {to} AND c.end_date >= {from}""")
                .with("openVersions", OPEN_VERSIONS)
                .with("closedVersions", closedVersions())
                .with("from", from)
                .with("to", to);
    }

    private static Sql probeOn(Sql day) {
        return Sql.of("""
                        SELECT {keyValues(k)}, {ownValues(c else k)}, coalesce(c.end_date, {openEnd}) AS end_date
                        FROM {current} k LEFT JOIN LATERAL (
                            SELECT {ownValues(c)}, c.end_date FROM {closed} c
                            WHERE NOT (k._live AND k.start_date <= {day}) AND {sameLocator(c)} AND c.start_date <= {day}
                            ORDER BY c.start_date DESC LIMIT 1) c ON true
                        WHERE (k._live AND k.start_date <= {day}) OR c.end_date >= {day}""").with("day", day);
    }

    /** The index has only a version's start, so the search begins at the last one that starts by the first day. */
    private static Sql probeBetween(Sql from, Sql to) {
        return Sql.of("""
                        SELECT {keyValues(k)}, v.* FROM {current} k CROSS JOIN LATERAL (
                            SELECT {ownValues(c)}, c.end_date FROM {closed} c
                            WHERE NOT (k._live AND k.start_date <= {from}) AND {sameLocator(c)}
                              AND c.start_date <= {to} AND c.end_date >= {from}
                      AND c.start_date >= coalesce((SELECT c.start_date FROM {closed} c WHERE {sameLocator(c)} AND c.start_date <= {from}
                                                    ORDER BY c.start_date DESC LIMIT 1), {from})
                    UNION ALL
                    SELECT {ownValues(o)}, {openEnd} FROM {current} o
                            WHERE {sameKey(o)} AND o._live AND o.start_date <= {to}) v""").with("from", from).with("to", to);
    }
}
