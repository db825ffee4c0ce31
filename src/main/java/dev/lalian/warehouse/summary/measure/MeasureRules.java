package dev.lalian.warehouse.summary.measure;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNull;

import dev.lalian.common.ColumnType;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.VersionSource;
import dev.lalian.warehouse.summary.Aggregate;
import dev.lalian.warehouse.summary.Measure;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import dev.lalian.warehouse.summary.SummaryRules;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks one measure of a summary's definition, and names the field that is wrong.
 *
 * @param number its place in the summary, from 1
 */
public record MeasureRules(String name, int number, MeasureDefinition written) {
    /**
     * Any measure but a ratio.
     *
     * @param day gives the source's field for a row's day, if the measure needs one
     */
    public Measure over(Source source, Supplier<Field> day) {
        Aggregate function = written.fn();
        if (function == null) {
            throw invalid(path("fn"), "Give count, sum, min, max, avg, distinct, ratio or live.");
        }
        requireAbsent("of", written.of());
        requireAbsent("to", written.to());
        NamedFields columns = new NamedFields(source.name(), source.summaryFields());
        MeasureInput input = function == Aggregate.LIVE ? versionsOf(source, columns) : factsOf(function, columns, day);
        return switch (function) {
            case COUNT -> tally(Combination.COUNT, input);
            case SUM -> tally(Combination.SUM, input);
            case MIN -> tally(Combination.MIN, input);
            case MAX -> tally(Combination.MAX, input);
            case AVG -> quotient(Average.of(sqlName(), input));
            case DISTINCT -> count(new DistinctCount(number, input));
            case LIVE -> count(LiveCount.of(sqlName(), input));
            case RATIO -> throw new IllegalStateException("A ratio has no source.");
        };
    }

    /** The others are the summary's measures that are no ratios, by name. */
    public Measure ratioAmong(Map<String, Measure> others) {
        requireAbsent("column", written.column());
        requireAbsent("filter", written.filter());
        requireAbsent("day", written.day());
        requireAbsent("from", written.from());
        return quotient(new Ratio(operand("of", written.of(), others), operand("to", written.to(), others)));
    }

    private Formula operand(String field, @Nullable String named, Map<String, Measure> others) {
        Measure operand = others.get(named);
        if (operand == null || !Aggregate.SUM.takes(operand.field().type())) {
            throw invalid(path(field), "Name a measure of this summary that is a number and no ratio.");
        }
        return operand.formula();
    }

    private MeasureInput versionsOf(Source source, NamedFields columns) {
        if (!(source instanceof VersionSource)) {
            throw invalid(
                    path("fn"),
                    "%s holds events, which are never in force. Use the fn count or distinct."
                            .formatted(source.name()));
        }
        requireAbsent("column", written.column());
        requireAbsent("day", written.day());
        return new MeasureInput(columns.inDefinition(path("fn"), Field.START_DATE.name()), null, filters(columns));
    }

    private MeasureInput factsOf(Aggregate function, NamedFields columns, Supplier<Field> day) {
        Field column = written.column() == null ? null : columns.inDefinition(path("column"), written.column());
        if (column == null && function == Aggregate.DISTINCT) {
            throw invalid(path("column"), "Name the column whose different values are counted.");
        }
        if (column == null && function != Aggregate.COUNT) {
            throw invalid(path("column"), "Name the column to take the %s of.".formatted(function.word()));
        }
        if (column != null && !function.takes(column.type())) {
            throw invalid(
                    path("column"),
                    "Column %s is %s, which has no %s. Name another, or count the rows that meet a filter."
                            .formatted(column.name(), column.type().word(), function.word()));
        }
        return new MeasureInput(day.get(), column, filters(columns));
    }

    private List<Filter> filters(NamedFields columns) {
        return SummaryRules.filters(columns, path("filter"), written.filter());
    }

    private void requireAbsent(String field, @Nullable Object value) {
        if (value != null) {
            throw invalid(
                    path(field),
                    "The fn %s does not take this field. Leave it out."
                            .formatted(requireNonNull(written.fn()).word()));
        }
    }

    private Measure tally(Combination combination, MeasureInput input) {
        Tally tally = Tally.of(combination, sqlName(), input);
        return Measure.of(tally.column().field().as(name, sqlName()), tally);
    }

    private Measure count(Formula formula) {
        return Measure.of(new Field(name, ColumnType.INTEGER, sqlName()), formula);
    }

    private Measure quotient(Formula formula) {
        return Measure.of(Field.quotient(name, sqlName(), Ratio.PLACES), formula);
    }

    private String sqlName() {
        return "m" + number;
    }

    private String path(String field) {
        return "measures." + name + "." + field;
    }
}
