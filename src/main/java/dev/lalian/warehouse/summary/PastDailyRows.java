package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.facts.AskedFacts;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A summary's rows as they were known or as they stood on a day, counted from the facts by each statement. */
record PastDailyRows(SummaryInStorage stored, AskedFacts facts) implements DailyRows {
    @Override
    public Sql days() {
        ResolvedSummary summary = stored.summary();
        Sql parts = Sql.of("(WITH parts (day, {fields}) AS MATERIALIZED ({parts}) SELECT * FROM parts)")
                .with("fields", Sql.list(summary.fields(), Field::sqlName))
                .with(
                        "parts",
                        Sql.join(
                                " UNION ALL ",
                                summary.measureGroups().stream()
                                        .map(group -> group.countedFrom(facts, summary))
                                        .toList()));
        return Sql.of("({days})").with("days", summary.rolledUp(parts, Grain.DAY, Sql.of("true")));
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
        List<Sql> unchanged = sources()
                .map(source -> Sql.of("({revision}) IS NOT NULL").with("revision", source.revision()))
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
}
