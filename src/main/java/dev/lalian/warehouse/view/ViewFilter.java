package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.plan.Filter;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a view's rows must meet, once they are joined.
 *
 * @param withholds whether it keeps no row, because those that it kept would tell its reader of a masked value
 */
record ViewFilter(List<Condition> conditions, boolean withholds) {
    /** A filter on a field of the table that has this number in the view. */
    record Condition(int joinNumber, Filter filter) {
        ColumnOrigin origin() {
            return new ColumnOrigin(joinNumber, filter.field());
        }
    }

    Sql sql() {
        return withholds
                ? Sql.of("false")
                : Sql.all(conditions.stream()
                        .map(each -> Filter.sql(List.of(each.filter()), ColumnOrigin.alias(each.joinNumber())))
                        .toList());
    }

    Stream<ColumnOrigin> inputs() {
        return conditions.stream().map(Condition::origin);
    }

    ViewFilter unmasked() {
        return new ViewFilter(
                conditions.stream()
                        .map(each -> new Condition(
                                each.joinNumber(),
                                each.filter().on(each.filter().field().unmasked())))
                        .toList(),
                false);
    }
}
