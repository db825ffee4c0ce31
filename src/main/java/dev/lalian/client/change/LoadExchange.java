package dev.lalian.client.change;

import static java.util.stream.Collectors.toMap;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Activates and withdraws loads as one correction. A person overrules the checks that the preview shows. With --yes nobody looks, so the
 * service's rule for jobs holds: it lets in only failures that it has answered before, to a call with another reason.
 */
record LoadExchange(
        List<Long> activate,
        List<Long> withdraw,
        boolean allowGap,
        @Nullable Double maxDeletePercent,
        ConfirmOptions options)
        implements ConfirmableChange {
    private record Request(
            List<Long> activate,
            List<Long> withdraw,
            @Nullable String reason,
            boolean allowGap,
            @Nullable Double maxDeletePercent,
            boolean overrule,
            boolean dryRun,
            @Nullable Integer sample,
            Map<String, Long> revisions,
            Map<Long, String> statuses,
            @Nullable List<Failure> failures) {}

    private record Failure(long load, String check, long keys) {}

    @Override
    public String operation() {
        return "correction";
    }

    @Override
    public ChangeOutcome preview(ApiClient api) throws IOException {
        return send(api, true, ChangeOutcome.NOT_PREVIEWED);
    }

    @Override
    public ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException {
        return send(api, false, preview);
    }

    @Override
    public String question() {
        return activate.isEmpty() ? "Withdraw these loads?" : "Make this change?";
    }

    @Override
    public String whyNothing() {
        return activate.isEmpty() ? "The loads are out already." : "The loads are active already.";
    }

    private ChangeOutcome send(ApiClient api, boolean dryRun, ChangeOutcome seen) throws IOException {
        Request request = new Request(
                activate,
                withdraw,
                options.reason,
                allowGap,
                maxDeletePercent,
                !options.yes,
                dryRun,
                dryRun ? options.sample : null,
                seen.revisions(),
                seen.loads(TableOutcome::loadsDiscarded).stream().collect(toMap(id -> id, id -> "held")),
                dryRun ? null : failures(seen));
        return ChangeOutcome.ofCorrection(
                api.send(ApiCall.post("corrections").sendingJson(request)).json());
    }

    private static List<Failure> failures(ChangeOutcome preview) {
        return preview.overruled().stream()
                .flatMap(load -> load.holdingChecks()
                        .map(check -> new Failure(
                                load.load(),
                                check.path("name").asString(),
                                check.path("keys").asLong())))
                .toList();
    }
}
