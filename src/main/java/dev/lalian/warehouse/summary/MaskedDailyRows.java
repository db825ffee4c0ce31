package dev.lalian.warehouse.summary;

import dev.lalian.access.Caller;
import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A summary's rows with masks in place of its masked groups and measures. Groups that have one mask are one, so no order tells them apart. */
record MaskedDailyRows(SummaryInStorage stored, DailyRows clear) implements DailyRows {
    static DailyRows seenBy(Caller caller, SummaryInStorage stored, DailyRows clear) {
        return !caller.unmasked() && stored.summary().hasMasks() ? new MaskedDailyRows(stored, clear) : clear;
    }

    @Override
    public Sql days() {
        return merged(clear.days());
    }

    @Override
    public Optional<Sql> months() {
        return clear.months().map(this::merged);
    }

    @Override
    public DailyRows within(LocalDate from, LocalDate to) {
        return new MaskedDailyRows(stored, clear.within(from, to));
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

    private Sql merged(Sql relation) {
        return Sql.of("({rows})").with("rows", stored.summary().rolledUp(masked(relation), Grain.DAY, Sql.of("true")));
    }

    private Sql masked(Sql relation) {
        return Sql.of("(SELECT v.day, {fields} FROM {relation} v WHERE {kept})")
                .with(
                        "fields",
                        Sql.list(stored.summary().fields(), field -> field.shownIn("v") + " AS " + field.sqlName()))
                .with("relation", relation)
                .with("kept", kept());
    }

    /** That a row is there could tell that a masked value met a filter, or is its day. Then only those stay that have a figure to show. */
    private String kept() {
        List<Measure> measures = stored.summary().measures();
        if (measures.stream().noneMatch(Measure::picksByMaskedValue)) {
            return "true";
        }
        Stream<String> figures = measures.stream()
                .filter(measure -> !measure.field().isMasked())
                .map(measure -> measure.field().in("v") + (measure.function().addsUp() ? " <> 0" : " IS NOT NULL"));
        return String.join(" OR ", Stream.concat(Stream.of("false"), figures).toList());
    }
}
