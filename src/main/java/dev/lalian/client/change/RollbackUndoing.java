package dev.lalian.client.change;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import java.io.IOException;
import java.util.List;

/** Puts back the loads of one rollback. */
record RollbackUndoing(long id, boolean allowGap, ConfirmOptions options) implements ConfirmableChange {
    @Override
    public String operation() {
        return "undo";
    }

    @Override
    public ChangeOutcome preview(ApiClient api) throws IOException {
        return ChangeOutcome.ofRollback(
                api.send(call().with("dryRun", true).with("sample", options.sample))
                        .json(),
                true);
    }

    @Override
    public ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException {
        List<String> revisions = preview.tables().stream()
                .map(table -> table.table() + ":" + table.revision())
                .toList();
        return ChangeOutcome.ofRollback(
                api.send(call().with("revisions", revisions)).json(), true);
    }

    @Override
    public String question() {
        return "Undo rollback " + id + "?";
    }

    @Override
    public String whyNothing() {
        return "Rollback " + id + " has been undone, or has no load to put back.";
    }

    private ApiCall call() {
        return ApiCall.post("rollbacks", id, "undo")
                .with("reason", options.reason)
                .withFlag("allowGap", allowGap);
    }
}
