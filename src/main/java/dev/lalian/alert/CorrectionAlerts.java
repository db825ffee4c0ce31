package dev.lalian.alert;

import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committer;
import dev.lalian.history.Effect;
import dev.lalian.ledger.Ledger;
import dev.lalian.table.Table;
import java.util.List;
import org.springframework.stereotype.Component;

/** Raises an alert for each commit that changes what a table had. */
@Component
class CorrectionAlerts implements Committer.Listener {
    private final Outbox outbox;
    private final Ledger ledger;

    CorrectionAlerts(Outbox outbox, Ledger ledger) {
        this.outbox = outbox;
        this.ledger = ledger;
    }

    @Override
    public void committed(CommitIntent intent, CommitDraft draft) {
        Effect effect = draft.result().effect();
        if (intent.dryRun() || !corrects(intent.operation(), effect)) {
            return;
        }
        Table table = draft.table();
        if (intent.operation() == CommitOperation.ERASURE) {
            outbox.forgetFieldNames(table);
        }
        if (!outbox.isWanted(AlertEvent.CORRECTION, table)) {
            return;
        }
        outbox.raise(
                AlertEvent.CORRECTION,
                table,
                Long.toString(draft.revision()),
                new Alert.Corrected(
                        table.name(),
                        draft.revision(),
                        intent.operation().word(),
                        intent.by(),
                        draft.loadsAdded().size(),
                        draft.loadsRemoved().size(),
                        released(draft),
                        Alert.Corrected.Difference.of(effect)));
    }

    /** The ledger still has the verdicts from before the commit. */
    private List<Alert.Corrected.Released> released(CommitDraft draft) {
        return ledger.among(draft.table(), draft.loadsAdded()).stream()
                .filter(load -> load.verdict().stops())
                .limit(Alert.MOST_NAMES)
                .map(load -> new Alert.Corrected.Released(load.id(), load.slot().date()))
                .toList();
    }

    private static boolean corrects(CommitOperation operation, Effect effect) {
        return switch (operation) {
            case REPLACE, WITHDRAW, RESTORE, ROLLBACK, UNDO, CORRECTION, ERASURE -> true;
            case DEFINITION -> effect.keys() > 0;
            case LOAD, RENAME -> false;
        };
    }
}
