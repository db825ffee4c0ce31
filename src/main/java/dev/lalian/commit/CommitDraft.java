package dev.lalian.commit;

import dev.lalian.history.ChangeResult;
import dev.lalian.table.Table;
import java.util.List;

/**
 * A change that has been made to a locked table, and is yet to be recorded.
 *
 * @param table as it was before
 */
public record CommitDraft(Table table, List<Long> loadsAdded, List<Long> loadsRemoved, ChangeResult result) {
    /** For a change that leaves the active loads as they are. */
    public CommitDraft(Table table, ChangeResult result) {
        this(table, List.of(), List.of(), result);
    }

    public long revision() {
        return table.nextRevision();
    }
}
