package dev.lalian.commit;

import static java.util.stream.Collectors.toSet;

import dev.lalian.db.Sql;
import dev.lalian.history.Effect;
import dev.lalian.history.Footprint;
import dev.lalian.table.Table;
import dev.lalian.table.TableRevisions;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Every commit of every table. They are only ever appended, by the {@link Committer}. */
@Repository
public class Commits {
    /** A commit that lists more days than this is recorded as one that may be on any. */
    private static final int MOST_FILING_DAYS = 4_000;

    private final JdbcClient jdbc;

    Commits(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public List<Commit> newestFirst(Table table, long before, int limit) {
        return Sql.of("""
        SELECT * FROM commits WHERE table_id = :table AND revision < :before AND operation IS NOT NULL
        ORDER BY revision DESC LIMIT :limit""")
                .bind("table", table.id())
                .bind("before", before)
                .bind("limit", limit)
                .on(jdbc)
                .query(Commits::commit)
                .list();
    }

    /** Oldest first. */
    public List<Commit> after(Table table, long revision) {
        return Sql.of(
                        "SELECT * FROM commits WHERE table_id = :table AND revision > :revision AND operation IS NOT NULL ORDER BY revision")
                .bind("table", table.id())
                .bind("revision", revision)
                .on(jdbc)
                .query(Commits::commit)
                .list();
    }

    /** When the table was made or, if that was before there were commits, upgraded. */
    public Instant firstAt(Table table) {
        return Sql.of("SELECT at FROM commits WHERE table_id = :table ORDER BY revision LIMIT 1")
                .bind("table", table.id())
                .on(jdbc)
                .query(OffsetDateTime.class)
                .optional()
                .map(OffsetDateTime::toInstant)
                .orElse(Instant.EPOCH);
    }

    public Footprint footprintOf(Table table, long revision) {
        return Sql.of(
                        "SELECT keys, first_day, first_tracked_day, filing_days::text[], written_by FROM commits WHERE table_id = :table AND revision = :revision")
                .bind("table", table.id())
                .bind("revision", revision)
                .on(jdbc)
                .query((row, number) -> span(row).footprint())
                .single();
    }

    /** What the commits after one revision did, up to another. */
    public CommitSpan between(long tableId, long since, long until) {
        return Sql.of("""
        WITH span AS (SELECT * FROM commits WHERE table_id = :table AND revision > :since AND revision <= :until)
        SELECT EXISTS (SELECT FROM commits WHERE table_id = :table AND revision = :since) AS known,
                       coalesce(sum(keys), 0) AS keys, min(first_day) AS first_day, min(first_tracked_day) AS first_tracked_day,
               CASE WHEN every(filing_days IS NOT NULL) IS NOT FALSE THEN ARRAY(SELECT DISTINCT unnest(filing_days)::text FROM span) END AS filing_days,
               CASE WHEN every(written_by IS NOT NULL OR keys = 0) IS NOT FALSE THEN ARRAY(SELECT DISTINCT unnest(written_by) FROM span) END AS written_by
        FROM span""")
                .bind("table", tableId)
                .bind("since", since)
                .bind("until", until)
                .on(jdbc)
                .query((row, number) -> row.getBoolean("known") ? span(row) : CommitSpan.UNKNOWN)
                .single();
    }

    /**
     * The table has its new revision and counts.
     *
     * @param together the tables that change in this transaction, as they were. The time is after that of their last commits, whatever the clock says
     */
    void append(CommitIntent intent, CommitDraft draft, Instant now, List<Table> together) {
        Effect effect = draft.result().effect();
        Footprint footprint = draft.result().footprint();
        Set<LocalDate> days = footprint.filingDays();
        List<Long> writtenBy = footprint.writtenBy();
        Sql.of("""
        INSERT INTO commits (table_id, revision, at, operation, done_by, reason, loads_added, loads_removed,
                             keys, versions_added, versions_changed, versions_removed, live_keys_before, live_keys_after, first_day,
                             versions, definition_version, filing_days, first_tracked_day, written_by)
        SELECT id, :revision,
               greatest(:now::timestamptz, (SELECT max(at) + INTERVAL '1 microsecond' FROM commits JOIN unnest(:tables, :revisions) t (table_id, revision) USING (table_id, revision))),
               :operation, :by, :reason, :added, :removed, :keys, :versionsAdded, :versionsChanged, :versionsRemoved, :liveBefore, :liveAfter, :firstDay::date,
               versions, definition_version, :filingDays::date[], :firstTrackedDay::date, :writtenBy::bigint[]
        FROM ({tableNow}) t""")
                .with("tableNow", TableRevisions.stateOf(draft.table()))
                .bind("revision", draft.revision())
                .bind("now", now.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC))
                .bindIds("tables", together.stream().map(Table::id).toList())
                .bindIds("revisions", together.stream().map(Table::revision).toList())
                .bind("operation", intent.operation().name())
                .bind("by", intent.by())
                .bind("reason", intent.reason())
                .bindIds("added", draft.loadsAdded())
                .bindIds("removed", draft.loadsRemoved())
                .bind("keys", effect.keys())
                .bind("versionsAdded", effect.versionsAdded())
                .bind("versionsChanged", effect.versionsChanged())
                .bind("versionsRemoved", effect.versionsRemoved())
                .bind("liveBefore", effect.liveKeysBefore())
                .bind("liveAfter", effect.liveKeysAfter())
                .bind("firstDay", effect.firstDay())
                .bind(
                        "filingDays",
                        days == null || days.size() > MOST_FILING_DAYS
                                ? null
                                : days.stream().map(LocalDate::toString).toArray(String[]::new))
                .bind("firstTrackedDay", footprint.firstTrackedDay())
                .bind("writtenBy", writtenBy == null ? null : writtenBy.toArray(Long[]::new))
                .update(jdbc);
    }

    private static CommitSpan span(ResultSet row) throws SQLException {
        Array days = row.getArray("filing_days");
        Array writtenBy = row.getArray("written_by");
        return new CommitSpan(
                row.getLong("keys"),
                row.getObject("first_day", LocalDate.class),
                new Footprint(
                        days == null
                                ? null
                                : Arrays.stream((String[]) days.getArray())
                                        .map(LocalDate::parse)
                                        .collect(toSet()),
                        row.getObject("first_tracked_day", LocalDate.class),
                        writtenBy == null ? null : ids(writtenBy)));
    }

    private static Commit commit(ResultSet row, int number) throws SQLException {
        Effect effect = new Effect(
                row.getLong("keys"),
                row.getLong("versions_added"),
                row.getLong("versions_changed"),
                row.getLong("versions_removed"),
                row.getLong("live_keys_before"),
                row.getLong("live_keys_after"),
                row.getObject("first_day", LocalDate.class));
        return new Commit(
                row.getLong("revision"),
                row.getObject("at", OffsetDateTime.class).toInstant(),
                row.getString("done_by"),
                CommitOperation.valueOf(row.getString("operation")),
                row.getString("reason"),
                ids(row.getArray("loads_added")),
                ids(row.getArray("loads_removed")),
                effect);
    }

    private static List<Long> ids(Array array) throws SQLException {
        return List.of((Long[]) array.getArray());
    }
}
