package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import java.util.List;

/**
 * A view on one day, as a plain join. A merged version may reach further than the versions joined, so its dates cost
 * more than its values: they are worked out only if they are read, and from the key's timeline only if nothing simpler
 * settles them.
 *
 * @param timeline the versions of the key of the outer row {@code r}
 */
record DayRows(VersionSource first, ResolvedView view, Sql timeline) {
    Sql on(Sql day, Reach reach) {
        if (neverMerges() && view.joinsThroughTime().isEmpty()) {
            return datedAsFirst(day, reach);
        }
        // Where neighbours may merge, most rows would need their timeline, and all at once are cheaper.
        return reach == Reach.EVERYTHING && (first.isView() || !neverMerges())
                ? datedTogether(day)
                : datedOneByOne(day, reach);
    }

    /** The condition that nothing beneath the key of the outer row {@code r} has changed after a day. */
    Sql unchangedAfter(Sql day) {
        return Sql.of("EXISTS (SELECT FROM ({current}) n WHERE {sameKey} AND n._matched AND n._from <= {day} OFFSET 0)")
                .with("current", joined(DaySql.OPEN_END, Reach.FEW_KEYS, Sql.of("true")))
                .with("sameKey", Field.equalIn(view.key(), "n", "r"))
                .with("day", day);
    }

    /** Nothing cuts or merges the first table's versions. */
    private Sql datedAsFirst(Sql day, Reach reach) {
        return Sql.of("SELECT {fields}, r._own_from AS start_date, r._own_to AS end_date FROM ({rows}) r")
                .with("fields", Field.listIn(view.fields(), "r"))
                .with("rows", joined(day, reach, view.filter().sql()));
    }

    private Sql datedTogether(Sql day) {
        return Sql.of(
                        "SELECT {fields}, d.start_date, {end} AS end_date FROM ({rows}) r LEFT JOIN ({dates}) d ON {sameKey}")
                .with("fields", Field.listIn(view.fields(), "r"))
                .with("end", day.equals(DaySql.OPEN_END) ? day : Sql.of("d.end_date"))
                .with("rows", joined(day, Reach.EVERYTHING, view.filter().sql()))
                .with("dates", new AllTimelines(first, view).datesOn(day))
                .with("sameKey", Field.equalIn(view.key(), "d", "r"));
    }

    /** The short cuts name the first table's dates several times. If those are a view's, the plan would multiply with each layer. */
    private Sql datedOneByOne(Sql day, Reach reach) {
        return Sql.of("SELECT {fields}, {start} AS start_date, {end} AS end_date FROM ({rows}) r")
                .with("fields", Field.listIn(view.fields(), "r"))
                .with("start", first.isView() ? ofTimeline(Field.START_DATE, day) : start(day))
                .with(
                        "end",
                        day.equals(DaySql.OPEN_END) ? day : first.isView() ? ofTimeline(Field.END_DATE, day) : end(day))
                .with("rows", joined(day, reach, view.filter().sql()));
    }

    private Sql start(Sql day) {
        return Sql.of(
                        "CASE WHEN r._matched AND r._from = r._own_from AND {differsBefore} THEN r._from ELSE {ofTimeline} END")
                .with("differsBefore", differsOn(Sql.of("r._from - 1")))
                .with("ofTimeline", ofTimeline(Field.START_DATE, day));
    }

    private Sql end(Sql day) {
        return Sql.of("""
                        CASE WHEN r._matched AND (r._to = {openEnd} OR r._to = r._own_to AND {differsAfter})
                             THEN r._to ELSE {ofTimeline} END""")
                .with("openEnd", DaySql.OPEN_END)
                .with("differsAfter", differsOn(Sql.of("r._to + 1")))
                .with("ofTimeline", ofTimeline(Field.END_DATE, day));
    }

    /** If a row is {@code _matched}, its values hold at least from {@code _from} to {@code _to}. */
    private Sql joined(Sql day, Reach reach, Sql kept) {
        List<ResolvedJoin> throughTime = view.joinsThroughTime();
        return Sql.of("""
                        SELECT {fields}, j0.start_date AS _own_from, j0.end_date AS _own_to,
                               {from} AS _from, {to} AS _to, {matched} AS _matched
                        FROM ({first}) j0 {joins} WHERE {kept}""")
                .with("fields", view.selectList())
                .with("from", ResolvedJoin.latestStart(throughTime, "start_date"))
                .with("to", ResolvedJoin.earliestEnd(throughTime, "end_date"))
                .with(
                        "matched",
                        Sql.all(throughTime.stream().map(DayRows::matched).toList()))
                .with("first", DayJoins.versionsOn(first, day, reach))
                .with("joins", new DayJoins(view).all(day, reach))
                .with("kept", kept);
    }

    /** A null matches nothing on any day, which is as good as knowing the joined version's dates. */
    private static Sql matched(ResolvedJoin join) {
        return Sql.of("({alias}.start_date IS NOT NULL OR num_nulls({on}) > 0)")
                .with("alias", join.alias())
                .with("on", Sql.list(join.on(), ColumnOrigin::sql));
    }

    /** The condition that, on a day next to the row's version, the first table alone gives its key other values or none. */
    private Sql differsOn(Sql day) {
        if (neverMerges()) {
            return Sql.of("true");
        }
        List<ResolvedView.Output> own = outputsOfFirst();
        return Sql.of("""
                        NOT EXISTS (SELECT FROM ({versions}) v
                                    WHERE {sameKey} AND ({valuesThen}) IS NOT DISTINCT FROM ({valuesNow}) OFFSET 0)""")
                .with("versions", first.on(day, Reach.FEW_KEYS))
                .with("sameKey", view.sameKey("v", "r"))
                .with("valuesThen", Sql.list(own, output -> output.origin().in("v")))
                .with("valuesNow", Sql.list(own, output -> output.field().in("r")));
    }

    /** Whether the view shows the first table's version id, or all its tracked columns: neighbouring versions always differ in one. */
    private boolean neverMerges() {
        List<Field> shown =
                outputsOfFirst().stream().map(output -> output.origin().field()).toList();
        return shown.contains(Field.VERSION_ID) || shown.containsAll(first.tracked());
    }

    private List<ResolvedView.Output> outputsOfFirst() {
        return view.outputs().stream()
                .filter(output -> output.origin().joinNumber() == 0)
                .toList();
    }

    private Sql ofTimeline(Field date, Sql day) {
        return Sql.of("(SELECT h.{date} FROM ({timeline}) h WHERE {day} BETWEEN h.start_date AND h.end_date)")
                .with("date", date.sqlName())
                .with("timeline", timeline)
                .with("day", day);
    }
}
