package dev.lalian.history.versions;

import dev.lalian.db.Sql;
import dev.lalian.history.staging.KeyScope;
import dev.lalian.history.storage.TableSession;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.storage.UndoRecords;
import dev.lalian.table.Table;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows that a correction has taken out, waiting in the relation {@code former} while loads are applied again. Most come
 * back just as they were. Such a <em>twin</em> gets the revisions of the row that it stands for, and only rows without a twin
 * enter the journal. So the past grows by what a correction changes, not by what it writes.
 *
 * <p>The relation has the journal's columns. A row came from the journal if it has {@code _by}, else from {@code closed} if it has
 * an end, and else from {@code current}.
 *
 * @param applied the tags of the loads that have been applied since, in order
 */
record FormerRows(TableSession session, KeyScope scope, List<Long> applied) {
    static final Sql COLUMNS =
            Sql.of("{state}, end_date, _ended_by, _left_live, _by, _written_in, _ended_in, _removed_in");

    private static final Sql FROM_CURRENT = Sql.of("f._by IS NULL AND f.end_date IS NULL");
    private static final Sql FROM_CLOSED = Sql.of("f._by IS NULL AND f.end_date IS NOT NULL");
    private static final Sql SAME_STATE = Sql.of("""
      (a.start_date, a._load_id, a._live) IS NOT DISTINCT FROM (f.start_date, f._load_id, f._live) AND {alike shown(a, f)}""");

    /** Takes every row in scope of a table, which may be this one or what it was before a rebuild. Rows that are only past stay where they are. */
    static void takeAll(TableSession session, KeyScope scope, Table from) {
        session.reuse("former");
        TableSql old = session.sql().about(from);
        session.sql()
                .update(Sql.of("""
        INSERT INTO {former} ({shared}, _written_in, _ended_in) SELECT {shared}, _written_in, :revision FROM {oldCurrent} r WHERE {inScope};
        INSERT INTO {former} ({shared}, {ending}, _removed_in) SELECT {shared}, {ending}, :revision FROM {oldClosed} r WHERE {inScope};
        INSERT INTO {former} ({shared}, {ending}, _by, _removed_in) SELECT {shared}, {ending}, _by, _removed_in FROM {oldJournal} r WHERE _by IS NOT NULL AND {inScope}""")
                        .with("inScope", scope.holds("r"))
                        .with("shared", session.sql().sharedWith(old, "state"))
                        .with("ending", "end_date, _ended_by, _left_live, _written_in, _ended_in")
                        .with("oldCurrent", old.relation("current"))
                        .with("oldClosed", old.relation("closed"))
                        .with("oldJournal", old.relation("journal"))
                        .bind("revision", session.revision()));
    }

    /** After all rows were taken: a key that is new has had no row, and a key that is gone keeps an empty one. */
    void completeFromStart() {
        run(Sql.of("""
        INSERT INTO {former} ({key}, _written_in, _ended_in) SELECT {key}, 0, :revision FROM {current} a
        WHERE {inScope} AND NOT EXISTS (SELECT FROM {former} f WHERE {fromCurrent} AND {same key(f, a)});
        INSERT INTO {current} ({key}, _written_in) SELECT {key}, CASE WHEN f._live IS NULL THEN f._written_in ELSE :revision END FROM {former} f
        WHERE {fromCurrent} AND NOT EXISTS (SELECT FROM {current} a WHERE {same key(a, f)})""").with("fromCurrent", FROM_CURRENT).with("inScope", scope.holds("a")));
    }

    /** After a rewind: adds the rows that it left alone, and that the applied loads have taken away. */
    void completeFromUndoRecords() {
        // The two sides are sorted together. A join would be planned for too few rows, and compare each with each.
        run(Sql.of("""
        INSERT INTO {former} ({state}, _written_in, _ended_in) SELECT {state}, _written_in, :revision
        FROM (SELECT DISTINCT ON ({key}) *
              FROM (SELECT {state}, _written_in, true AS _missing FROM ({earliest}) u
                    UNION ALL SELECT {state}, _written_in, false FROM {former} f WHERE {fromCurrent}) sides
              ORDER BY {key}, _missing) u
        WHERE _missing;
        INSERT INTO {former} ({state}, end_date, _ended_by, _left_live, _written_in, _ended_in, _removed_in)
        SELECT {state}, end_date, _ended_by, _left_live, _written_in, _ended_in, :revision FROM {journal} a
        WHERE {isNew} AND end_date IS NOT NULL AND _ended_by <> ALL (:loads) AND _ended_in <> :revision""")
                .with("earliest", UndoRecords.earliest(applied, scope))
                .with("fromCurrent", FROM_CURRENT)
                .with("isNew", isNew("_by", applied))
                .bindIds("loads", applied));
    }

    /**
     * Returns the rows that differ. Each key that has any is left with a row in the journal that ends in this revision, and a row
     * in {@code current} that was written in it.
     *
     * @param restoredFrom the loads whose closed versions the rewind has brought back
     */
    ChangedRows settle(List<Long> restoredFrom) {
        TableSql sql = session.sql();
        sql.update("ANALYZE {former} ({key}, end_date, _by)");
        matchClosed();
        matchJournal();
        Sql closedBefore = Sql.of("SELECT * FROM {former} f WHERE {fromClosed}").with("fromClosed", FROM_CLOSED);
        Sql closedAfter = Sql.of("SELECT * FROM {closed} a WHERE {isNew} AND a._ended_in = :revision")
                .with(
                        "isNew",
                        isNew(
                                "_ended_by",
                                Stream.concat(applied.stream(), restoredFrom.stream())
                                        .toList()))
                .bind("revision", session.revision());
        matchCurrent(closedBefore, closedAfter);
        sql.update("""
        ANALYZE {former} ({key}, end_date, _by);
        INSERT INTO {journal} ({state}, end_date, _ended_by, _left_live, _written_in, _ended_in, _removed_in)
        SELECT {state}, end_date, _ended_by, _left_live, _written_in, _ended_in, _removed_in FROM {former}
        WHERE _written_in < _ended_in OR _ended_in < _removed_in""");
        return new ChangedRows(
                sql,
                Sql.of("SELECT * FROM {former} f WHERE {fromCurrent}").with("fromCurrent", FROM_CURRENT),
                closedBefore,
                closedAfter);
    }

    private void matchClosed() {
        match(
                "closed",
                isNew("_ended_by", applied),
                List.of("_written_in", "_ended_in"),
                "a.start_date = f.start_date AND f._by IS NULL",
                "r.start_date = x.start_date");
    }

    private void matchJournal() {
        match(
                "journal",
                isNew("_by", applied),
                List.of("_written_in", "_ended_in", "_removed_in"),
                "a._by = f._by",
                "r._by = x._by AND (r.start_date, r.end_date) IS NOT DISTINCT FROM (x.start_date, x.end_date)");
    }

    /**
     * Gives each new row a its twin's revisions, or else this one, and lets go of the former rows f that have a twin. A load that is
     * applied again marks its rows as it did the first time, so few need an update.
     *
     * @param sameRow with the key, finds the row r that x was read from
     */
    private void match(String role, Sql isNew, List<String> revisions, String mayBeTwins, String sameRow) {
        Sql twins = Sql.of("""
        {same key(a, f)} AND {mayBeTwins} AND {sameState}
        AND (a.end_date, a._ended_by, a._left_live) IS NOT DISTINCT FROM (f.end_date, f._ended_by, f._left_live)""").with("mayBeTwins", mayBeTwins).with("sameState", SAME_STATE);
        // Only a closed version that was taken away has a _removed_in.
        Sql wanted = Sql.of(
                        "CASE WHEN f._ended_in IS NOT NULL THEN f.{column} WHEN a.{column} IS NOT NULL THEN :revision END")
                .bind("revision", session.revision());
        List<Sql> values =
                revisions.stream().map(column -> wanted.with("column", column)).toList();
        session.sql()
                .update(Sql.of("""
        UPDATE {relation} r SET {assignments}
        FROM (SELECT {key(a)}, {by}, a.start_date, a.end_date, {wanted} FROM {relation} a LEFT JOIN {former} f ON {twins}
              WHERE {isNew} AND ({present}) IS DISTINCT FROM ({wanted})) x ({key}, _by, start_date, end_date, {revisions})
        WHERE {same key(r, x)} AND {sameRow};
        DELETE FROM {former} f USING {relation} a WHERE {isNew} AND {twins}""")
                        .with("relation", session.sql().relation(role))
                        .with("assignments", Sql.list(revisions, column -> column + " = x." + column))
                        .with("by", role.equals("journal") ? "a._by" : "NULL::bigint")
                        .with("wanted", Sql.join(", ", values))
                        .with("twins", twins)
                        .with("isNew", isNew)
                        .with("present", Sql.list(revisions, column -> "a." + column))
                        .with("revisions", String.join(", ", revisions))
                        .with("sameRow", sameRow));
    }

    /** A key's row counts as a twin only if its closed versions all do. The sides are grouped together, since a join could be planned for too few rows. */
    private void matchCurrent(Sql closedBefore, Sql closedAfter) {
        run(Sql.of("""
                UPDATE {current} r SET _written_in = x.wanted
                FROM (SELECT {key}, max(present) AS present, CASE WHEN bool_and(same) THEN max(earlier) ELSE :revision END AS wanted
                      FROM (SELECT {key(a)}, a._written_in AS present, f._written_in AS earlier, {sameState} AS same
                            FROM {former} f JOIN {current} a ON {same key(a, f)} WHERE {fromCurrent}
                            UNION ALL SELECT {key}, NULL, NULL, false FROM ({closedBefore}) b
                            UNION ALL SELECT {key}, NULL, NULL, false FROM ({closedAfter}) a) sides
                      GROUP BY {key}) x
                WHERE {same key(r, x)} AND x.present <> x.wanted;
                DELETE FROM {former} f USING {current} a WHERE {fromCurrent} AND {same key(a, f)} AND a._written_in <> :revision""")
                .with("sameState", SAME_STATE)
                .with("closedBefore", closedBefore)
                .with("closedAfter", closedAfter)
                .with("fromCurrent", FROM_CURRENT));
    }

    /** Holds for the rows a that some loads have written in this change. */
    private Sql isNew(String loadColumn, List<Long> loads) {
        return scope.tagged("a", loadColumn, loads);
    }

    private void run(Sql statement) {
        session.sql().update(statement.bind("revision", session.revision()));
    }
}
