package dev.lalian.client.change;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = {
            "Takes tables back to a day, all or none.",
            "It withdraws every load dated after that day, needs --reason, and can be undone."
        },
        footer = {
            "  lalian rollback shops --to 2024-03-02 --reason \"wrong source\"",
            "  lalian rollback orders order_items --to yesterday --dry-run"
        })
public final class RollbackCommand implements ClientCommand, ConfirmableChange {
    @Parameters(paramLabel = "TABLE", arity = "1..*", description = "The tables.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--to", paramLabel = "DAY", required = true, description = "The last day whose loads stay.")
    @Nullable
    LocalDate to;

    @Mixin
    ConfirmOptions options = new ConfirmOptions();

    private record Request(
            List<String> tables,
            @Nullable LocalDate to,
            @Nullable String reason,
            boolean dryRun,
            Map<String, Long> revisions,
            @Nullable Integer sample) {}

    @Override
    public void run(Invocation invocation) throws IOException {
        if (options.reason == null && !options.dryRun) {
            throw CommandFailure.usage("A rollback needs a --reason, which the log and the audit trail keep.");
        }
        new ChangeDialogue(invocation, options).carryOut(this);
    }

    @Override
    public String operation() {
        return "rollback";
    }

    @Override
    public ChangeOutcome preview(ApiClient api) throws IOException {
        return send(api, new Request(tables, to, options.reason, true, Map.of(), options.sample));
    }

    @Override
    public ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException {
        return send(api, new Request(tables, to, options.reason, false, preview.revisions(), null));
    }

    @Override
    public String question() {
        return "Roll back to " + to + "?";
    }

    @Override
    public String whyNothing() {
        return "No active load is dated after " + to + ".";
    }

    private static ChangeOutcome send(ApiClient api, Request request) throws IOException {
        return ChangeOutcome.ofRollback(
                api.send(ApiCall.post("rollbacks").sendingJson(request)).json(), false);
    }
}
