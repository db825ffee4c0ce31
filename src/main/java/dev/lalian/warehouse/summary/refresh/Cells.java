package dev.lalian.warehouse.summary.refresh;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRelations;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What makes stored rows one <b>cell</b>, which is counted again as a whole: a day, the groups and perhaps more. Null equals null in it.
 */
record Cells(List<Key> keys) {
    /**
     * @param value SQL for it, in which {@code %s} stands for a row's alias
     * @param standIn any value of its type
     */
    record Key(String value, String standIn) {
        static Key of(Field field) {
            return new Key("%s." + field.sqlName(), field.standIn());
        }

        static Key ofDate(String column) {
            return of(new Field(column, ColumnType.DATE, column));
        }

        String in(String alias) {
            return value.formatted(alias);
        }
    }

    static Cells of(ResolvedSummary summary, List<Key> others) {
        return new Cells(
                Stream.concat(others.stream(), summary.groups().stream().map(Key::of))
                        .toList());
    }

    /** Runs statements that join by {@link #same}. Statistics know nothing of the changes, and a nested loop over them would be quadratic. */
    static <T> T joinedByHash(SummaryRelations relations, Supplier<T> statements) {
        relations.run(Sql.of("SET LOCAL enable_nestloop = off"));
        T result = statements.get();
        relations.run(Sql.of("SET LOCAL enable_nestloop TO DEFAULT"));
        return result;
    }

    String listIn(String alias) {
        return Sql.list(keys, key -> key.in(alias));
    }

    /** The condition that two rows are of one cell. Unlike IS NOT DISTINCT FROM, it can be hashed. */
    String same(String alias, String other) {
        return String.join(
                " AND ",
                keys.stream()
                        .map(key -> "coalesce(%1$s, %3$s) = coalesce(%2$s, %3$s) AND (%1$s IS NULL) = (%2$s IS NULL)"
                                .formatted(key.in(alias), key.in(other), key.standIn()))
                        .toList());
    }
}
