package dev.lalian.alert;

import dev.lalian.commit.CommitDraft;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committer;
import dev.lalian.history.Effect;
import dev.lalian.table.Table;
import org.springframework.stereotype.Component;

/** Raises an alert for each commit that changes what a table had. */
@Component
class CorrectionAlerts implements Committer.Listener {
    private final Outbox outbox;

    CorrectionAlerts(Outbox outbox) {
        this.outbox = outbox;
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
                        Alert.Corrected.Difference.of(effect)));
    }

    private static boolean corrects(CommitOperation operation, Effect effect) {
        return switch (operation) {
            case REPLACE, WITHDRAW, RESTORE, ROLLBACK, UNDO, CORRECTION, ERASURE -> true;
            case DEFINITION -> effect.keys() > 0;
            case LOAD, RENAME -> false;
        };
    }
}
