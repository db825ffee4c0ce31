package dev.lalian.commit;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableSchemas;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds the revision that a caller means, and knows how far back each table can be read. */
@Repository
public class PastStates {
    private final JdbcClient jdbc;
    private final TableSchemas schemas;

    /** The revision is null if the table had none by then. */
    private record Found(
            @Nullable Long revision,
            int definitionVersion,
            long versions,
            long earliest,
            OffsetDateTime earliestAt,
            long newest) {
        boolean isTooEarly() {
            return revision == null || revision < earliest;
        }
    }

    PastStates(JdbcClient jdbc, TableSchemas schemas) {
        this.jdbc = jdbc;
        this.schemas = schemas;
    }

    public PastState newest(Table table) {
        return state(table, find(List.of(table), null).get(0));
    }

    public PastState of(Table table, KnownAt point) {
        return state(table, checked(table, point, find(List.of(table), point).get(0)));
    }

    /**
     * One for each table, in their order, all from one snapshot. The refusal of an instant names none of them, since they may lie
     * beneath a view whose reader does not see them.
     */
    public List<PastState> of(List<Table> tables, KnownAt point) {
        List<Found> found = find(tables, point);
        if (point.instant() != null && found.stream().anyMatch(Found::isTooEarly)) {
            throw EXTRACT_EXPIRED.refusal(
                    "%s: the past reaches back only to %s. Give that or a later one.",
                    point.parameter(),
                    Collections.max(found.stream()
                            .map(each -> each.earliestAt().toInstant())
                            .toList()));
        }
        return IntStream.range(0, tables.size())
                .mapToObj(index -> state(tables.get(index), checked(tables.get(index), point, found.get(index))))
                .toList();
    }

    /** Empty if the table can no longer be read at that revision. */
    public Optional<PastState> ifKept(Table table, long revision) {
        Found found = find(List.of(table), KnownAt.revision(revision)).get(0);
        return found.isTooEarly() || !Long.valueOf(revision).equals(found.revision())
                ? Optional.empty()
                : Optional.of(state(table, found));
    }

    /** Whether the locked table can be read at the revision before its newest. */
    public boolean reachesBack(Table table) {
        return earliest(table) < table.revision();
    }

    /** Makes a revision the table's earliest, and forgets the erased ids that only an earlier one had. */
    public void startAt(Table table, long revision) {
        Sql.of("""
        INSERT INTO past_starts VALUES (:table, :revision) ON CONFLICT (table_id) DO UPDATE SET revision = excluded.revision;
        DELETE FROM erased_versions WHERE table_id = :table AND ended_in <= :revision""").bind("table", table.id()).bind("revision", revision).update(jdbc);
    }

    /** Lets go of the revisions that had been followed by another at some time. Returns the earliest, if that has changed. */
    public Optional<Long> keepFrom(Table table, Instant time) {
        Found then =
                find(List.of(table), new KnownAt("retentionDays", null, time)).get(0);
        Optional<Long> start = Optional.ofNullable(then.revision()).filter(revision -> revision > then.earliest());
        start.ifPresent(revision -> startAt(table, revision));
        return start;
    }

    long earliest(Table table) {
        return find(List.of(table), null).get(0).earliest();
    }

    private static Found checked(Table table, KnownAt point, Found found) {
        Long asked = point.revision();
        boolean passedOver = asked != null && asked > found.newest() && asked < table.nextRevision();
        if (asked != null && !passedOver && (asked < 1 || asked > found.newest())) {
            throw INVALID_REQUEST.refusal(
                    "%s: %s has no revision %d. Give one from %d to %d.",
                    point.parameter(), table.name(), asked, found.earliest(), found.newest());
        }
        if (found.isTooEarly()) {
            throw EXTRACT_EXPIRED.refusal(
                    "%s: the past of %s reaches back only to revision %d, of %s. Give that or a later one.%s",
                    point.parameter(),
                    table.name(),
                    found.earliest(),
                    found.earliestAt().toInstant(),
                    point.parameter().equals("knownAt")
                            ? ""
                            : " A copy that is older starts again, empty, with since=0.");
        }
        if (asked != null && !asked.equals(found.revision())) {
            throw EXTRACT_EXPIRED.refusal(
                    "%s: %s was restored from a backup at revision %d, and lacks revision %d. A copy that has that one starts again, empty, with since=0.",
                    point.parameter(), table.name(), requireNonNull(found.revision()), asked);
        }
        return found;
    }

    private PastState state(Table table, Found found) {
        long revision = requireNonNull(found.revision());
        TableSchema schema = found.definitionVersion() == table.schema().version()
                ? table.schema()
                : schemas.get(table.id(), found.definitionVersion());
        return new PastState(table.id(), revision, schema, found.versions(), revision < found.newest());
    }

    /** Without a point, the newest revisions. */
    private List<Found> find(List<Table> tables, @Nullable KnownAt point) {
        Instant instant = point == null ? null : point.instant();
        Sql latest = instant == null
                ? Sql.of("revision <= :revision ORDER BY revision DESC")
                        .bind("revision", requireNonNullElse(point == null ? null : point.revision(), Long.MAX_VALUE))
                : Sql.of("at <= :instant::timestamptz ORDER BY at DESC")
                        .bind("instant", instant.atOffset(ZoneOffset.UTC));
        List<Sql> ids = IntStream.range(0, tables.size())
                .mapToObj(index -> Sql.of("(:id::bigint, {index})")
                        .bind("id", tables.get(index).id())
                        .with("index", Integer.toString(index)))
                .toList();
        List<Found> found = Sql.of("""
        SELECT c.revision, c.definition_version, c.versions, first.revision, first.at, (SELECT max(revision) FROM commits WHERE table_id = t.id)
        FROM (VALUES {ids}) t (id, position)
        JOIN past_starts p ON p.table_id = t.id
        JOIN commits first ON first.table_id = t.id AND first.revision = p.revision
        LEFT JOIN LATERAL (SELECT * FROM commits WHERE table_id = t.id AND {latest} LIMIT 1) c ON true
        ORDER BY t.position""")
                .with("ids", Sql.join(", ", ids))
                .with("latest", latest)
                .on(jdbc)
                .query((row, number) -> new Found(
                        row.getObject(1, Long.class),
                        row.getInt(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getObject(5, OffsetDateTime.class),
                        row.getLong(6)))
                .list();
        if (found.size() < tables.size()) {
            throw NOT_FOUND.refusal("A table has just been dropped. GET /api/v1/tables lists those that exist.");
        }
        return found;
    }
}
