package dev.lalian.load.check;

import dev.lalian.history.ChangeResult;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.table.Table;
import java.util.List;

/** All that loads know of checks. They run when a load first becomes active, and never in a replay. */
public interface LoadJudge {
    /**
     * Call it when all tables of a change have been changed, before its commit. Returns the failures of each load.
     *
     * @param table locked, as it was before the change
     * @param loads those that the result has entered
     */
    List<List<CheckFailure>> judge(Table table, List<Load> loads, ChangeResult result);
}
