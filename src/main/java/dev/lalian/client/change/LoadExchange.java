package dev.lalian.client.change;

import static java.util.stream.Collectors.toMap;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.common.ErrorCode;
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
        try {
            return send(api, null);
        } catch (ApiRefusal refusal) {
            if (!refusal.is(ErrorCode.CHECK_FAILED) || !options.yes || options.dryRun) {
                throw refusal;
            }
            // A dry run leaves no trace. The real call fails too, but notes the failure in the load's receipt and
            // raises the alert.
            send(api, new ChangeOutcome(true, null, List.of()));
            return send(api, null);
        }
    }

    @Override
    public ChangeOutcome confirm(ApiClient api, ChangeOutcome preview) throws IOException {
        return send(api, preview);
    }

    @Override
    public String question() {
        return activate.isEmpty() ? "Withdraw these loads?" : "Make this change?";
    }

    @Override
    public String whyNothing() {
        return activate.isEmpty() ? "The loads are out already." : "The loads are active already.";
    }

    /** A dry run, unless there is a preview to confirm. */
    private ChangeOutcome send(ApiClient api, @Nullable ChangeOutcome preview) throws IOException {
        Request request = preview == null
                ? new Request(
                        activate,
                        withdraw,
                        options.reason,
                        allowGap,
                        maxDeletePercent,
                        !options.yes,
                        true,
                        options.sample,
                        Map.of(),
                        Map.of(),
                        null)
                : new Request(
                        activate,
                        withdraw,
                        options.reason,
                        allowGap,
                        maxDeletePercent,
                        !options.yes,
                        false,
                        null,
                        preview.revisions(),
                        preview.loads(TableOutcome::loadsDiscarded).stream().collect(toMap(id -> id, id -> "held")),
                        failures(preview));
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
