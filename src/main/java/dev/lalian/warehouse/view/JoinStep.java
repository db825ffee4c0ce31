package dev.lalian.warehouse.view;

import dev.lalian.commit.PastState;
import dev.lalian.query.plan.Filter;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A checked join of any kind. */
sealed interface JoinStep permits ResolvedJoin, CalendarJoin {
    /** From 1. */
    int number();

    /** The columns to its left that decide what it finds. */
    Stream<ColumnOrigin> inputs();

    /** Those that what it finds must meet to match. */
    List<Filter> filters();

    /** Whether it finds nothing, because what it found would tell its reader of a masked value. */
    boolean blind();

    JoinStep knownAt(Function<Table, PastState> past);

    JoinStep until(LocalDate day);

    JoinStep unmasked();

    default String alias() {
        return ColumnOrigin.alias(number());
    }
}
