package dev.lalian.warehouse.summary.refresh;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.warehouse.summary.DaySet;
import dev.lalian.warehouse.summary.MeasureGroup;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRelations;
import dev.lalian.warehouse.summary.facts.FactRows;
import dev.lalian.warehouse.summary.facts.PartsQuery;
import dev.lalian.warehouse.summary.measure.DayColumn;
import java.util.List;
import java.util.stream.Stream;

/** Counts the parts of one group of measures again. In {@code changes}, a part with a negative number of facts is one to take away. */
final class PartsRefresh {
    private final SummaryRelations relations;
    private final ResolvedSummary summary;
    private final MeasureGroup group;
    private final SummaryInput input;
    private final PartsQuery query;
    private final List<DayColumn> tallies;
    private final Cells cells;

    /** The column by whose index both the parts and their facts are found. */
    private final String place;

    PartsRefresh(SummaryRelations relations, ResolvedSummary summary, MeasureGroup group) {
        this.relations = relations;
        this.summary = summary;
        this.group = group;
        this.input = group.input();
        this.query = new PartsQuery(group, input);
        this.tallies = group.formulas().tallyColumns();
        this.cells = Cells.of(
                summary,
                Stream.concat(
                                Stream.of("filed_on", "day").map(Cells.Key::ofDate),
                                query.sumsByScale().stream()
                                        .map(sum -> new Cells.Key(
                                                "scale(%s." + sum.column().name() + ")", "0")))
                        .toList());
        this.place = input.filedBy() == null ? "day" : "filed_on";
    }

    /** Returns the days that must be added up anew as a whole. The other cells that must be are left in {@code changes}. */
    DaySet recount(ReachedRows reached) {
        DaySet filingDays = reached.filingDays();
        DaySet days = filingDays;
        if (filingDays.isAll()) {
            replace(filingDays);
        } else if (!filingDays.isEmpty()) {
            Sql countedOn = Sql.of("SELECT day FROM {parts} WHERE {recounted}").with("recounted", ownOn(filingDays));
            days = relations.daysOf(countedOn);
            replace(filingDays);
            days = days.and(relations.daysOf(countedOn));
        }
        FactRows changed = reached.changed();
        if (changed != null && noteChanges(changed) > 0) {
            DaySet places = relations.daysOf(Sql.of("SELECT {place} FROM {changes} WHERE {owned}")
                    .with("place", place)
                    .with("owned", group.owns()));
            DaySet doubtful = Cells.joinedByHash(relations, () -> {
                merge(places);
                return placesThatLostAnExtreme(places);
            });
            if (!doubtful.isEmpty()) {
                replace(doubtful);
            }
        }
        return days;
    }

    private void replace(DaySet places) {
        FactRows facts = input.filedBy() != null || places.isAll()
                ? ReachedRows.filedOn(places, input)
                : ReachedRows.filedOn(DaySet.ALL, input).where(places.holds(group.day(), "v"));
        relations.run(Sql.of("DELETE FROM {parts} WHERE {recounted}").with("recounted", ownOn(places)));
        relations.run(filled(
                        "INSERT INTO {parts} (feed, filed_on, day, settled_on, facts{groups}{tallies}) SELECT {feed}, * FROM ({counted}) p")
                .with("counted", query.of(facts)));
    }

    /** What the keys gave a cell before, and what they give it now, unless that is the same. Text tells 1.0 from 1.00. */
    private int noteChanges(FactRows changed) {
        return relations.run(filled("""
                        INSERT INTO {changes} (feed, filed_on, day, settled_on, facts{groups}{tallies})
                        SELECT {feed}, filed_on, day, settled_on, sum(facts){groups}{tallies} FROM ({counted}) p
                        GROUP BY filed_on, day, settled_on{groups}{tallies}, ROW(abs(facts){tallies})::text HAVING sum(facts) <> 0""").with("counted", query.of(changed)));
    }

    private void merge(DaySet places) {
        relations.run(filled("""
                        WITH old AS (
                            DELETE FROM {parts} p WHERE {nearby} AND EXISTS (SELECT FROM {changes} c WHERE c.{owned} AND {sameCell})
                            RETURNING filed_on, day, settled_on, facts{groups}{tallies})
                        INSERT INTO {parts} (feed, filed_on, day, settled_on, facts{groups}{tallies})
                        SELECT {feed}, filed_on, day, max(settled_on), sum(facts){groups}{merged}
                        FROM (SELECT * FROM old UNION ALL SELECT filed_on, day, settled_on, facts{groups}{tallies} FROM {changes} WHERE {owned}) p
                        GROUP BY {cell} HAVING sum(facts) > 0""")
                .with("nearby", ownOn(places))
                .with("owned", group.owns())
                .with("sameCell", cells.same("p", "c"))
                .with(
                        "merged",
                        tallies.stream().map(column -> ", " + merged(column)).collect(joining()))
                .with("cell", cells.listIn("p")));
    }

    private static String merged(DayColumn column) {
        return column.combination().addsUp()
                ? "sum(CASE WHEN facts < 0 THEN -%1$s ELSE %1$s END)".formatted(column.name())
                : "%s(%s) FILTER (WHERE facts > 0)"
                        .formatted(column.combination().word(), column.name());
    }

    /** Nothing can be subtracted from a minimum or a maximum. If a fact that had it has left, only the others can tell the new one. */
    private DaySet placesThatLostAnExtreme(DaySet places) {
        List<DayColumn> extremes = tallies.stream()
                .filter(column -> !column.combination().addsUp())
                .toList();
        if (extremes.isEmpty()) {
            return DaySet.NONE;
        }
        return relations.daysOf(Sql.of("""
                        SELECT p.{place} FROM (SELECT * FROM {parts} WHERE {nearby}) p JOIN {changes} c ON c.{owned} AND {sameCell}
                        WHERE p.day IS NOT NULL GROUP BY {cell}, {extremes} HAVING {lost}""")
                .with("place", place)
                .with("nearby", ownOn(places))
                .with("owned", group.owns())
                .with("sameCell", cells.same("p", "c"))
                .with("cell", cells.listIn("p"))
                .with("extremes", Sql.list(extremes, column -> column.field().in("p")))
                .with(
                        "lost",
                        extremes.stream()
                                .map(column ->
                                        "bool_and(c.facts < 0) FILTER (WHERE c.%1$s = p.%1$s)".formatted(column.name()))
                                .collect(joining(" OR "))));
    }

    private Sql ownOn(DaySet places) {
        return Sql.all(List.of(Sql.verbatim(group.owns()), places.holds(place)));
    }

    private Sql filled(String template) {
        return Sql.of(template)
                .with("feed", Integer.toString(group.number()))
                .with("groups", summary.groupsAfterCommas())
                .with(
                        "tallies",
                        ResolvedSummary.afterCommas(
                                tallies.stream().map(DayColumn::field).toList()));
    }
}
