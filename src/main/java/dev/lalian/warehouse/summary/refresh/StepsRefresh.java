package dev.lalian.warehouse.summary.refresh;

import dev.lalian.db.Sql;
import dev.lalian.query.source.Source;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRelations;
import dev.lalian.warehouse.summary.facts.FactRows;
import dev.lalian.warehouse.summary.facts.StepsQuery;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.LiveCount;
import java.util.List;

/** Counts the steps of one group's {@link LiveCount}s again. It finds {@code changes} empty, and leaves it so. */
record StepsRefresh(SummaryRelations relations, ResolvedSummary summary, MeasureGroup group) {
    void recount(ReachedRows reached) {
        StepsQuery query = new StepsQuery(group);
        FactRows changed = reached.changed();
        if (reached.filingDays().isAll()) {
            relations.run(Sql.of("DELETE FROM {steps} WHERE {owned}").with("owned", group.owns()));
            insert(relations.steps(), query.within(group.source().unmasked(), Source.FIRST_DAY, Source.OPEN_END));
            relations.run(Sql.of("ANALYZE (SKIP_LOCKED) {steps}"));
        } else if (changed != null && insert(relations.changes(), query.of(changed)) > 0) {
            DaySet days = relations.daysOf(Sql.of("SELECT day FROM {changes}"));
            Cells.joinedByHash(relations, () -> merge(days));
            relations.run(Sql.of("DELETE FROM {changes}"));
        }
    }

    private int insert(String into, Sql steps) {
        return relations.run(filled(
                        "INSERT INTO {into} (feed, day{groups}, {counts}) SELECT {feed}, * FROM ({counted}) s ORDER BY day")
                .with("into", into)
                .with("counted", steps));
    }

    private int merge(DaySet days) {
        return relations.run(filled("""
                        WITH old AS (
                            DELETE FROM {steps} s WHERE {owned} AND {nearby} AND EXISTS (SELECT FROM {changes} c WHERE {sameCell})
                            RETURNING day{groups}, {counts})
                        INSERT INTO {steps} (feed, day{groups}, {counts})
                        SELECT {feed}, * FROM (
                            SELECT day{groups}, {sums} FROM (SELECT * FROM old UNION ALL SELECT day{groups}, {counts} FROM {changes}) s
                            GROUP BY day{groups}) s
                        WHERE {remains}""")
                .with("owned", group.owns())
                .with("nearby", days.holds("day"))
                .with(
                        "sameCell",
                        Cells.of(summary, List.of(Cells.Key.ofDate("day"))).same("s", "c"))
                .with(
                        "sums",
                        Sql.list(
                                group.formulas().liveColumns(), column -> "sum(%1$s) AS %1$s".formatted(column.name())))
                .with("remains", LiveCount.anyIn(group.formulas().liveCounts(), "s")));
    }

    private Sql filled(String template) {
        return Sql.of(template)
                .with("feed", Integer.toString(group.number()))
                .with("groups", summary.groupsAfterCommas())
                .with("counts", Sql.list(group.formulas().liveColumns(), DayColumn::name));
    }
}
