package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.facts.AskedFacts;
import dev.lalian.warehouse.summary.facts.FactRows;
import dev.lalian.warehouse.summary.facts.PartsQuery;
import dev.lalian.warehouse.summary.facts.SightingsQuery;
import dev.lalian.warehouse.summary.facts.StepsQuery;
import dev.lalian.warehouse.summary.rollup.Layer;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A summary's rows as they were known or as they stood on a day, counted from the facts by each statement. */
record PastDailyRows(SummaryInStorage stored, AskedFacts facts) implements DailyRows {
    @Override
    public Sql days() {
        ResolvedSummary summary = stored.summary();
        List<Layer> tallies = summary.measureGroups().stream()
                .map(group -> Layer.of(
                        new PartsQuery(group, SummaryInput.of(sourceOf(group), null)).of(factsOf(group)),
                        group.formulas().tallyColumns()))
                .toList();
        Sql all = Sql.of("true");
        return Layer.relationOf(Layer.days(
                summary,
                Layer.of(
                        counted(Layer.union(summary, tallies)),
                        all,
                        summary.formulas().tallyColumns()),
                this::sightings,
                all));
    }

    @Override
    public Sql sightings() {
        ResolvedSummary summary = stored.summary();
        List<Sql> ofEach = summary.measureGroups().stream()
                .flatMap(group -> group.formulas().distinctCounts().stream()
                        .map(distinct -> new SightingsQuery(summary, group, distinct, null).of(factsOf(group))))
                .toList();
        return SightingsQuery.chained(counted(Layer.relationOf(Sql.join(" UNION ALL ", ofEach))), "chain");
    }

    @Override
    public Sql steps() {
        List<Layer> ofEach = stored.summary().measureGroups().stream()
                .filter(group -> !group.formulas().liveCounts().isEmpty())
                .map(group -> Layer.of(
                        new StepsQuery(group).within(sourceOf(group), facts.from(), facts.to()),
                        group.formulas().liveColumns()))
                .toList();
        return counted(Layer.union(stored.summary(), ofEach));
    }

    @Override
    public Optional<Sql> months() {
        return Optional.empty();
    }

    @Override
    public DailyRows within(LocalDate from, LocalDate to) {
        return new PastDailyRows(stored, facts.within(from, to));
    }

    /** It is missing once one of the sources, or the summary, has another definition. */
    @Override
    public Sql revisionFrom(long base) {
        Sql ofTables = Sql.join(
                " + ",
                tables().stream()
                        .map(table -> Sql.of("({revision})").with("revision", facts.revisionOf(table)))
                        .toList());
        // Each names a column of r, since Citus on PostgreSQL 15 and 16 refuses a condition without one beside an outer
        // join.
        List<Sql> unchanged = sources()
                .map(source -> Sql.of("r.revision + ({revision}) IS NOT NULL").with("revision", source.revision()))
                .toList();
        return Sql.of("SELECT revision FROM ({revision}) r WHERE {unchanged}")
                .with("revision", SummaryStorages.revisionAt(stored.relations(), base, ofTables))
                .with("unchanged", Sql.all(unchanged));
    }

    @Override
    public List<String> relations() {
        return sources()
                .flatMap(source -> source.relations().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<Table> tables() {
        return stored.summary().tables();
    }

    private Stream<Source> sources() {
        return stored.summary().measureGroups().stream().map(group -> facts.in(group.source()));
    }

    private Source sourceOf(MeasureGroup group) {
        return facts.in(group.source().unmasked());
    }

    private FactRows factsOf(MeasureGroup group) {
        return FactRows.all(sourceOf(group).current(Reach.EVERYTHING))
                .where(DaySet.between(facts.from(), facts.to(), group.day(), "v"));
    }

    /** Counts a relation before anything else is done with it, so that shards are asked for no more than that. */
    private static Sql counted(Sql relation) {
        return Sql.of("(WITH counted AS MATERIALIZED {relation} SELECT * FROM counted)")
                .with("relation", relation);
    }
}
