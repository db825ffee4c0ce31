package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import java.util.List;

/** What {@link KeyTimeline} finds for one key, for every key at once: plain joins, then one sorted pass. */
record AllTimelines(VersionSource first, ResolvedView view) {
    /** Returns every field, and both dates. */
    Sql versions() {
        return Sql.of("""
                        SELECT {fields}, p.start_date,
                               coalesce(lead(p._before) OVER (PARTITION BY {key} ORDER BY p.start_date), p._last) AS end_date
                        FROM (SELECT p.*, max(p.end_date) OVER (PARTITION BY {key}) AS _last FROM ({pieces}) p) p
                        WHERE p._opens""")
                .with("fields", Field.listIn(view.fields(), "p"))
                .with("key", key())
                .with("pieces", pieces());
    }

    /**
     * Returns the key, and the dates of its version on a day if it has one then. It is grouped by the key so that the
     * planner drops a left join to it when no date is read.
     */
    Sql datesOn(Sql day) {
        return Sql.of("""
                        SELECT {key}, max(p.start_date) FILTER (WHERE p._opens AND p.start_date <= {day}) AS start_date,
                               coalesce(min(p._before) FILTER (WHERE p._opens AND p.start_date > {day}), max(p.end_date)) AS end_date
                        FROM ({pieces}) p GROUP BY {key}""").with("key", key()).with("day", day).with("pieces", pieces());
    }

    /** A piece {@code _opens} a version unless it continues the one that ends on {@code _before}. */
    private Sql pieces() {
        TimelinePieces pieces = new TimelinePieces(view);
        return Sql.of("""
                        SELECT p.*, lag(p.end_date) OVER w AS _before, {opens} AS _opens
                        FROM (SELECT {fields}, {from} AS start_date, {to} AS end_date FROM ({first}) j0 {joins} WHERE {kept}) p
                        WINDOW w AS (PARTITION BY {key} ORDER BY p.start_date)""")
                .with("opens", pieces.opensVersion())
                .with("fields", view.selectList())
                .with("from", ResolvedJoin.latestStart(view.joinsThroughTime(), "_from"))
                .with("to", ResolvedJoin.earliestEnd(view.joinsThroughTime(), "_to"))
                .with("first", allVersions(first))
                .with("joins", pieces.joins(this::cut, Reach.EVERYTHING))
                .with("kept", view.filter().sql())
                .with("key", key());
    }

    /**
     * Each version yields itself and the gap before it, and a key's last one the gap after it too. A key's spans then
     * cover all time, so a piece to the left is either cut without loss or matches nothing at all.
     */
    private Sql cut(ResolvedJoin join, List<ResolvedJoin> earlier) {
        List<Field> key = join.source().key();
        return Sql.of("""
                        LEFT JOIN (
                            WITH spans AS MATERIALIZED (
                                SELECT {keyOfSpan}, {valuesOrNulls}, s._from, s._to
                                FROM (
                                    SELECT {used}, lag(v.end_date) OVER w AS _before, lead(v.start_date) OVER w AS _next
                                    FROM ({versions}) v WHERE {filter} WINDOW w AS (PARTITION BY {key} ORDER BY v.start_date)) m
                                CROSS JOIN LATERAL (VALUES
                                    (true, m.start_date, m.end_date),
                                    (false, coalesce(m._before + 1, {firstDay}), m.start_date - 1),
                                    (false, m.end_date + 1, CASE WHEN m._next IS NULL THEN {openEnd} END)) s (_found, _from, _to)
                                WHERE s._from <= s._to)
                            SELECT * FROM spans) {alias} ON {sameKey} AND {alias}._from <= {to} AND {alias}._to >= {from}""")
                .with("keyOfSpan", Sql.list(key, field -> field.in("m") + " AS _key" + key.indexOf(field)))
                .with("valuesOrNulls", new TimelinePieces(view).valuesOrNulls(join))
                .with("used", Field.listIn(view.used(join), "v"))
                .with("versions", allVersions(join.source()))
                .with("filter", join.filter())
                .with("key", Field.listIn(key, "v"))
                .with("firstDay", DaySql.FIRST_DAY)
                .with("openEnd", DaySql.OPEN_END)
                .with("alias", join.alias())
                .with("sameKey", join.sameKey(index -> join.alias() + "._key" + index))
                .with("from", ResolvedJoin.latestStart(earlier, "_from"))
                .with("to", ResolvedJoin.earliestEnd(earlier, "_to"));
    }

    private static Sql allVersions(VersionSource table) {
        return table.between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.EVERYTHING);
    }

    private String key() {
        return Field.listIn(view.key(), "p");
    }
}
