package dev.lalian.history.versions;

import dev.lalian.db.Sql;
import dev.lalian.history.ActiveLoads;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.Effect;
import dev.lalian.history.EffectCounts;
import dev.lalian.history.Footprint;
import dev.lalian.history.LoadReview;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.RowSource;
import dev.lalian.history.Slot;
import dev.lalian.history.TableHistory;
import dev.lalian.history.TableRelations;
import dev.lalian.history.excerpt.Excerpts;
import dev.lalian.history.order.LoadOrder;
import dev.lalian.history.order.LoadStager;
import dev.lalian.history.order.LoadsToRewind;
import dev.lalian.history.staging.DistinctKeysCheck;
import dev.lalian.history.staging.KeyScope;
import dev.lalian.history.staging.RowRecorder;
import dev.lalian.history.staging.StagedRows;
import dev.lalian.history.staging.StagingFilter;
import dev.lalian.history.staging.StagingSink;
import dev.lalian.history.storage.ComparableValues;
import dev.lalian.history.storage.ListedKeys;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.storage.TableSession;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A table whose keys have versions. */
public final class VersionHistory implements TableHistory {
    private final TableSession session;
    private final TableSql sql;

    private final StagingFilter.Factory filters;

    public VersionHistory(TableSession session, StagingFilter.Factory filters) {
        this.session = session;
        this.sql = session.sql();

        this.filters = filters;
    }

    @Override
    public TableRelations relations() {
        return new VersionRelations(sql);
    }

    @Override
    public List<LoadMode> modes() {
        return List.of(LoadMode.values());
    }

    @Override
    public void checkMode(LoadMode mode) {
        // It takes every mode.
    }

    @Override
    public AppliedLoad check(LoadToApply load) {
        TableSession suited = session.suiting(load);
        RowSource rows = load.rows().get();
        return DistinctKeysCheck.read(suited.schema(), rows, load.mode())
                .map(reading -> AppliedLoad.onlyRead(load, reading, 0))
                .orElseGet(() -> checkStaged(suited, load, rows));
    }

    private static AppliedLoad checkStaged(TableSession session, LoadToApply load, RowSource rows) {
        session.begin();
        StagedRows staged = new StagingSink(session, new KeyScope(session), rows, load, RowRecorder.NOWHERE).fill();
        long duplicates = load.mode() == LoadMode.HISTORY
                ? new HistoryImport(session, staged, load).check()
                : staged.resolveRepeats(session, load.mode()).dropped();
        session.finish();
        return AppliedLoad.onlyRead(load, staged.reading(), duplicates);
    }

    @Override
    public ChangeResult change(List<LoadToApply> entering, List<LoadToApply> leaving, ActiveLoads active) {
        session.begin();
        Optional<LocalDate> lastUntimed = Stream.concat(
                        active.lastUntimedDate(leaving).stream(),
                        entering.stream()
                                .filter(load -> load.outline().untimed())
                                .map(load -> load.slot().date()))
                .max(LocalDate::compareTo);
        ChangeResult result = new VersionChange(
                        session.timedAfter(lastUntimed), filters.forChange(session, active), active, entering, leaving)
                .run();
        session.finish();
        return result;
    }

    @Override
    public void startOver(ActiveLoads active) {
        relations().create();
        session.begin();
        KeyScope scope = new KeyScope(session);
        TableSession timed = session.timedAfter(active.lastUntimedDate(List.of()));
        LoadOrder order = new LoadOrder(List.of(), LoadsToRewind.every(active), active);
        new LoadSequence(
                        new LoadStager(timed, scope, filters.forChange(session, active), order),
                        new VersionWriter(timed, scope, VersionWriter.Start.UNSEEN))
                .apply(
                        order.loads().size(),
                        Optional.empty(),
                        index -> VersionWriter.Step.replaying(order.loads().get(index)));
        session.finish();
    }

    @Override
    public Footprint inheritPast(Table before, List<LoadToApply> loads) {
        TableSql old = sql.about(before);
        sql.update(Sql.of(
                        "INSERT INTO {journal} ({shared}, {others}) SELECT {shared}, {others} FROM {oldJournal} WHERE _by IS NULL")
                .with("shared", sql.sharedWith(old, "state"))
                .with("others", "end_date, _ended_by, _left_live, _written_in, _ended_in, _removed_in")
                .with("oldJournal", old.relation("journal")));
        KeyScope scope = new KeyScope(session);
        FormerRows.takeAll(session, scope, before);
        FormerRows former = new FormerRows(session, scope, LoadToApply.tags(loads));
        former.completeFromStart();
        former.settle(List.of());
        session.finish();
        relations().provideIndexes();
        // Under another history policy, rows that are stored alike can show otherwise.
        return Footprint.anywhere(
                StorageColumn.own(before.schema()).equals(StorageColumn.own(sql.schema())) ? List.of() : null);
    }

    @Override
    public Sql comparableRows(TableSchema columns) {
        Set<StorageColumn> own = new HashSet<>(StorageColumn.own(sql.schema()));
        return Sql.of("""
      SELECT {keyText} AS _key, v.start_date AS _start, v.start_date AS _day, v.end_date AS _end, {closedValues} AS _values
      FROM {closed} v LEFT JOIN {current} k ON {same key(k, v)}
      UNION ALL SELECT {keyText}, start_date, start_date, '9999-12-31', {openValues} FROM {current} v WHERE _live""")
                .with("keyText", VersionId.text(StorageColumn.of(sql.schema().key())))
                .with(
                        "closedValues",
                        ComparableValues.hash(sql.schema(), columns, column -> own.contains(column) ? "k" : "v"))
                .with("openValues", ComparableValues.hash(sql.schema(), columns, column -> "v"))
                .using(sql);
    }

    @Override
    public LoadReview review(ActiveLoads active, Slot from) {
        return new VersionReview(sql, active.from(from), !active.anyBefore(from));
    }

    @Override
    public LoadTrace trace(AppliedLoad load, Effect effect) {
        return new VersionTrace(sql, load.place(), load.counts(), effect);
    }

    @Override
    public List<Sql> liveSpans() {
        return List.of(
                Sql.of("SELECT {key}, start_date AS _from, DATE 'infinity' AS _until FROM {current} WHERE _live")
                        .using(sql),
                Sql.of("SELECT {key}, start_date AS _from, end_date AS _until FROM {closed}")
                        .using(sql));
    }

    @Override
    public List<Column> erasableColumns() {
        return List.of();
    }

    /** Keys are erased by the key, which every load reads, so {@code unmarked} is always empty here. */
    @Override
    public ChangeResult erase(
            List<Column> columns, List<List<Object>> keys, List<LoadedLine> unmarked, Consumer<Sql> erasedIds) {
        sql.beginRedefinition();
        relations().renewScratch();
        session.begin();
        ListedKeys listed = new ListedKeys(StorageColumn.of(columns), keys);
        EffectCounts lost = ChangedRows.ofHaving(sql, listed.condition()).reversed();
        erasedIds.accept(Sql.of("""
      SELECT {id} AS _version_id, _written_in, _ended_in
      FROM (SELECT {key}, start_date, _written_in, :revision::bigint AS _ended_in FROM {current} WHERE _live AND {listed}
            UNION ALL SELECT {key}, start_date, _written_in, :revision FROM {closed} WHERE {listed}
            UNION ALL SELECT {key}, start_date, _written_in, coalesce(_removed_in, _ended_in) FROM {journal} WHERE _live AND {listed}) v""")
                .with("id", VersionId.ofVersion(listed.columns()))
                .with("listed", listed.condition())
                .bind("revision", session.revision())
                .using(sql));
        relations().storedColumns().keySet().forEach(role -> listed.deleteFrom(sql, role));
        Excerpts.forgetAll(sql);
        session.resample(relations());
        return new ChangeResult(lost.effectOn(sql.table()), Footprint.anywhere(List.of()), List.of());
    }

    @Override
    public List<String> brokenInvariants(ActiveLoads active) {
        session.begin();
        return new VersionInspection(sql).brokenInvariants();
    }

    @Override
    public List<String> differencesFrom(Table rebuilt) {
        return new VersionInspection(sql).differencesFrom(rebuilt);
    }
}
