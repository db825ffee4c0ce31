package dev.lalian.warehouse.summary.facts;

import dev.lalian.db.Sql;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.VersionSource;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.measure.LiveCount;
import java.time.LocalDate;
import java.util.List;

/** The steps of a group's {@link LiveCount}s. A version counts from its first day, and no longer from the day after its last. */
public record StepsQuery(MeasureGroup group) {
    /** Returns {@code day}, the groups and the counts, where one of those changes. */
    public Sql of(FactRows versions) {
        List<LiveCount> counts = group.formulas().liveCounts();
        List<Sql> steps = counts.stream()
                .map(live -> Sql.of("coalesce(sum({step}) FILTER (WHERE {picked}), 0) AS {name}")
                        .with("step", versions.signed() ? "ends.step * v._sign" : "ends.step")
                        .with("picked", live.input().picks())
                        .with("name", live.column().name()))
                .toList();
        return Sql.of("""
                        SELECT * FROM (
                            SELECT CASE WHEN ends.step = 1 THEN v.start_date ELSE v.end_date + 1 END AS day{groups}, {steps}
                            FROM ({versions}) v CROSS JOIN (VALUES (1), (-1)) ends (step)
                            WHERE {condition} AND (ends.step = 1 OR v.end_date < {openEnd}) GROUP BY 1{groupFields}) s
                        WHERE {changes}""")
                .with("groups", group.groupsOfFact())
                .with("steps", Sql.join(", ", steps))
                .with("versions", versions.rows())
                .with("condition", versions.condition())
                .with("openEnd", DaySql.OPEN_END)
                .with("groupFields", group.groupFields())
                .with("changes", LiveCount.anyIn(counts, "s"));
    }

    /** From the versions of a source that overlap some days. The counts are right on those days. */
    public Sql within(Source source, LocalDate from, LocalDate to) {
        return of(FactRows.all(((VersionSource) source).between(DaySql.of(from), DaySql.of(to), Reach.EVERYTHING)));
    }
}
