package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.facts.AskedFacts;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The measures that one pass over one source gives: those with the same {@code day}.
 *
 * @param number from 1; it marks the group's rows in {@link SummaryRelations#parts}
 * @param groupBy the source's fields for the summary's groups
 */
record MeasureGroup(int number, Source source, Field day, List<Field> groupBy, List<Measure> measures) {
    /**
     * The rows of {@link SummaryRelations#parts} for the facts that are filed under some days. Facts that no measure counts
     * are left out, unless a change of a joined table could still make them count: those are kept, without a day.
     */
    Sql parts(DaySet filingDays) {
        SummaryInput input = input();
        Field filedBy = input.filedBy();
        Field settledOn = input.settledOn();
        Sql counts = counts();
        Sql always = Sql.of("true");
        return Sql.of("""
                        SELECT {number}, {filedOn}, CASE WHEN {hasDay} THEN {day} END{groups}, {measures}, {settledOn}
                        FROM ({rows}) v WHERE {onFilingDay} AND {kept} GROUP BY {positions}""")
                .with("number", Integer.toString(number))
                .with("filedOn", filedBy == null ? "NULL::date" : filedBy.dayIn("v"))
                .with("hasDay", settledOn == null ? always : counts)
                .with("day", day.dayIn("v"))
                .with(
                        "groups",
                        groupBy.stream().map(group -> ", " + group.in("v")).collect(joining()))
                .with(
                        "measures",
                        Sql.join(
                                ", ",
                                measures.stream().map(Measure::ofSourceRows).toList()))
                .with("settledOn", settledOn == null ? "NULL::date" : "max(" + settledOn.in("v") + ")")
                .with("rows", input.rows().apply(filingDays.isAll() ? Reach.EVERYTHING : Reach.FEW_KEYS))
                .with("onFilingDay", filedBy == null ? always : filingDays.holds(filedBy, "v"))
                .with("kept", settledOn == null ? counts : always)
                .with(
                        "positions",
                        Sql.list(
                                IntStream.rangeClosed(2, 3 + groupBy.size())
                                        .boxed()
                                        .toList(),
                                String::valueOf));
    }

    /** The daily rows of these measures, counted from some facts. The summary's other measures are null. */
    Sql countedFrom(AskedFacts facts, ResolvedSummary summary) {
        List<Sql> values = summary.measures().stream()
                .map(measure -> measures.contains(measure)
                        ? measure.ofSourceRows()
                        : Sql.verbatim("NULL::" + measure.field().type().sql()))
                .toList();
        String groups = groupBy.stream().map(group -> ", " + group.in("v")).collect(joining());
        return Sql.of("SELECT {day}{groups}, {measures} FROM ({rows}) v WHERE {asked} AND {counts} GROUP BY 1{groups}")
                .with("asked", DaySet.between(facts.from(), facts.to(), day, "v"))
                .with("day", day.dayIn("v"))
                .with("groups", groups)
                .with("measures", Sql.join(", ", values))
                .with("rows", facts.in(source.unmasked()).current(Reach.EVERYTHING))
                .with("counts", counts());
    }

    /** The filing days whose facts may differ after some changes.
     *
     * @param unsettled gives those that have a fact which depends on a joined table on some day or later
     */
    DaySet reachedBy(Function<Table, TableChange> changes, Function<LocalDate, DaySet> unsettled) {
        SummaryInput input = input();
        List<Table> tables = source.tables();
        DaySet reached = changes.apply(tables.get(0)).filingDays();
        for (Table joined : tables.subList(1, tables.size())) {
            TableChange change = changes.apply(joined);
            if (!change.filingDays().isEmpty()) {
                boolean known = input.joinedOnADay().contains(joined.name())
                        && change.since().isAfter(Source.FIRST_DAY);
                reached = reached.and(known ? unsettled.apply(change.since()) : DaySet.ALL);
            }
        }
        return input.filedBy() != null || reached.isEmpty() ? reached : DaySet.ALL;
    }

    /** The condition that some measure counts the row {@code v}. */
    private Sql counts() {
        List<Sql> conditions = measures.stream()
                .map(Measure::filters)
                .distinct()
                .map(filters -> Filter.sql(filters, "v"))
                .toList();
        return Sql.of("{day} IS NOT NULL AND ({meetsAny})")
                .with("day", day.in("v"))
                .with("meetsAny", Sql.join(" OR ", conditions));
    }

    private SummaryInput input() {
        Stream<Field> read = Stream.concat(groupBy.stream(), measures.stream().flatMap(Measure::reads));
        return source.unmasked().summaryInput(read.map(Field::unmasked).anyMatch(Field.START_DATE::equals));
    }
}
