package dev.lalian.commit;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells how far tables are loaded. The ledger implements it, for readers, which cannot depend on the ledger. */
public interface LoadDates {
    /** The business date of the newest load that is active in any of some tables, or was at a point in their past. */
    Optional<LocalDate> newest(List<Table> tables, @Nullable KnownAt point);

    /** A query of that date for one table, at a revision that the statement works out. It is null if no load was active. */
    Sql newestAt(long tableId, Sql revision);

    /** A query of each {@code load_id} that came or went after a state of a table, and whether it {@code was_active} in that state. */
    static Sql changedAfter(PastState state) {
        return changedAfter(state.tableId(), Sql.value(ColumnType.INTEGER, state.revision()));
    }

    static Sql changedAfter(long tableId, Sql revision) {
        return Sql.of("""
                SELECT DISTINCT ON (load_id) load_id, load_id = ANY (loads_removed) AS was_active
                FROM commits, unnest(loads_added || loads_removed) load_id
                WHERE table_id = :table AND revision > {revision}
                ORDER BY load_id, revision""").bind("table", tableId).with("revision", revision);
    }
}
