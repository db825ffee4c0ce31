package dev.lalian.client.sync;

import dev.lalian.common.ColumnType;
import dev.lalian.format.DecimalDigits;
import java.util.List;
import java.util.Optional;

/**
 * A column of a copy.
 *
 * @param digits enough for every decimal that has been written to it
 */
record CopyColumn(FeedColumn source, DecimalDigits digits, SqlColumn sql) {

    static Optional<CopyColumn> withId(String id, List<CopyColumn> columns) {
        return columns.stream().filter(column -> column.source.id().equals(id)).findFirst();
    }

    String name() {
        return sql.name();
    }

    boolean holdsDecimalsAsText() {
        return source.type() == ColumnType.DECIMAL && sql.type().endsWith("text");
    }
}
