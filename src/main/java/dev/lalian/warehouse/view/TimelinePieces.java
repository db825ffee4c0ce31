package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What {@link KeyTimeline} and {@link AllTimelines} have in common. Each join through time cuts the versions of the first
 * table into pieces, wherever the joined key changes or has a gap. Equal neighbours then merge into the view's versions.
 */
record TimelinePieces(ResolvedView view) {
    /**
     * Every join of the view, to follow its first table {@code j0}.
     *
     * @param cut writes a join through time, given the earlier ones; it returns the days {@code _from} and {@code _to}
     * @param reach of the joins that take their table on one day
     */
    Sql joins(BiFunction<ResolvedJoin, List<ResolvedJoin>, Sql> cut, Reach reach) {
        List<ResolvedJoin> earlier = new ArrayList<>();
        List<Sql> joins = new ArrayList<>();
        for (JoinStep step : view.steps()) {
            if (step instanceof ResolvedJoin join && join.goesThroughTime()) {
                joins.add(cut.apply(join, List.copyOf(earlier)));
                earlier.add(join);
            } else {
                joins.add(new DayJoins(view).one(step, DaySql.OPEN_END, reach));
            }
        }
        return Sql.join("\n", joins);
    }

    /** The condition that the piece {@code p} does not merge with the one before it in the window {@code w}. */
    Sql opensVersion() {
        Sql afterGap = Sql.of("lag(p.end_date) OVER w + 1 IS DISTINCT FROM p.start_date");
        Sql differs = Sql.of("lag(p.{field}) OVER w IS DISTINCT FROM p.{field}");
        Stream<Sql> changes = view.outsideKey().stream().map(field -> differs.with("field", field.sqlName()));
        return Sql.join(" OR ", Stream.concat(Stream.of(afterGap), changes).toList());
    }

    /** What the view reads of the joined version {@code m}, or nulls if the span {@code s} is a gap. */
    Sql valuesOrNulls(ResolvedJoin join) {
        Sql value = Sql.of("CASE WHEN s._found THEN m.{field} END AS {field}");
        return Sql.join(
                ", ",
                view.used(join).stream()
                        .map(field -> value.with("field", field.sqlName()))
                        .toList());
    }
}
