package dev.lalian.warehouse.view;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import java.util.List;

/** The versions of one key of a view, that of the outer row {@code r}, found by probing each table's index. */
record KeyTimeline(VersionSource first, ResolvedView view) {
    /** Returns every field but the key's, and both dates. */
    Sql versions() {
        TimelinePieces pieces = new TimelinePieces(view);
        return Sql.of("""
                        SELECT {values}p.start_date, coalesce(lead(p._before) OVER (ORDER BY p.start_date), p._last) AS end_date
                        FROM (
                            SELECT p.*, lag(p.end_date) OVER w AS _before, last_value(p.end_date) OVER w AS _last, {opens} AS _opens
                            FROM (SELECT {fields}, {from} AS start_date, {to} AS end_date FROM ({first}) j0 {joins} WHERE {sameKey} AND {kept}) p
                            WINDOW w AS (ORDER BY p.start_date ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) p
                        WHERE p._opens""")
                .with(
                        "values",
                        view.outsideKey().stream()
                                .map(field -> field.in("p") + ", ")
                                .collect(joining()))
                .with("opens", pieces.opensVersion())
                .with("fields", view.selectList())
                .with("from", startAfter(view.joinsThroughTime()))
                .with("to", endAfter(view.joinsThroughTime()))
                .with("first", first.between(DaySql.FIRST_DAY, DaySql.OPEN_END, Reach.FEW_KEYS))
                .with("joins", pieces.joins(this::cut, Reach.FEW_KEYS))
                .with("sameKey", view.sameKey("j0", "r"))
                .with("kept", view.filter().sql());
    }

    /**
     * Each version within the piece yields itself and the gap after it, in which its columns are null. An empty version
     * before the piece yields the gap at its start.
     */
    private Sql cut(ResolvedJoin join, List<ResolvedJoin> earlier) {
        List<Field> used = view.used(join);
        Sql from = startAfter(earlier);
        Sql to = endAfter(earlier);
        return Sql.of("""
                        CROSS JOIN LATERAL (
                            SELECT {valuesOrNulls}, s._from, s._to
                            FROM (
                                SELECT m.*, lead(m._from, 1, {to} + 1) OVER (ORDER BY m._to) AS _next
                                FROM (
                                    SELECT {used}, greatest(v.start_date, {from}) AS _from, least(v.end_date, {to}) AS _to
                                    FROM ({versions}) v WHERE {sameKey} AND {filter}
                                    UNION ALL
                                    SELECT {nulls}, {from}, {from} - 1) m) m
                            CROSS JOIN LATERAL (VALUES (true, m._from, m._to), (false, m._to + 1, m._next - 1)) s (_found, _from, _to)
                            WHERE s._from <= s._to) {alias}""")
                .with("valuesOrNulls", new TimelinePieces(view).valuesOrNulls(join))
                .with("used", Field.listIn(used, "v"))
                .with("nulls", Sql.list(used, ColumnOrigin::nullFor))
                .with("from", from)
                .with("to", to)
                .with("versions", join.source().between(from, to, Reach.FEW_KEYS))
                .with("sameKey", join.sameKey("v"))
                .with("filter", join.filter())
                .with("alias", join.alias());
    }

    /** A cut stays within the piece that it is given, so the last one has the days of the piece. */
    private static Sql startAfter(List<ResolvedJoin> cuts) {
        return Sql.verbatim(
                cuts.isEmpty() ? "j0.start_date" : cuts.get(cuts.size() - 1).alias() + "._from");
    }

    private static Sql endAfter(List<ResolvedJoin> cuts) {
        return Sql.verbatim(
                cuts.isEmpty() ? "j0.end_date" : cuts.get(cuts.size() - 1).alias() + "._to");
    }
}
