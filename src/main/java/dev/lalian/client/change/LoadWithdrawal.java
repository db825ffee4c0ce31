package dev.lalian.client.change;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.status.ListedLoad;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Withdraws one load. Unlike a correction, it does not wait for a load that runs, but cancels it. */
record LoadWithdrawal(ListedLoad load, ConfirmOptions options) implements ConfirmableChange {
    @Override
    public String operation() {
        return "withdraw";
    }

    @Override
    public ChangeOutcome preview(ApiClient api) throws IOException {
        return new ChangeOutcome(
                true, null, send(api, call().with("dryRun", true).with("sample", options.sample)));
    }

    @Override
    public ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException {
        // Discarding a load is the same whatever its table has become, as it does while the load waits behind others.
        Long revision = isActive() ? preview.tables().get(0).revision() : null;
        return new ChangeOutcome(false, null, send(api, call().with("revision", revision)));
    }

    @Override
    public String question() {
        return "Withdraw load " + load.id() + "?";
    }

    @Override
    public String whyNothing() {
        return "Load " + load.id() + " has been " + load.status() + ".";
    }

    private ApiCall call() {
        return ApiCall.post("tables", load.table(), "loads", load.id(), "withdraw")
                .with("reason", options.reason)
                .with("status", load.status());
    }

    private List<TableOutcome> send(ApiClient api, ApiCall call) throws IOException {
        List<Long> it = List.of(load.id());
        boolean discards = Set.of("held", "running").contains(load.status());
        return List.of(TableOutcome.of(api.send(call).json())
                .moving(List.of(), isActive() ? it : List.of(), discards ? it : List.of()));
    }

    private boolean isActive() {
        return load.status().equals("active");
    }
}
