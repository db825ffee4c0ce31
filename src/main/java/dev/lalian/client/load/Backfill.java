package dev.lalian.client.load;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.load.files.LoadFiles;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Loads many days as one change: each is held, and one correction activates them all. */
final class Backfill {
    /** Those of one correction. */
    private static final int MOST_LOADS = 10_000;

    private static final String REASON = "A backfill with lalian load";

    private final Invocation invocation;
    private final LoadTarget target;
    private final LoadFlags flags;
    private final List<BackfillDay> days = new ArrayList<>();

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Activation(
            List<Long> activate,
            @Nullable String reason,
            boolean dryRun,
            Map<String, Long> revisions,
            @Nullable Integer sample,
            boolean allowGap,
            @Nullable Double maxDeletePercent) {}

    private record Discard(List<Long> withdraw, String reason, Map<String, Long> revisions) {}

    Backfill(Invocation invocation, LoadTarget target) {
        this.invocation = invocation;
        this.target = target;
        this.flags = target.flags();
    }

    static void requireFit(SortedMap<LocalDate, LoadFiles> files) {
        if (files.size() > MOST_LOADS) {
            throw CommandFailure.refusal(
                    "There are %,d days, and one change takes %,d. Load the earlier ones first, with a path such as dt=19*.",
                    files.size(), MOST_LOADS);
        }
    }

    void run(SortedMap<LocalDate, LoadFiles> files, int definitionVersion) throws IOException {
        DayHolder holder = new DayHolder(invocation, target, definitionVersion, files.firstKey(), files.lastKey());
        JsonNode correction;
        try {
            holdAll(files, holder);
            correction = flags.hold || held().isEmpty() || hasUnstoredDays() ? null : activate(holder);
        } catch (CommandFailure | IOException | UncheckedIOException failure) {
            tellWhereItStopped(List.copyOf(files.keySet()));
            throw failure;
        }
        List<LoadReceipt> rivals =
                holder.rivalsOf(days.stream().map(BackfillDay::receipt).toList());
        List<Long> discarded = correction == null || flags.dryRun ? List.of() : discard(rivals, correction);
        List<Long> leftHeld = new ArrayList<>(LoadReceipt.ids(rivals));
        leftHeld.removeAll(Set.copyOf(discarded));
        new BackfillReport(target, days, correction, discarded, leftHeld).print(invocation.printer());
        if (flags.hold) {
            held().forEach(new LoadSender(invocation)::requireNotStopped);
        }
    }

    private void holdAll(SortedMap<LocalDate, LoadFiles> files, DayHolder holder) throws IOException {
        for (Map.Entry<LocalDate, LoadFiles> day : files.entrySet()) {
            invocation.printer().progress("Day %,d of %,d: %s", days.size() + 1, files.size(), day.getKey());
            days.add(holder.hold(day.getKey(), day.getValue()));
        }
        for (LoadFiles ofDay : files.values()) {
            ofDay.requireUnchanged();
        }
    }

    private boolean hasUnstoredDays() {
        return days.stream().anyMatch(day -> day.receipt().isDryRun());
    }

    private List<LoadReceipt> held() {
        return days.stream()
                .map(BackfillDay::receipt)
                .filter(LoadReceipt::isHeld)
                .toList();
    }

    /** Returns what it did to the table. */
    private JsonNode activate(DayHolder holder) throws IOException {
        invocation.printer().clearProgress();
        invocation.printer().progress("Putting %,d days in", held().size());
        try {
            return requirePassed(correct(activation(flags.revision)));
        } catch (ApiRefusal refusal) {
            // The change that has moved the table on may be this very one.
            if (refusal.is(ErrorCode.TABLE_CHANGED)
                    && refusal.followsLostAnswer()
                    && holder.read(held().get(0).id()).isActive()) {
                return correct(activation(null));
            }
            throw refusal;
        }
    }

    /** An admin's reason would let in a load that has failed a check before, so then there is none. */
    private Activation activation(@Nullable Long revision) {
        return new Activation(
                LoadReceipt.ids(held()),
                held().stream().anyMatch(LoadReceipt::isStoppedByCheck) ? null : REASON,
                flags.dryRun,
                revision == null ? Map.of() : Map.of(target.table(), revision),
                flags.sample,
                flags.allowGap,
                flags.maxDeletePercent);
    }

    /** An admin's dry run shows a known failure as let in, which the backfill itself would not do. */
    private JsonNode requirePassed(JsonNode correction) {
        for (JsonNode failed : correction.path("failedChecks")) {
            if (LoadReceipt.anyHolds(failed.path("checks"))) {
                throw new LoadSender(invocation)
                        .stoppedByCheck(failed.required("load").asLong(), failed.path("checks"));
            }
        }
        return correction;
    }

    /**
     * Discards what earlier runs had held for the days that have just gone in, if the token may. The revision makes sure that none of those
     * loads has become active since.
     */
    private List<Long> discard(List<LoadReceipt> rivals, JsonNode correction) throws IOException {
        Set<LocalDate> activated = held().stream().map(LoadReceipt::date).collect(Collectors.toSet());
        List<Long> ids = LoadReceipt.ids(rivals.stream()
                .filter(rival -> SourceDigest.isPassing(rival) && activated.contains(rival.date()))
                .limit(MOST_LOADS)
                .toList());
        try {
            if (!ids.isEmpty()) {
                correct(new Discard(
                        ids,
                        REASON,
                        Map.of(target.table(), correction.required("revision").asLong())));
            }
            return ids;
        } catch (ApiRefusal notNow) {
            return List.of();
        }
    }

    private JsonNode correct(Object request) throws IOException {
        return invocation
                .api()
                .send(ApiCall.post("corrections").sendingJson(request))
                .json()
                .required("tables")
                .required(0);
    }

    private void tellWhereItStopped(List<LocalDate> dates) {
        Printer printer = invocation.printer();
        if (days.size() < dates.size()) {
            printer.notice("The backfill has stopped at %s, and has changed no table.", dates.get(days.size()));
        }
        if (!held().isEmpty()) {
            printer.notice(
                    "Its held loads are kept, so the same command goes on from here. To give up instead: %s",
                    BackfillReport.command("withdraw", LoadReceipt.ids(held())));
        }
    }
}
