package dev.lalian.warehouse.summary.measure;

import static java.util.Objects.requireNonNull;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import java.util.List;
import java.util.stream.Stream;

/** A count, a sum, a minimum or a maximum. It is a measure by itself, or part of one. */
public record Tally(DayColumn column, MeasureInput input) implements Formula {
    /** A sum of integers is a decimal, since it may not fit in 64 bits. */
    public static Tally of(Combination combination, String name, MeasureInput input) {
        Field field = switch (combination) {
            case COUNT -> new Field(name, ColumnType.INTEGER, name);
            case SUM ->
                new Field(
                        name,
                        ColumnType.DECIMAL,
                        name,
                        null,
                        requireNonNull(input.column()).scale());
            case MIN, MAX -> requireNonNull(input.column()).as(name, name).unmasked();
        };
        return new Tally(new DayColumn(field, combination), input);
    }

    @Override
    public Stream<MeasureInput> inputs() {
        return Stream.of(input);
    }

    @Override
    public List<Tally> tallies() {
        return List.of(this);
    }

    @Override
    public boolean addsUp() {
        return column.combination().addsUp();
    }

    @Override
    public Sql over(Span span) {
        return span.valueOf(column);
    }

    /** Its value for some of the source's rows {@code v}. */
    public Sql ofFacts() {
        Field measured = input.column();
        return Sql.of("{function}({measured}) FILTER (WHERE {picked})")
                .with("function", column.combination().word())
                .with("measured", measured == null ? "*" : measured.in("v"))
                .with("picked", input.picks());
    }

    /** Whether its value has as many places as the longest of its terms. */
    public boolean sumsDecimals() {
        return column.combination() == Combination.SUM
                && requireNonNull(input.column()).type() == ColumnType.DECIMAL;
    }
}
