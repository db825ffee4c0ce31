package dev.lalian.warehouse;

import dev.lalian.common.ColumnType;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import java.util.List;
import java.util.Set;

/**
 * A place where a view, a summary or a report compares a field's values.
 *
 * @param ranks whether it asks which is greater, and not only whether they are equal
 * @param values those that it compares them with
 */
public record Comparison(Field field, boolean ranks, List<Object> values) {
    /** Their equal values have one spelling, which is Java's too. */
    private static final Set<ColumnType> SPELT_ONE_WAY =
            Set.of(ColumnType.INTEGER, ColumnType.BOOLEAN, ColumnType.DATE);

    public static Comparison of(Filter filter) {
        return new Comparison(filter.field(), filter.ranks(), filter.values());
    }

    public static Comparison ranking(Field field) {
        return new Comparison(field, true, List.of());
    }

    /** Whether its field has become text and may then compare otherwise: 9 follows 10, and 1.5 is not 1.50. */
    public boolean changesAsText(Comparison later) {
        if (field.type() == ColumnType.TEXT || later.field.type() != ColumnType.TEXT) {
            return false;
        }
        return ranks
                || !(values.isEmpty()
                        || (SPELT_ONE_WAY.contains(field.type())
                                && values.stream().map(String::valueOf).toList().equals(later.values)));
    }
}
