package dev.lalian.benchmark.data;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Orders with a {@code buyer}, who is one of so few that most have bought at that shop before. */
public record ReturningOrderRows(OrderRows orders) implements RowGenerator {
    @Override
    public List<Column> columns() {
        return Stream.concat(orders.columns().stream(), Stream.of(new Column("buyer", "integer")))
                .toList();
    }

    @Override
    public List<String> key() {
        return orders.key();
    }

    /** A shop gets about ten orders from each buyer in 400 days. */
    @Override
    public void append(StringBuilder line, int key, int day) {
        orders.append(line, key, day);
        line.append(',').append(new SplittableRandom(~key).nextInt(Math.max(2, orders.daily() / 25)));
    }
}
