package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.access.Caller;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.facts.SightingsQuery;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.LiveCount;
import dev.lalian.warehouse.summary.measure.MeasureInput;
import dev.lalian.warehouse.summary.rollup.Layer;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A summary's rows with masks in place of its masked groups and measures. Groups that have one mask are one, so no order tells them apart.
 *
 * @param kept the condition that a row {@code v} of days or months stays
 * @param asked the condition that a sighting is on a day that will be read
 */
record MaskedDailyRows(ResolvedSummary summary, DailyRows clear, String kept, Sql asked) implements DailyRows {
    static DailyRows seenBy(Caller caller, SummaryInStorage stored, DailyRows clear) {
        ResolvedSummary summary = stored.summary();
        return !caller.unmasked() && summary.hasMasks()
                ? new MaskedDailyRows(summary, clear, keptOf(summary), Sql.of("true"))
                : clear;
    }

    /** The rows with all groups as one, which is null. */
    static DailyRows asOneGroup(ResolvedSummary summary, DailyRows rows) {
        List<Field> hidden = summary.groups().stream()
                .map(group -> group.withMask(Mask.HIDE))
                .toList();
        return new MaskedDailyRows(
                new ResolvedSummary(summary.name(), hidden, summary.measures(), summary.measureGroups()),
                rows,
                "true",
                Sql.of("true"));
    }

    @Override
    public Sql days() {
        Sql all = Sql.of("true");
        return recountsValues()
                ? Layer.relationOf(Layer.days(
                        summary,
                        Layer.of(masked(clear.days()), all, summary.formulas().tallyColumns()),
                        this::sightings,
                        all))
                : merged(clear.days());
    }

    @Override
    public Optional<Sql> months() {
        return recountsValues() ? Optional.empty() : clear.months().map(this::merged);
    }

    @Override
    public Sql sightings() {
        Stream<String> shown = shownFormulas().distinctCounts().stream().map(DistinctCount::owns);
        Sql sightings = Sql.of(
                        "(SELECT measure, filed_on, day, digest{previous}{groups} FROM {sightings} v WHERE {asked} AND ({shown}))")
                .with("previous", recountsValues() ? "" : ", previous")
                .with("groups", maskedGroups())
                .with("sightings", clear.sightings())
                .with("asked", asked)
                .with("shown", anyOf(shown));
        return recountsValues()
                ? SightingsQuery.chained(
                        sightings,
                        Sql.of("digest, measure{groups}")
                                .with("groups", summary.groupsAfterCommas())
                                .text())
                : sightings;
    }

    @Override
    public Sql steps() {
        return masked(
                clear.steps(),
                Formulas::liveColumns,
                LiveCount.anyIn(shownFormulas().liveCounts(), "v"));
    }

    @Override
    public DailyRows within(LocalDate from, LocalDate to) {
        return new MaskedDailyRows(
                summary, clear.within(from, to), kept, DaySet.between(from, to, ResolvedSummary.DAY, "v"));
    }

    @Override
    public Sql daysWithData() {
        return masked(clear.days());
    }

    @Override
    public Sql revisionFrom(long base) {
        return clear.revisionFrom(base);
    }

    @Override
    public List<String> relations() {
        return clear.relations();
    }

    @Override
    public List<Table> tables() {
        return clear.tables();
    }

    /** Groups that become one may have values in common. */
    private boolean recountsValues() {
        return !shownFormulas().distinctCounts().isEmpty()
                && summary.groups().stream().anyMatch(Field::isMasked);
    }

    private Sql merged(Sql relation) {
        return Layer.relationOf(
                Layer.combined(summary, masked(relation), summary.formulas().columns(), Grain.DAY));
    }

    private Sql masked(Sql relation) {
        return masked(relation, Formulas::columns, kept);
    }

    private Sql masked(Sql relation, Function<Formulas, List<DayColumn>> columnsOf, String condition) {
        List<DayColumn> shown = columnsOf.apply(shownFormulas());
        List<Field> fields = columnsOf.apply(summary.formulas()).stream()
                .map(column -> column.field().withMask(shown.contains(column) ? null : Mask.HIDE))
                .toList();
        return Sql.of("(SELECT v.day{groups}{fields} FROM {relation} v WHERE {condition})")
                .with("groups", maskedGroups())
                .with("fields", masksOf(fields))
                .with("relation", relation)
                .with("condition", condition);
    }

    private String maskedGroups() {
        return masksOf(summary.groups());
    }

    private Formulas shownFormulas() {
        return shownIn(summary);
    }

    private static Formulas shownIn(ResolvedSummary summary) {
        return new Formulas(summary.measures().stream()
                .filter(measure -> !measure.field().isMasked())
                .map(Measure::formula)
                .toList());
    }

    private static String masksOf(List<Field> fields) {
        return fields.stream()
                .map(field -> ", " + field.shownIn("v") + " AS " + field.sqlName())
                .collect(joining());
    }

    /** That a row is there could tell that a masked value met a filter, or is its day. Then only those stay that have a figure to show. */
    private static String keptOf(ResolvedSummary summary) {
        return summary.formulas().datedInputs().stream().anyMatch(MeasureInput::picksByMaskedValue)
                ? anyOf(shownIn(summary).columns().stream().map(column -> column.hasFigure("v")))
                : "true";
    }

    private static String anyOf(Stream<String> conditions) {
        return String.join(" OR ", Stream.concat(Stream.of("false"), conditions).toList());
    }
}
