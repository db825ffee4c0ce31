package dev.lalian.history.events;

import dev.lalian.db.Sql;
import dev.lalian.history.storage.ColumnIndexes;
import dev.lalian.history.storage.StorageColumn;
import dev.lalian.history.storage.TableSql;
import dev.lalian.history.trace.KeyComparison;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;

/** A load has written those of its events that show. */
record EventTrace(TableSql sql, long loadId) implements LoadTrace {

    @Override
    public List<StorageColumn> identity() {
        return StorageColumn.eventIdentity(sql.schema());
    }

    @Override
    public Sql written(List<Column> columns) {
        return Sql.of(
                        "SELECT {names}, event_date AS _day, true AS _day_written{flags} FROM {current} WHERE _load_id = :load")
                .with("names", String.join(", ", namesWith(columns)))
                .with("flags", LoadTrace.flags(columns, LoadTrace::raisedFlags))
                .bind("load", loadId)
                .using(sql);
    }

    @Override
    public List<Sql> holders(List<Column> unique, Sql values) {
        return List.of(Sql.of("SELECT {names} FROM ({values}) v JOIN {current} c ON {same}")
                .with("names", Sql.list(namesWith(unique), name -> "c." + name))
                .with("values", values)
                .with("same", ColumnIndexes.sameValues(unique, "c", "v"))
                .using(sql));
    }

    @Override
    public Optional<KeyComparison> sinceEarlierLoads() {
        return Optional.empty();
    }

    @Override
    public Optional<KeyComparison> sinceReplacedLoad() {
        return Optional.empty();
    }
}
