package dev.lalian.history.versions;

import dev.lalian.history.AppliedLoad;
import dev.lalian.history.Counts;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.RowSource;
import dev.lalian.history.TableRelations;
import dev.lalian.history.excerpt.ExcerptBatch;
import dev.lalian.history.order.KeptChanges;
import dev.lalian.history.staging.CoveredKeys;
import dev.lalian.history.staging.DuplicateRows;
import dev.lalian.history.staging.KeyScope;
import dev.lalian.history.staging.LoggedChanges;
import dev.lalian.history.staging.MissingKeys;
import dev.lalian.history.staging.NulledColumns;
import dev.lalian.history.staging.ReplacedKeys;
import dev.lalian.history.staging.StagedLoads;
import dev.lalian.history.staging.StagedRows;
import dev.lalian.history.storage.MonthPartitions;
import dev.lalian.history.storage.TableSession;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.trace.LoadPlace;
import dev.lalian.table.row.LoadMode;
import java.time.LocalDate;
import java.util.Optional;

/** Applies loads to a {@link VersionHistory}, one after another. */
final class VersionWriter {
    private static final int FEWEST_KEYS_WORTH_STATISTICS = 1_000;

    private final TableSession change;
    private final TableRelations relations;
    private final KeyScope scope;
    private final boolean unseen;

    // As they suit the load that is being applied.
    private TableSession session;
    private TableSql sql;

    /** Whether the next load to be applied meets a table without rows in scope. */
    private boolean first;

    /** Whether the table's counts in the catalog still hold. */
    private boolean unchanged;

    private ChangeTally lastTally = ChangeTally.NOTHING;
    private long versions;
    private long changedSinceStatistics;

    /** What the table is like when the first of the loads comes. */
    enum Start {
        UNCHANGED,
        REWOUND,
        EMPTY,
        /** Empty, in relations that were made in this transaction. */
        UNSEEN
    }

    /**
     * A load's part in a change.
     *
     * @param place it is guarded against a load that it replaces
     * @param replacesFirst whether that was the table's first
     * @param replayedLoads how many of the loads that follow it were active
     */
    record Step(LoadToApply load, LoadPlace place, boolean replacesFirst, int replayedLoads) {
        static Step replaying(LoadToApply load) {
            return new Step(load, LoadPlace.alone(load), false, 0);
        }
    }

    /** What the staged rows have done. */
    private record Written(ChangeTally tally, long lateRows) {}

    VersionWriter(TableSession session, KeyScope scope, Start start) {
        this.change = session;
        this.session = session;
        this.sql = session.sql();
        this.relations = new VersionRelations(sql);
        this.scope = scope;
        this.unseen = start == Start.UNSEEN;
        this.first = unseen || start == Start.EMPTY;
        this.unchanged = start == Start.UNCHANGED;
        this.versions = first && !scope.isNarrow() ? 0 : sql.table().versions();
    }

    /** Of the load that was applied last. */
    ChangeTally lastTally() {
        return lastTally;
    }

    boolean isEmpty() {
        return first;
    }

    /** The quickest way into an empty table. Empty if it does not suit the load. */
    Optional<AppliedLoad> copyIfEmpty(Step step, RowSource rows) {
        if (!first || step.load().mode() == LoadMode.HISTORY) {
            return Optional.empty();
        }
        begin(step.load());
        FirstLoadCopy copy = new FirstLoadCopy(session, rows, step.load());
        return copy.copy().map(copied -> {
            if (step.load().outline().untimed()) {
                // The copy knew nothing of the log.
                relations.provideIndexes();
            }
            ChangeTally tally = copy.tally();
            long lost = guardReplacement(step, copied);
            end(tally);
            return applied(step, copied, tally.counts(copied, tally.creates(), 0, 0), lost);
        });
    }

    AppliedLoad merge(Step step, StagedRows staged, KeptChanges kept) {
        LoadToApply load = step.load();
        begin(load);
        if (first) {
            relations.provideIndexes();
        }
        if (load.mode() == LoadMode.HISTORY) {
            return importHistory(step, staged);
        }
        DuplicateRows.Remaining distinct = staged.resolveRepeats(session, load.mode());
        long missing = 0;
        if (load.mode() == LoadMode.FULL && !first) {
            MissingKeys keys = new MissingKeys(covered(step));
            missing = keys.stage(staged);
            keys.guard(missing + kept.deleted(), staged, kept.inserted(), unchanged);
        }
        long lost = guardReplacement(step, staged);
        if (!load.tolerance().nullsMissing() && !first) {
            NulledColumns.guard(sql, staged);
        }
        Written written =
                write(StagedLoads.of(load, staged), distinct.rows() + missing, distinct.rows() > distinct.keys());
        Counts counts =
                written.tally().counts(staged, distinct.keys() + missing, distinct.dropped(), written.lateRows());
        return applied(step, staged, kept.addTo(counts, load.mode()), lost);
    }

    /** For rows that have met the guards before. */
    void replay(ExcerptBatch.Round round) {
        begin(round.loads().loads().get(0));
        DuplicateRows.Remaining distinct = round.distinctKeys()
                ? new DuplicateRows.Remaining(round.rows(), round.rows(), 0)
                : round.loads().changeLogs()
                        ? new LoggedChanges(session, round.loads().saidColumns()).resolve(round.rows(), false)
                        : DuplicateRows.resolveAgain(sql, round.loads().mode(), round.rows());
        write(round.loads(), distinct.rows(), distinct.rows() > distinct.keys());
    }

    private void begin(LoadToApply load) {
        session = change.suiting(load);
        sql = session.sql();
    }

    private Written write(StagedLoads loads, long rows, boolean keysRepeat) {
        if (rows == 0) {
            end(ChangeTally.NOTHING);
            return new Written(ChangeTally.NOTHING, 0);
        }
        LocalDate firstTimedDay = sql.firstTimedDay();
        if (firstTimedDay != null) {
            InheritedRows.addForStagedKeys(sql, loads, firstTimedDay);
        }
        session.reuse("changes");
        ChangeClassifier classifier = new ChangeClassifier(sql, loads);
        boolean allClassified = classifier.classify(keysRepeat) == rows;
        sql.update("ANALYZE {changes} ({key}, _action, _same_day)");
        long late = sql.schema().rowsHaveTime() ? logAndRefold(loads, allClassified) : 0;
        ChangeTally tally = ChangeTally.of(sql);
        if (tally.sameDay() > 0) {
            classifier.reopenVersions();
            tally = ChangeTally.of(sql);
        }
        publish(loads, tally);
        return new Written(tally, late);
    }

    private AppliedLoad importHistory(Step step, StagedRows staged) {
        long lost = guardReplacement(step, staged);
        session.reuse("changes");
        long duplicates = new HistoryImport(session, staged, step.load()).classify();
        ChangeTally tally = ChangeTally.of(sql);
        publish(StagedLoads.of(step.load(), staged), tally);
        return applied(step, staged, tally.counts(staged, tally.creates() - staged.unstaged(), duplicates, 0), lost);
    }

    private CoveredKeys covered(Step step) {
        return new CoveredKeys(sql, scope, step.load(), step.place().following());
    }

    /** Returns how many keys were live after the replaced load and are lacking in this one. */
    private long guardReplacement(Step step, StagedRows staged) {
        return step.place().replaces()
                ? new ReplacedKeys(session, covered(step), step.replacesFirst()).guard(staged)
                : 0;
    }

    /** Logs the rows, folds the keys that the classifier left, and returns how many rows are late. */
    private long logAndRefold(StagedLoads loads, boolean allClassified) {
        RowLog log = new RowLog(sql, loads);
        if (allClassified || log.addUnclassified() == 0) {
            log.addClassified(allClassified);
            return 0;
        }
        KeyRefold refold = new KeyRefold(session, scope, LoadToApply.tags(loads.loads()));
        long late = refold.noteKeys(log.sequence());
        log.addClassified(false);
        refold.classify(first);
        return late;
    }

    private void publish(StagedLoads loads, ChangeTally tally) {
        if (sql.schema().period() != null && tally.closes() + tally.adds() > 0) {
            new MonthPartitions(sql).provideForChanges(unseen);
        }
        new ChangePublisher(sql, loads, tally).publish(first);
        end(tally);
    }

    /** Ends the applying of what was staged. */
    private void end(ChangeTally tally) {
        first = false;
        unchanged = false;
        lastTally = tally;
        changedSinceStatistics += tally.keysChanged() + tally.adds();
        if (changedSinceStatistics > Math.max(FEWEST_KEYS_WORTH_STATISTICS, versions / 10)) {
            relations.gatherStatistics();
            changedSinceStatistics = 0;
        }
        versions += tally.versionsAdded();
    }

    private static AppliedLoad applied(Step step, StagedRows staged, Counts counts, long lostByReplacing) {
        return new AppliedLoad(
                staged.reading(),
                counts,
                staged.skipped(),
                step.replayedLoads(),
                counts.deleted() + lostByReplacing > 0,
                step.place());
    }
}
