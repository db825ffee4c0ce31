package dev.lalian.query.source;

import static java.util.Objects.requireNonNull;

import dev.lalian.commit.CommitSpan;
import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.table.Table;

/**
 * What the commits of a table with versions did after a state that can still be read.
 *
 * @param until the revision of the last of them
 * @param span its footprint says which loads wrote their rows
 */
public record TouchedKeys(Table table, PastState before, long until, CommitSpan span) {
    /** The key fields of at least those keys that differ, each key once. The cost follows their number. */
    public Sql keys() {
        StorageLayout layout = new StorageLayout(table);
        return Sql.of("""
                        SELECT DISTINCT {key}
                        FROM (SELECT {key} FROM {journal} WHERE _ended_in > :since AND _ended_in <= :until
                              UNION ALL SELECT {key} FROM {closed} WHERE _ended_by = ANY (:loads)) touched
                        ORDER BY {key}""")
                .with("key", Sql.list(table.schema().key(), StorageLayout::value))
                .with("journal", layout.journal())
                .with("closed", layout.closed())
                .bind("since", before.revision())
                .bind("until", until)
                .bindIds("loads", requireNonNull(span.footprint().writtenBy()));
    }
}
