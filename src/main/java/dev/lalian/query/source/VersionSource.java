package dev.lalian.query.source;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.query.Lookup;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.LookupsPlan;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.query.plan.VersionsPlan;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A source whose keys have versions. A day that it is given may be a column of an outer query. */
public interface VersionSource extends Source {
    /** The fields in which two versions of one key can differ, their dates aside. */
    List<Field> tracked();

    /** The fields whose changes open no version, so that the versions before and after show the same value. */
    List<Field> untracked();

    @Override
    VersionSource knownAt(Function<Table, PastState> past);

    @Override
    default Source until(LocalDate day) {
        return new VersionsUntil(this, day);
    }

    /** The versions in force on a day. */
    Sql on(Sql day, Reach reach);

    /** The versions that overlap these days. */
    Sql between(Sql from, Sql to, Reach reach);

    /** The key fields of at least those keys whose state has changed after a day. */
    Sql keysChangedAfter(Sql day);

    /**
     * The key fields of at least those keys whose rows some changes can have reached, each key once. Empty if there are none.
     * A source that is made of others must follow their changes itself.
     *
     * @param everyVersion whether closed versions matter too, or the dates of the open one
     */
    default Optional<Sql> keysReachedBy(KeyChanges changes, boolean everyVersion) {
        return tables().stream().findFirst().flatMap(changes::keysOf);
    }

    /** Those keys as the outer rows of a comparison of that day with a later one. */
    default Sql keysToCompare(Sql day, Reach reach) {
        // The OFFSET makes an export sort the few keys that changed. A page walks all keys in order until it is full.
        return reach == Reach.EVERYTHING
                ? Sql.of("{keys} OFFSET 0").with("keys", keysChangedAfter(day))
                : keysChangedAfter(day);
    }

    /** For a lateral join: the version, if any, that the key of the outer row {@code q} has on a day. */
    default Sql versionOfOuterKey(Sql day) {
        // The limit keeps this a probe: merged into the outer query, it could be planned as a scan of every key.
        return Sql.of("SELECT * FROM ({versions}) v WHERE {sameKey} LIMIT 1")
                .with("versions", on(day, Reach.FEW_KEYS))
                .with("sameKey", Field.equalIn(key(), "v", "q"));
    }

    /**
     * The {@code position} and the version of each lookup that finds one.
     *
     * @param lookups a relation {@code q} of the key fields, {@code as_of} and {@code position}
     */
    default Sql versionsFor(Sql lookups) {
        return Sql.of("SELECT q.position, v.* FROM {lookups} CROSS JOIN LATERAL ({version}) v")
                .with("lookups", lookups)
                .with("version", versionOfOuterKey(Sql.verbatim("q.as_of")));
    }

    @Override
    default QueryPlan plan(Question question, Selection selection, Reach reach) {
        return VersionsPlan.of(this, question, selection, reach);
    }

    @Override
    default QueryPlan planLookups(List<@Nullable Lookup> lookups, List<String> select) {
        return LookupsPlan.of(this, lookups, select);
    }

    @Override
    default Optional<Field> dayOfRow() {
        return Optional.empty();
    }

    @Override
    default List<Field> sqlViewFields() {
        return Field.concat(shown(), Field.VERSION_ID);
    }

    /** Gives each version its id, which is as {@link VersionId#ofVersion} gives it. */
    static Sql withIds(Sql versions, String id) {
        return Sql.of("SELECT v.*, {id} AS _version_id FROM ({versions}) v")
                .with("id", id)
                .with("versions", versions);
    }

    static Sql overlapping(Sql versions, Sql from, Sql to) {
        return Sql.of("SELECT * FROM ({versions}) v WHERE v.start_date <= {to} AND v.end_date >= {from}")
                .with("versions", versions)
                .with("from", from)
                .with("to", to);
    }
}
