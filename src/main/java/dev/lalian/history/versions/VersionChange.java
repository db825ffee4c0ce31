package dev.lalian.history.versions;

import dev.lalian.db.Sql;
import dev.lalian.history.ActiveLoads;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.EffectCounts;
import dev.lalian.history.Footprint;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.order.LoadOrder;
import dev.lalian.history.order.LoadStager;
import dev.lalian.history.order.LoadsToRewind;
import dev.lalian.history.order.Narrowing;
import dev.lalian.history.order.SharedKeys;
import dev.lalian.history.staging.KeyScope;
import dev.lalian.history.staging.StagingFilter;
import dev.lalian.history.storage.TableSession;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.trace.LoadPlace;
import dev.lalian.history.versions.VersionWriter.Start;
import dev.lalian.history.versions.VersionWriter.Step;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One change of the loads that make a {@link VersionHistory}: rewind to the first slot that changes, then apply what is active from
 * there. Only the keys that the {@link Narrowing} leaves in scope go through that.
 */
final class VersionChange {
    private final TableSession session;
    private final TableSql sql;
    private final ActiveLoads active;
    private final List<LoadToApply> entering;
    private final List<LoadToApply> leaving;
    private final LoadsToRewind later;
    private final LoadOrder order;
    private final KeyScope scope;
    private final LoadStager stager;
    private List<AppliedLoad> entered = List.of();

    VersionChange(
            TableSession session,
            StagingFilter filter,
            ActiveLoads active,
            List<LoadToApply> entering,
            List<LoadToApply> leaving) {
        this.session = session;
        this.sql = session.sql();
        this.active = active;
        this.entering = entering;
        this.leaving = leaving;
        this.later = LoadsToRewind.by(entering, leaving, active);
        this.order = new LoadOrder(entering, later, active);
        this.scope = new KeyScope(session);
        this.stager = new LoadStager(session, scope, filter, order);
    }

    ChangeResult run() {
        if (later.all().isEmpty() && !later.fromStart()) {
            return append(Optional.empty(), order.loads());
        }
        if (later.all().isEmpty() && sql.number("SELECT count(*) FROM (SELECT 1 FROM {current} LIMIT 1) c") == 0) {
            return fill();
        }
        if (order.loads().isEmpty() && !later.fromStart()) {
            return rewind();
        }
        Narrowing narrowing = new Narrowing(stager, later, entering, leaving);
        Optional<Narrowing.FirstRows> firstRows = movesFirstTimedDay() ? Optional.empty() : narrowing.narrow();
        boolean passes = firstRows.isPresent() && narrowing.passesLaterLoads();
        if (passes && !later.fromStart()) {
            return append(firstRows, entering);
        }
        // The load that was first is applied again in any case, for its undo records.
        ChangedRows rows = later.fromStart()
                ? replayFromStart(passes ? 2 : order.loads().size(), firstRows)
                : rewindAndReplay(firstRows);
        return result(rows.count(), rows.filingDays(), List.of());
    }

    /** That matters for any key that a load with row times has. */
    private boolean movesFirstTimedDay() {
        return order.loads().stream().anyMatch(load -> !load.outline().untimed())
                && !Objects.equals(
                        sql.firstTimedDay(),
                        active.lastUntimedDate(List.of())
                                .map(day -> day.plusDays(1))
                                .orElse(null));
    }

    /** The table has no row, and so no past to keep. */
    private ChangeResult fill() {
        ChangeTally last = applyAll(Start.EMPTY, Optional.empty());
        EffectCounts difference = isPlain(last) ? last.difference(sql) : ChangedRows.ofHaving(sql, Sql.of("true"));
        return result(difference, null, null);
    }

    /** No later load has to do with these loads' keys, so their undo records keep the past. */
    private ChangeResult append(Optional<Narrowing.FirstRows> firstRows, List<LoadToApply> loads) {
        List<Long> tags = LoadToApply.tags(loads);
        ChangeTally last = apply(loads.size(), Start.UNCHANGED, firstRows);
        if (!isPlain(last)) {
            ChangedRows rows = ChangedRows.byLoads(sql, tags);
            return result(rows.count(), rows.filingDays(), tags);
        }
        if (last.keysChanged() == 0) {
            return result(EffectCounts.NONE, Set.of(), List.of());
        }
        Set<LocalDate> filingDays = sql.schema().period() == null
                ? null
                : Set.copyOf(
                        sql.dates(Sql.of("SELECT DISTINCT {filingDay} FROM {changes} WHERE {creation} IS NOT NULL")));
        return result(last.difference(sql), filingDays, tags);
    }

    private ChangeResult rewind() {
        Optional<ChangeResult> recorded =
                leaving.size() == 1 ? active.standingResultOf(leaving.get(0)) : Optional.empty();
        ChangeResult result = recorded.map(load -> load.reversed(sql.table())).orElseGet(() -> {
            ChangedRows rows = ChangedRows.byLoads(sql, later.tags());
            return result(rows.count().reversed(), rows.filingDays(), List.of());
        });
        new Rewind(session, scope, later.tags()).forGood();
        return result;
    }

    private ChangedRows rewindAndReplay(Optional<Narrowing.FirstRows> firstRows) {
        List<Long> restoredFrom = new Rewind(session, scope, later.tags()).forReplay();
        applyAll(Start.REWOUND, firstRows);
        FormerRows former = new FormerRows(session, scope, order.tags());
        former.completeFromUndoRecords();
        return former.settle(restoredFrom);
    }

    /** Plain deletes: after a TRUNCATE, a reader with an older snapshot would see nothing. */
    private ChangedRows replayFromStart(int count, Optional<Narrowing.FirstRows> firstRows) {
        FormerRows.takeAll(session, scope, sql.table());
        sql.update(Sql.of("""
                        DELETE FROM {closed} r WHERE {inScope}; DELETE FROM {journal} r WHERE _by IS NOT NULL AND {inScope};
                        DELETE FROM {current} r WHERE {inScope}""").with("inScope", scope.holds("r")));
        if (sql.schema().rowsHaveTime()) {
            sql.update(Sql.of("DELETE FROM {log} r WHERE {inScope}").with("inScope", scope.holds("r")));
        }
        apply(count, Start.EMPTY, firstRows);
        FormerRows former = new FormerRows(session, scope, order.tags());
        former.completeFromStart();
        return former.settle(List.of());
    }

    private ChangeTally applyAll(Start start, Optional<Narrowing.FirstRows> firstRows) {
        return apply(order.loads().size(), start, firstRows);
    }

    /** Applies so many of the first loads, and returns the tally of what was applied last. */
    private ChangeTally apply(int count, Start start, Optional<Narrowing.FirstRows> firstRows) {
        VersionWriter writer = new VersionWriter(session, scope, start);
        entered = new LoadSequence(stager, writer).apply(count, firstRows, index -> step(index, count));
        for (LoadToApply load : entering) {
            if (load.isGuarded()) {
                load.namedIfRefused(() -> {
                    new SharedKeys(session, order).check(load);
                    return load;
                });
            }
        }
        return writer.lastTally();
    }

    private Step step(int index, int count) {
        LoadToApply load = order.loads().get(index);
        if (!load.isGuarded()) {
            return Step.replaying(load);
        }
        boolean replaces = leaving.stream().anyMatch(other -> other.slot().equals(load.slot()));
        boolean replacesFirst =
                replaces && later.fromStart() && later.all().get(0).slot().equals(load.slot());
        long replayed = order.loads().subList(index + 1, count).stream()
                .filter(other -> !entering.contains(other))
                .count();
        LoadPlace place = new LoadPlace(
                load.slot(), load.tag(), index == 0 && later.fromStart(), replaces, order.tagsAfter(index));
        return new Step(load, place, replacesFirst, (int) replayed);
    }

    private boolean isPlain(ChangeTally last) {
        return entering.size() == 1 && last.intricate() == 0;
    }

    private ChangeResult result(
            EffectCounts difference, @Nullable Set<LocalDate> filingDays, @Nullable List<Long> writtenBy) {
        return new ChangeResult(
                difference.effectOn(sql.table()),
                new Footprint(filingDays, difference.firstTrackedDay(), writtenBy),
                entered);
    }
}
