package dev.lalian.history.staging;

import static java.util.Objects.requireNonNull;

import dev.lalian.common.ColumnType;
import dev.lalian.history.storage.TypedValues;
import dev.lalian.table.Column;
import dev.lalian.table.TableSchema;
import org.jspecify.annotations.Nullable;

/** Most extracts come in key order, which proves without a statement that no key repeats. */
final class KeyOrder {
    private final ColumnType[] types;
    private @Nullable Object[] lastKey = new Object[0];
    private boolean ascending = true;

    KeyOrder(TableSchema schema) {
        this.types = schema.key().stream().map(Column::type).toArray(ColumnType[]::new);
    }

    void note(@Nullable Object[] key) {
        int order = lastKey.length == 0 ? 1 : 0;
        for (int index = 0; ascending && order == 0 && index < key.length; index++) {
            order = TypedValues.compare(types[index], requireNonNull(key[index]), requireNonNull(lastKey[index]));
        }
        ascending &= order > 0;
        lastKey = key;
    }

    boolean isAscending() {
        return ascending;
    }
}
