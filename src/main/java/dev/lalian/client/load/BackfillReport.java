package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.Printer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a backfill has done.
 *
 * @param correction what its correction did to the table, or would do; null if it made none
 * @param discarded held loads of earlier runs, for the same days
 * @param leftHeld other held loads of the same days
 */
record BackfillReport(
        LoadTarget target,
        List<BackfillDay> days,
        @Nullable JsonNode correction,
        List<Long> discarded,
        List<Long> leftHeld) {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Document(
            String table,
            boolean dryRun,
            List<Day> days,
            @Nullable JsonNode correction,
            List<Long> discarded,
            List<Long> leftHeld) {}

    private record Day(LocalDate date, @Nullable Long load, String status, boolean sent, long rows, long rejected) {}

    static String command(String verb, List<Long> loads) {
        return "lalian %s %s"
                .formatted(verb, loads.stream().sorted().map(Object::toString).collect(joining(" ")));
    }

    void print(Printer printer) {
        printHeadline(printer);
        printer.line(
                "  Counts: rows %,d%s.",
                total("rows"),
                Stream.of("rejected", "erased")
                        .filter(count -> total(count) > 0)
                        .map(count -> String.format(Locale.ROOT, ", %s %,d", count, total(count)))
                        .collect(joining()));
        List<String> lines = new ArrayList<>(ReceiptLines.ofFields(receipts().toList()));
        if (correction != null) {
            lines.add("  " + ReceiptLines.ofEffect(correction.path("effect")));
            for (JsonNode failed : correction.path("failedChecks")) {
                lines.add("  Load %s has warnings.".formatted(failed.path("load")));
                lines.addAll(CheckLines.of(failed.path("checks")));
            }
        }
        lines.forEach(line -> printer.line("%s", line));
        if (correction != null) {
            ReceiptLines.printSample(correction.path("sample"), printer);
        }
        printNextSteps(printer);
        printer.document(new Document(
                target.table(),
                isDryRun(),
                days.stream().map(this::forPrograms).toList(),
                correction,
                discarded,
                leftHeld));
    }

    private void printHeadline(Printer printer) {
        long fresh = receipts().filter(load -> !load.isActive()).count();
        String what = "%s, %s of %s to %s"
                .formatted(
                        target.table(),
                        target.mode(),
                        days.get(0).receipt().date(),
                        days.get(days.size() - 1).receipt().date());
        if (isDryRun()) {
            printer.line(
                    "%s: a dry run%s. Nothing was stored.",
                    what, correction == null ? "" : " at revision " + correction.path("revision"));
        } else if (fresh == 0) {
            printer.line("%s: all days were in already. Nothing has changed.", what);
        } else if (correction == null) {
            printer.line("%s: the new days are held, and have changed no table.", what);
        } else {
            printer.line("%s: all days are in, as revision %s.", what, correction.path("revision"));
        }
        long replacing = correction != null
                ? correction.path("loadsRemoved").size()
                : receipts()
                        .filter(load -> load.json().path("findings").hasNonNull("replaces"))
                        .count();
        printer.line(
                "  Days: new %,d%s, in already %,d, uploaded %,d.",
                fresh,
                replacing == 0 ? "" : String.format(Locale.ROOT, " (%,d in place of other loads)", replacing),
                days.size() - fresh,
                days.stream().filter(BackfillDay::wasSent).count());
    }

    private void printNextSteps(Printer printer) {
        List<Long> held = LoadReceipt.ids(receipts().filter(LoadReceipt::isHeld).toList());
        if (receipts().anyMatch(LoadReceipt::isDryRun)) {
            printer.line(
                    "  Deletes and checks are judged only on stored days. To see the effect, run this with --hold, and then with --dry-run.");
        } else if (correction == null && !held.isEmpty()) {
            printer.line("  To put them in, run this without --hold, or: %s", command("activate", held));
        }
        if (!discarded.isEmpty()) {
            printer.line("  Discarded the loads that an earlier run had held for these days: %,d.", discarded.size());
        }
        if (!leftHeld.isEmpty()) {
            printer.notice(
                    "Other loads are still held for these days. If they are not wanted, an admin discards them with: %s",
                    command("withdraw", leftHeld));
        }
    }

    private Day forPrograms(BackfillDay day) {
        LoadReceipt load = day.receipt();
        return new Day(
                load.date(),
                load.isDryRun() ? null : load.id(),
                correction != null && !isDryRun() ? "active" : load.status(),
                day.wasSent(),
                load.count("rows"),
                load.count("rejected"));
    }

    private boolean isDryRun() {
        return target.flags().isDryRun();
    }

    private long total(String count) {
        return receipts().mapToLong(load -> load.count(count)).sum();
    }

    private Stream<LoadReceipt> receipts() {
        return days.stream().map(BackfillDay::receipt);
    }
}
