package dev.lalian.warehouse.summary.refresh;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.Grain;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRelations;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.rollup.Layer;
import java.util.List;
import java.util.function.Function;

/** Counts again what some changes of a summary's tables can have reached, in the caller's transaction. */
public record Recount(SummaryRelations relations, ResolvedSummary summary, Function<Table, TableChange> changes) {
    public void run() {
        for (MeasureGroup group : summary.measureGroups()) {
            if (!group.formulas().liveCounts().isEmpty()) {
                new StepsRefresh(relations, summary, group)
                        .recount(new ChangeReach(relations, group, changes).versions());
            }
        }
        DaySet wholeDays = DaySet.NONE;
        for (MeasureGroup group : summary.measureGroups()) {
            if (!group.formulas().columns().isEmpty()) {
                wholeDays = wholeDays.and(recountFacts(group));
            }
        }
        if (wholeDays.isAll()) {
            prepareSightings();
        }
        addUp(Grain.DAY, wholeDays);
        addUp(Grain.MONTH, wholeDays.wholeMonths());
        relations.run(Sql.of("DELETE FROM {changes}"));
        if (wholeDays.isAll()) {
            relations.run(Sql.of("ANALYZE (SKIP_LOCKED) {parts} (feed, filed_on, settled_on, day), {days}, {months}"));
        }
    }

    private DaySet recountFacts(MeasureGroup group) {
        ReachedRows reached = new ChangeReach(relations, group, changes).facts();
        group.formulas()
                .distinctCounts()
                .forEach(distinct -> new SightingsRefresh(relations, summary, group, distinct).recount(reached));
        return new PartsRefresh(relations, summary, group).recount(reached);
    }

    private void prepareSightings() {
        if (!summary.formulas().distinctCounts().isEmpty()) {
            relations.provideChainIndex();
            relations.run(Sql.of("ANALYZE (SKIP_LOCKED) {sightings}"));
        }
    }

    /** Makes the rows of days or months anew: all those of some days, and on other days those of the cells in {@code changes}. */
    private void addUp(Grain grain, DaySet wholeDays) {
        if (!wholeDays.isEmpty()) {
            replace(grain, wholeDays.holds("day"));
        }
        DaySet others = relations.daysOf(
                Sql.of("SELECT day FROM {changes} WHERE NOT {added}").with("added", wholeDays.holds("day")));
        if (!others.isEmpty()) {
            Cells.Key span = grain == Grain.DAY
                    ? Cells.Key.ofDate("day")
                    : new Cells.Key("date_trunc('month', %s.day::timestamp)", "'epoch'");
            Sql changed = Sql.of("{nearby} AND EXISTS (SELECT FROM {changes} c WHERE {sameCell})")
                    .with("nearby", (grain == Grain.DAY ? others : others.wholeMonths()).holds("day"))
                    .with("sameCell", Cells.of(summary, List.of(span)).same("d", "c"));
            Cells.joinedByHash(relations, () -> replace(grain, changed));
        }
    }

    /** @param condition on a stored row {@code d} */
    private int replace(Grain grain, Sql condition) {
        Formulas formulas = summary.formulas();
        Sql dated = Sql.all(List.of(Sql.of("day IS NOT NULL"), condition));
        Sql rows = grain == Grain.DAY
                ? Layer.days(
                        summary,
                        Layer.of(Sql.of("{parts}"), dated, formulas.tallyColumns()),
                        () -> Sql.of("{sightings}"),
                        dated)
                : Layer.combined(
                        summary, Layer.relationOf(Layer.rowsOf(Sql.of("{days}"), dated)), formulas.columns(), grain);
        String into = grain == Grain.DAY ? relations.days() : relations.months();
        relations.run(Sql.of("DELETE FROM {into} d WHERE {condition}")
                .with("into", into)
                .with("condition", condition));
        return relations.run(Sql.of("INSERT INTO {into} {rows} ORDER BY 1")
                .with("into", into)
                .with("rows", rows));
    }
}
