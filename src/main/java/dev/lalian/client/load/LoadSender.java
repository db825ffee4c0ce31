package dev.lalian.client.load;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import tools.jackson.databind.JsonNode;

/**
 * Sends a load and waits for its end. The service accepts the extract first, so a connection that breaks during the merge costs no second
 * upload. If the acceptance itself is lost, the load is sent again, and the service knows it for a retry.
 */
public final class LoadSender {
    private static final int SECONDS_BETWEEN_PROGRESS = 1;
    /** Shorter than the time-out of most proxies. */
    private static final int SECONDS_OF_A_WAIT = 25;

    private final Invocation invocation;

    public LoadSender(Invocation invocation) {
        this.invocation = invocation;
    }

    /**
     * Returns only if the load is active, was a dry run, or is held as its sender asked.
     *
     * @param load a POST to a table's loads, with its parameters and its body
     */
    public LoadReceipt send(ApiCall load) throws IOException {
        LoadReceipt receipt = await(submit(load));
        requireNotStopped(receipt);
        return receipt;
    }

    /** The retry of a load that was sent to be held answers its receipt, also once a check has kept it out. */
    void requireNotStopped(LoadReceipt receipt) {
        if (receipt.isStoppedByCheck()) {
            throw stoppedByCheck(receipt.id(), receipt.json().path("checks"));
        }
    }

    CommandFailure stoppedByCheck(long load, JsonNode checks) {
        CheckLines.of(checks).forEach(line -> invocation.printer().notice("%s", line));
        return CommandFailure.refusal(
                "Load %d is held for a failed check, and has changed no table. Send a corrected extract, or let an admin activate it with a reason.",
                load);
    }

    /** For people, and as the document for programs. */
    public void print(LoadReceipt receipt) {
        ReceiptLines.of(receipt).forEach(line -> invocation.printer().line("%s", line));
        ReceiptLines.printSample(receipt.json().path("sample"), invocation.printer());
        invocation.printer().document(receipt.json());
    }

    /** Returns as soon as the service has stored the extract. */
    LoadReceipt submit(ApiCall load) throws IOException {
        return new LoadReceipt(invocation
                .api()
                .send(load.withHeader("Prefer", "respond-async"))
                .json());
    }

    /** A result tells how the load stands now, so one that was taken out again in the meantime is no success. */
    LoadReceipt await(LoadReceipt accepted) throws IOException {
        int seconds = invocation.shell().isTerminal() ? SECONDS_BETWEEN_PROGRESS : SECONDS_OF_A_WAIT;
        LoadReceipt receipt = accepted;
        while (receipt.isRunning()) {
            showProgress(receipt);
            ApiCall result = ApiCall.get("tables", accepted.table(), "loads", accepted.id(), "result");
            receipt = new LoadReceipt(
                    invocation.api().send(result.with("wait", seconds)).json());
        }
        if (!receipt.isActive() && !receipt.isHeld() && !receipt.isDryRun()) {
            throw CommandFailure.refusal(
                    "Load %d went into %s, but has been %s since. See lalian log %s before you send it again.",
                    receipt.id(), receipt.table(), receipt.status(), receipt.table());
        }
        return receipt;
    }

    private void showProgress(LoadReceipt running) {
        JsonNode progress = running.json().path("progress");
        if (progress.path("waiting").asBoolean()) {
            invocation.printer().progress("Load %d waits for its turn", running.id());
        } else {
            invocation
                    .printer()
                    .progress(
                            "Load %d has read %,d rows",
                            running.id(), progress.path("rowsRead").asLong());
        }
    }
}
