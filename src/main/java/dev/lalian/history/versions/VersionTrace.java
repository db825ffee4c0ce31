package dev.lalian.history.versions;

import dev.lalian.db.Sql;
import dev.lalian.history.Counts;
import dev.lalian.history.Effect;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.ColumnIndexes;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.storage.UndoRecords;
import dev.lalian.history.trace.KeyComparison;
import dev.lalian.history.trace.LoadPlace;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import dev.lalian.table.HistoryPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Reads what a load wrote from its {@link UndoRecords}, so it does not matter which rows the change skipped, or which keys were in its scope. */
record VersionTrace(TableSql sql, LoadPlace place, Counts counts, Effect effect) implements LoadTrace {

    @Override
    public List<StorageColumn> identity() {
        return StorageColumn.of(sql.schema().key());
    }

    @Override
    public Sql written(List<Column> columns) {
        Sql open = Sql.of("SELECT {names}, _day, _day_written{flags} FROM ({rows}) r WHERE _live")
                .with("names", String.join(", ", namesWith(columns)))
                .with(
                        "flags",
                        LoadTrace.flags(
                                columns,
                                column ->
                                        "%1$s%2$s, %1$s%3$s".formatted(StorageLayout.value(column), WRITTEN, BROUGHT)))
                .with("rows", place.first() ? keysOfFirstLoad(columns) : changedKeys(columns));
        boolean closesItsOwn = place.first() || sql.schema().rowsHaveTime();
        return (closesItsOwn ? Sql.join(" UNION ALL ", List.of(open, closedVersions(columns))) : open).using(sql);
    }

    private Sql changedKeys(List<Column> columns) {
        List<Sql> outputs = new ArrayList<>();
        Sql opened = Sql.of("(a._load_id = :tag)").bind("tag", place.tag());
        outputs.add(Sql.of(
                        "a._live, CASE WHEN {opened} THEN a.start_date ELSE greatest(a.start_date, :day) END AS _day, {opened} AS _day_written")
                .with("opened", opened)
                .bind("day", place.slot().date()));
        for (Column column : columns) {
            String name = StorageLayout.value(column);
            Sql brought = Sql.of("(b._live IS NOT TRUE OR a.{column} IS DISTINCT FROM b.{column})")
                    .with("column", name);
            outputs.add(Sql.of("{opened} OR {brought} AS {writtenFlag}, {brought} AS {broughtFlag}")
                    .with("opened", opened)
                    .with("brought", brought)
                    .with("writtenFlag", name + WRITTEN)
                    .with("broughtFlag", name + BROUGHT));
            if (!sql.schema().key().contains(column)) {
                outputs.add(Sql.verbatim("a." + name));
            }
        }
        return aroundLoad().pairs(Sql.join(", ", outputs));
    }

    /** It has left no undo records, and all that it left is its own. */
    private Sql keysOfFirstLoad(List<Column> columns) {
        return Sql.of("SELECT *, start_date AS _day, true AS _day_written{flags} FROM ({states}) s")
                .with("flags", LoadTrace.flags(columns, LoadTrace::raisedFlags))
                .with("states", atPlace(columns, Sql.of("{current}")));
    }

    /** Those that it both opened and ended. What belongs to the key is right only in the key's own row. */
    private Sql closedVersions(List<Column> columns) {
        return Sql.of("""
                SELECT {names}, start_date, true{flags} FROM {closed} WHERE {own}
                UNION ALL
                SELECT {names}, start_date, true{flags} FROM {journal} WHERE _by = ANY (:following) AND end_date IS NOT NULL AND {own}""")
                .with("names", String.join(", ", namesWith(columns)))
                .with("flags", LoadTrace.flags(columns, column -> (column.policy() == HistoryPolicy.TRACK) + ", false"))
                .with("own", Sql.of("_ended_by = :tag AND _load_id = :tag").bind("tag", place.tag()))
                .bindIds("following", place.following());
    }

    @Override
    public List<Sql> holders(List<Column> unique, Sql values) {
        Sql now = Sql.of("(SELECT c.* FROM ({values}) v JOIN {current} c ON {same})")
                .with("values", values)
                .with("same", ColumnIndexes.sameValues(unique, "c", "v"));
        return (place.following().isEmpty()
                        ? Stream.of(now)
                        : Stream.of(Sql.of("({states})").with("states", atPlace(unique, now)), now))
                .map(states -> Sql.of("SELECT {names} FROM {states} s WHERE _live")
                        .with("names", String.join(", ", namesWith(unique)))
                        .with("states", states)
                        .using(sql))
                .toList();
    }

    /** Some current rows and those of all keys that later loads changed, as they were before these. */
    private Sql atPlace(List<Column> columns, Sql currentRows) {
        String names = String.join(", ", namesWith(columns)) + ", start_date, _live";
        Sql now = Sql.of("SELECT {names}, true AS _now FROM {rows} c")
                .with("names", names)
                .with("rows", currentRows);
        return place.following().isEmpty()
                ? now
                : Sql.of(
                                "SELECT DISTINCT ON ({key}) * FROM ({now} UNION ALL SELECT {names}, false FROM ({earliest}) u) s ORDER BY {key}, _now")
                        .with("now", now)
                        .with("names", names)
                        .with("earliest", UndoRecords.earliest(place.following(), UndoRecords.Rows.OF_ALL_KEYS));
    }

    @Override
    public Optional<KeyComparison> sinceEarlierLoads() {
        return place.first() ? Optional.empty() : Optional.of(aroundLoad());
    }

    private StatesAround aroundLoad() {
        List<Long> since = Stream.concat(Stream.of(place.tag()), place.following().stream())
                .toList();
        return new StatesAround(
                sql,
                place.slot().partition(),
                UndoRecords.of(List.of(place.tag()), since, UndoRecords.Rows.OF_ALL_KEYS),
                place.following(),
                UndoRecords.earliest(since, UndoRecords.Rows.OF_ALL_KEYS),
                counts.updated(),
                place.following().isEmpty()
                        ? ofWholeTable(effect.liveKeysAfter() - counts.inserted() + counts.deleted())
                        : OptionalLong.empty());
    }

    /** A correction leaves in the journal each current row that it has changed; see {@link FormerRows}. */
    @Override
    public Optional<KeyComparison> sinceReplacedLoad() {
        Sql former = Sql.of(
                        "SELECT {state} FROM {journal} WHERE _ended_in = :revision AND _by IS NULL AND end_date IS NULL")
                .bind("revision", sql.table().nextRevision());
        return place.replaces()
                ? Optional.of(new StatesAround(
                        sql,
                        place.slot().partition(),
                        former,
                        List.of(),
                        former,
                        effect.keys(),
                        ofWholeTable(effect.liveKeysBefore())))
                : Optional.empty();
    }

    private OptionalLong ofWholeTable(long liveKeys) {
        return place.slot().partition().isWhole() ? OptionalLong.of(liveKeys) : OptionalLong.empty();
    }
}
