package dev.lalian.client.change;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The steps of every change: its preview, the question, and the confirmation of just what was shown. */
final class ChangeDialogue {
    private static final int MOST_IN_A_HINT = 10;

    private final ConfirmOptions options;
    private final Printer printer;
    private final ApiClient api;

    ChangeDialogue(Invocation invocation, ConfirmOptions options) throws IOException {
        options.check(invocation);
        this.options = options;
        this.printer = invocation.printer();
        this.api = invocation.api();
    }

    void carryOut(ConfirmableChange change) throws IOException {
        printer.progress("Trying the change");
        ChangeOutcome preview;
        try {
            preview = change.preview(api);
        } catch (ApiRefusal refusal) {
            if (!refusal.is(ErrorCode.CHECK_FAILED) || !options.yes || options.dryRun) {
                throw refusal;
            }
            tryInEarnest(change);
            return;
        }
        if (preview.doesNothing()) {
            endWithNothing(change.whyNothing(), preview.tables());
            return;
        }
        new PreviewLines(api, printer).print(preview);
        if (options.dryRun) {
            printer.line("This was a dry run, so nothing was changed.");
            printer.document(preview);
            return;
        }
        if (!preview.overruled().isEmpty() && options.reason == null) {
            throw CommandFailure.refusal(
                    "Load %d fails a check, so nothing was changed. To let it in, give a --reason.",
                    preview.overruled().get(0).load());
        }
        if (options.asks() && !printer.confirms(warnings(preview) + change.question())) {
            throw CommandFailure.refusal("Nothing was changed.");
        }
        printer.progress("Making the change");
        report(change, confirm(change, preview));
    }

    /**
     * Only a real call notes a failed check in the load's receipt, and raises the alert. If the check passes by now, the change is made.
     */
    private void tryInEarnest(ConfirmableChange change) throws IOException {
        ChangeOutcome outcome = change.confirm(api, ChangeOutcome.NOT_PREVIEWED);
        if (outcome.doesNothing()) {
            endWithNothing(change.whyNothing(), outcome.tables());
        } else {
            report(change, outcome);
        }
    }

    void endWithNothing(String why, List<TableOutcome> tables) {
        printer.line("Nothing to do. %s", why);
        printer.document(new ChangeOutcome(options.dryRun, null, tables));
    }

    private static String warnings(ChangeOutcome preview) {
        return (preview.overruled().isEmpty() ? "" : "This overrules failed checks. ")
                + (preview.loads(TableOutcome::loadsDiscarded).isEmpty()
                        ? ""
                        : "A discarded load cannot be brought back. ");
    }

    private ChangeOutcome confirm(ConfirmableChange change, ChangeOutcome preview) throws IOException {
        try {
            return change.confirm(api, preview);
        } catch (ApiRefusal refusal) {
            if (!refusal.is(ErrorCode.TABLE_CHANGED)) {
                throw refusal;
            }
            SincePreview since = SincePreview.read(api, preview);
            Optional<ChangeOutcome> made = refusal.followsLostAnswer()
                    ? since.findMade(api, change.operation(), options.reason)
                    : Optional.empty();
            made.ifPresent(outcome -> printer.notice("The answer was lost, but the change was made."));
            since.commitsAfter(made.orElse(preview)).forEach(line -> printer.notice("%s", line));
            ChangeOutcome outcome = made.orElseThrow(() -> refusal);
            if (since.hasMovedAgain(outcome)) {
                throw CommandFailure.refusal(
                        "Someone has moved its loads again since. See lalian log before you repeat it.");
            }
            return outcome;
        }
    }

    private void report(ConfirmableChange change, ChangeOutcome outcome) {
        printer.document(outcome);
        for (TableOutcome table : outcome.tables()) {
            if (table.makesCommit()) {
                printer.line("Done: %s is at revision %d.", table.table(), table.revision());
            }
            table.loadsDiscarded().forEach(load -> printer.line("Done: load %d is discarded.", load));
        }
        wayBack(change, outcome).ifPresent(command -> printer.line("To take it back: lalian %s", command));
    }

    private static Optional<String> wayBack(ConfirmableChange change, ChangeOutcome outcome) {
        if (change.operation().equals("rollback")) {
            return Optional.ofNullable(outcome.rollback()).map(id -> "undo " + id);
        }
        List<Long> added = outcome.loads(TableOutcome::loadsAdded);
        List<Long> removed = outcome.loads(TableOutcome::loadsRemoved);
        int moved = added.size() + removed.size();
        if (moved == 0 || moved > MOST_IN_A_HINT) {
            return Optional.empty();
        }
        return Optional.of(
                removed.isEmpty()
                        ? "withdraw " + joined(added, " ")
                        : "activate " + joined(removed, " ")
                                + (added.isEmpty() ? "" : " --withdraw " + joined(added, ",")));
    }

    private static String joined(List<Long> ids, String between) {
        return ids.stream().map(String::valueOf).collect(joining(between));
    }
}
