package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.TableHistory;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every version that a load writes names a key that is live on its first day, unless one of its values is null.
 *
 * @param liveSpans as {@link TableHistory#liveSpans}, of the table that has this key
 */
record Reference(List<Column> key, List<Sql> liveSpans) implements Check.Rule {

    /** Each value is looked up once. Shards can be joined to such a list, though not asked what they lack. */
    @Override
    public Optional<Sql> offenders(JudgedLoad load, List<Column> columns) {
        Sql rows = load.writtenWithValues(columns, LoadTrace.WRITTEN);
        List<String> names = Stream.concat(columns.stream().map(StorageLayout::value), Stream.of("_day"))
                .toList();
        Sql missing = Sql.of("SELECT DISTINCT {names} FROM ({rows}) r")
                .with("names", String.join(", ", names))
                .with("rows", rows);
        for (Sql spans : liveSpans) {
            missing = Sql.of("""
                    WITH sought AS MATERIALIZED ({missing})
                    SELECT * FROM sought
                    EXCEPT
                    SELECT s.* FROM sought s JOIN ({spans}) k ON ({values}) = ({key}) AND s._day BETWEEN k._from AND k._until""")
                    .with("missing", missing)
                    .with("spans", spans)
                    .with("values", Sql.list(columns, column -> "s." + StorageLayout.value(column)))
                    .with("key", Sql.list(key, column -> "k." + StorageLayout.value(column)));
        }
        return Optional.of(load.matching(rows, columns, missing, names));
    }
}
