package dev.lalian.history;

import dev.lalian.db.Sql;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import java.util.List;
import java.util.function.Consumer;

/**
 * What one table holds. It keeps the one rule: a table equals its active loads, applied in the order of their slots.
 * Whoever changes it holds the table's lock in a transaction, and updates the ledger and the commits afterwards. Lists of loads are in
 * that order.
 */
public interface TableHistory {
    /** The most problems of one sort that a check lists. */
    int MOST_PROBLEMS = 20;

    TableRelations relations();

    List<LoadMode> modes();

    /** Refuses a load whose mode is not among the {@link #modes}. */
    void checkMode(LoadMode mode);

    /** Reads a load and refuses it for any fault of its own, as {@link #change} would. It changes nothing. */
    AppliedLoad check(LoadToApply load);

    /**
     * Takes active loads out and puts others in, wherever in the order they are, as the table's next revision.
     *
     * @param leaving among them, those whose slots the entering loads take
     */
    ChangeResult change(List<LoadToApply> entering, List<LoadToApply> leaving, ActiveLoads active);

    /** Makes the relations of a table that has just been given a new storage id, and applies the loads to them. */
    void startOver(ActiveLoads active);

    /**
     * After {@link #startOver}, which applied these loads: lets the table be read as it was in its old relations. Those must have
     * the same key, and the same types in the columns that they share with the new ones.
     */
    Footprint inheritPast(Table before, List<LoadToApply> loads);

    /**
     * Every version or event, for a {@link RebuildDifference}.
     *
     * @param columns those whose values are compared; any that the table lacks are null
     */
    Sql comparableRows(TableSchema columns);

    LoadReview review(ActiveLoads active, Slot from);

    /** After a {@link #change} with this effect, of one of the loads that it entered. */
    LoadTrace trace(AppliedLoad load, Effect effect);

    /** Queries that together give each key with the days on which it is live, {@code _from} and {@code _until}. The likeliest comes first. */
    List<Sql> liveSpans();

    /** The columns that can say whose a row is in an erasure; none if only the key can. */
    List<Column> erasableColumns();

    /**
     * Deletes all that is stored with these values in these columns, from the past too, as the table's next revision.
     *
     * @param unmarked rows that go too, although the table may lack their values: their load did not always read those columns
     * @param erasedIds is first given a query of the ids that go, each with revisions in which it was there: {@code
     *     _version_id}, from {@code _written_in} until {@code _ended_in}
     */
    ChangeResult erase(
            List<Column> columns, List<List<Object>> keys, List<LoadedLine> unmarked, Consumer<Sql> erasedIds);

    /** Says in words what is true of the table and must never be. */
    List<String> brokenInvariants(ActiveLoads active);

    /** Says in words how the table differs from a copy that was built anew from its extracts. */
    List<String> differencesFrom(Table rebuilt);

    /** A line of a load's extract, in the file with the index {@code part}. */
    record LoadedLine(long loadId, int part, long line) {}
}
