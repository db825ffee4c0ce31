package dev.lalian.history.events;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.util.stream.Collectors.toSet;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.ActiveLoads;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.Counts;
import dev.lalian.history.Effect;
import dev.lalian.history.EffectCounts;
import dev.lalian.history.Footprint;
import dev.lalian.history.LoadReview;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.Slot;
import dev.lalian.history.TableHistory;
import dev.lalian.history.TableRelations;
import dev.lalian.history.storage.ComparableValues;
import dev.lalian.history.storage.ListedKeys;
import dev.lalian.history.storage.RowPosition;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.storage.TableSession;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.history.trace.LoadPlace;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import dev.lalian.table.row.ReadReport;
import dev.lalian.table.row.RowSink;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Each event carries its load's slot and its line, which order it among those with its key. So no load is ever rewound
 * or applied again: one comes or goes at the cost of its own events.
 */
public final class EventHistory implements TableHistory {
    private static final int FEWEST_EVENTS_WORTH_STATISTICS = 1_000;
    private static final int EVENTS_SCANNED_FOR_A_PROBE = 5;

    private final TableSession session;
    private final TableSql sql;
    private final Table table;
    private final boolean keyed;
    private final RepeatedEvents repeats;
    private final EventPast past;

    /** The values of {@code event_date} in the loads that were copied in. */
    private final Set<LocalDate> copiedDays = new HashSet<>();

    /** The loads of the events that have come to show. */
    private final Set<Long> writtenBy = new TreeSet<>();

    private long events;
    private long addedSinceStatistics;

    /** Whether every event that was copied in shows, and no other has changed. */
    private boolean onlyAdded = true;

    public EventHistory(TableSession session) {
        this.session = session;
        this.sql = session.sql();
        this.table = sql.table();
        this.keyed = !table.schema().key().isEmpty();
        this.repeats = new RepeatedEvents(session);
        this.past = new EventPast(session);
        this.events = table.liveKeys();
    }

    @Override
    public TableRelations relations() {
        return new EventRelations(sql);
    }

    @Override
    public List<LoadMode> modes() {
        return List.of(LoadMode.DELTA);
    }

    @Override
    public void checkMode(LoadMode mode) {
        if (!modes().contains(mode)) {
            throw INVALID_REQUEST.refusal(
                    "Table %s holds events, which are only ever added, so it takes no %s load. Send mode=delta.",
                    table.name(), mode.word());
        }
    }

    @Override
    public AppliedLoad check(LoadToApply load) {
        return AppliedLoad.onlyRead(load, load.rows().get().read(RowSink.NOWHERE), 0);
    }

    @Override
    public ChangeResult change(List<LoadToApply> entering, List<LoadToApply> leaving, ActiveLoads active) {
        session.begin();
        if (!leaving.isEmpty()) {
            Sql ofLoads = Sql.of("_load_id = ANY (:loads)").bindIds("loads", LoadToApply.ids(leaving));
            past.keep(Sql.of("SELECT * FROM {current} WHERE {ofLoads}").with("ofLoads", ofLoads));
            delete(ofLoads);
        }
        List<AppliedLoad> entered = new ArrayList<>();
        for (LoadToApply load : entering) {
            AppliedLoad applied = copyIn(load, past::keep);
            if (load.isGuarded()) {
                entered.add(applied);
            }
        }
        session.finish();
        if (onlyAdded) {
            LocalDate firstDay = copiedDays.stream().min(LocalDate::compareTo).orElse(null);
            return new ChangeResult(
                    EffectCounts.created(events - table.liveKeys(), firstDay).effectOn(table),
                    footprint(copiedDays),
                    entered);
        }
        List<EventPast.Day> days = past.differingDays(writtenBy);
        return new ChangeResult(
                effectOf(days), footprint(days.stream().map(EventPast.Day::day).collect(toSet())), entered);
    }

    @Override
    public void startOver(ActiveLoads active) {
        relations().create();
        session.begin();
        active.from(Slot.FIRST).forEach(load -> copyIn(load, unseen -> {}));
        session.finish();
    }

    @Override
    public Footprint inheritPast(Table before, List<LoadToApply> loads) {
        past.inherit(before);
        return Footprint.anywhere(null);
    }

    @Override
    public Sql comparableRows(TableSchema columns) {
        return Sql.of(
                        "SELECT {keyText} AS _key, NULL::date AS _start, event_date AS _day, DATE '9999-12-31' AS _end, {values} || event_date AS _values FROM {current} v")
                .with("keyText", VersionId.text(StorageColumn.eventIdentity(table.schema())))
                .with("values", ComparableValues.hash(table.schema(), columns, column -> "v"))
                .using(sql);
    }

    @Override
    public LoadReview review(ActiveLoads active, Slot from) {
        return new EventReview(sql);
    }

    @Override
    public LoadTrace trace(AppliedLoad load, Effect effect) {
        return new EventTrace(sql, load.place().tag());
    }

    @Override
    public List<Sql> liveSpans() {
        return List.of(Sql.of("SELECT {key}, event_date AS _from, DATE 'infinity' AS _until FROM {current}")
                .using(sql));
    }

    @Override
    public List<Column> erasableColumns() {
        return table.schema().columns();
    }

    @Override
    public ChangeResult erase(
            List<Column> columns, List<List<Object>> keys, List<LoadedLine> unmarked, Consumer<Sql> erasedIds) {
        sql.beginRedefinition();
        relations().renewScratch();
        session.begin();
        Sql condition = new ListedKeys(StorageColumn.of(columns), keys).condition();
        if (!unmarked.isEmpty()) {
            condition = Sql.of("({byValue} OR {byLine})")
                    .with("byValue", condition)
                    .with("byLine", lines(unmarked).condition());
        }
        // The events pass through the journal, which tells what their going changes.
        past.keep(Sql.of("SELECT * FROM {current} WHERE {condition}").with("condition", condition));
        delete(condition);
        Effect effect = effectOf(past.differingDays(writtenBy));
        past.erase(condition, erasedIds);
        session.finish();
        session.resample(relations());
        return new ChangeResult(effect, Footprint.anywhere(List.copyOf(writtenBy)), List.of());
    }

    private static ListedKeys lines(List<LoadedLine> lines) {
        return new ListedKeys(
                List.of(
                        new StorageColumn("_load_id", ColumnType.INTEGER),
                        new StorageColumn("_position", ColumnType.INTEGER)),
                lines.stream()
                        .map(row -> List.<Object>of(row.loadId(), RowPosition.of(row.part(), row.line())))
                        .toList());
    }

    @Override
    public List<String> brokenInvariants(ActiveLoads active) {
        session.begin();
        return new EventInspection(sql).brokenInvariants(LoadToApply.ids(active.from(Slot.FIRST)));
    }

    @Override
    public List<String> differencesFrom(Table rebuilt) {
        return new EventInspection(sql).differencesFrom(rebuilt);
    }

    /** @param displaced is given a query of the events that are about to become repeats */
    private AppliedLoad copyIn(LoadToApply load, Consumer<Sql> displaced) {
        return load.namedIfRefused(() -> {
            checkMode(load.mode());
            return copyIn(load, new EventCopy(session, load, copiedDays), displaced);
        });
    }

    private AppliedLoad copyIn(LoadToApply load, EventCopy copy, Consumer<Sql> displaced) {
        ReadReport reading = copy.run();
        grow(copy.rows());
        long setAside = keyed && copy.rows() > 0
                ? repeats.setAside(load.id(), events < copy.rows() * EVENTS_SCANNED_FOR_A_PROBE, displaced)
                : 0;
        RepeatedEvents.Hidden own = setAside == 0 ? new RepeatedEvents.Hidden(0, 0) : repeats.of(load.id());
        events -= setAside;
        onlyAdded &= setAside == 0;
        writtenBy.add(load.id());
        long inserted = copy.rows() - own.events();
        Counts counts = new Counts(
                reading.rows(), inserted, 0, 0, 0, own.events(), copy.late() - own.late(), 0, reading.rejected(), 0);
        return new AppliedLoad(reading, counts, 0, 0, false, LoadPlace.alone(load));
    }

    private void grow(long added) {
        if (events == 0) {
            relations().provideIndexes();
        }
        addedSinceStatistics += added;
        if (addedSinceStatistics > Math.max(FEWEST_EVENTS_WORTH_STATISTICS, events / 4)) {
            relations().gatherStatistics();
            addedSinceStatistics = 0;
        }
        events += added;
    }

    /** A repeat of a deleted event's key shows instead. */
    private void delete(Sql condition) {
        long successors = keyed ? repeats.deleteAndNoteSuccessors(condition) : 0;
        long deleted =
                sql.update(Sql.of("DELETE FROM {current} WHERE {condition}").with("condition", condition));
        if (successors > 0) {
            writtenBy.addAll(repeats.showSuccessors());
        }
        events += successors - deleted;
        onlyAdded = false;
    }

    private Effect effectOf(List<EventPast.Day> days) {
        long added = days.stream().mapToLong(EventPast.Day::added).sum();
        long changed = days.stream().mapToLong(EventPast.Day::changed).sum();
        long removed = days.stream().mapToLong(EventPast.Day::removed).sum();
        LocalDate firstDay =
                days.stream().map(EventPast.Day::day).min(LocalDate::compareTo).orElse(null);
        return new EffectCounts(added + changed + removed, added, changed, removed, added - removed, firstDay, null)
                .effectOn(table);
    }

    private Footprint footprint(Set<LocalDate> days) {
        return new Footprint(days, null, List.copyOf(writtenBy));
    }
}
