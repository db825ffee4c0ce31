package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.change.SampleLines;
import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A receipt, for people. */
final class ReceiptLines {
    private static final List<String> CHANGES = List.of("inserted", "updated", "deleted", "unchanged");
    private static final List<String> RARE_COUNTS = List.of("duplicates", "late", "afterPeriod", "rejected", "erased");
    private static final int MOST_REJECTS = 10;

    private final LoadReceipt receipt;
    private final JsonNode json;
    private final List<String> lines = new ArrayList<>();

    private ReceiptLines(LoadReceipt receipt) {
        this.receipt = receipt;
        this.json = receipt.json();
    }

    static List<String> of(LoadReceipt receipt) {
        ReceiptLines report = new ReceiptLines(receipt);
        report.addHeadline();
        report.addCounts();
        report.lines.addAll(ofFields(List.of(receipt)));
        report.addRejects();
        report.lines.addAll(CheckLines.of(report.json.path("checks")));

        return report.lines;
    }

    /** The fields that were no columns, and the other way round, in any of these loads. */
    static List<String> ofFields(List<LoadReceipt> loads) {
        return Stream.of(
                        named("Ignored fields", "ignoredFields", loads),
                        named("Missing fields", "missingFields", loads),
                        named("New columns", "addedColumns", loads))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> named(String label, String field, List<LoadReceipt> loads) {
        return loads.stream()
                .flatMap(load -> load.json().path(field).valueStream())
                .map(JsonNode::asString)
                .distinct()
                .reduce((some, next) -> some + ", " + next)
                .map(names -> "  %s: %s.".formatted(label, names));
    }

    static String ofEffect(JsonNode effect) {
        return String.format(
                Locale.ROOT,
                "Versions: %,d added, %,d changed, %,d removed. Live keys: %,d, before %,d.",
                effect.path("versionsAdded").asLong(),
                effect.path("versionsChanged").asLong(),
                effect.path("versionsRemoved").asLong(),
                effect.path("liveKeysAfter").asLong(),
                effect.path("liveKeysBefore").asLong());
    }

    static void printSample(JsonNode sample, Printer printer) {
        if (!sample.isEmpty()) {
            printer.table(SampleLines.of(sample.valueStream().toList()));
        }
    }

    private void addHeadline() {
        String what = "%s, %s of %s%s%s"
                .formatted(
                        receipt.table(),
                        json.path("mode").asString(),
                        receipt.date(),
                        json.path("batch").asLong() == 0 ? "" : ", batch " + json.path("batch"),
                        json.path("partition")
                                .propertyStream()
                                .map(part -> ", " + part.getKey() + ":"
                                        + part.getValue().asString())
                                .collect(joining()));
        if (receipt.isDryRun()) {
            add("%s: a dry run at revision %s. Nothing was stored.", what, json.path("revision"));
            if (receipt.isRepeated()) {
                add("  It would change nothing, since load %d has the same extract.", receipt.id());
            } else if (json.path("findings").hasNonNull("replaces")) {
                add("  It would replace load %s.", json.at("/findings/replaces"));
            }
        } else if (receipt.isHeld()) {
            add(
                    "%s: load %d is held, and has changed no table. Put it in with lalian activate %d.",
                    what, receipt.id(), receipt.id());
        } else if (receipt.isRepeated()) {
            add("%s: load %d was in already. Nothing has changed.", what, receipt.id());
        } else {
            add("%s: load %d is in, as revision %s.", what, receipt.id(), json.path("revision"));
        }
    }

    /** A held load has counted no keys yet. */
    private void addCounts() {
        Stream<String> shown = Stream.of(
                        Stream.of("rows"),
                        CHANGES.stream().filter(name -> !receipt.isHeld()),
                        RARE_COUNTS.stream().filter(name -> receipt.count(name) > 0))
                .flatMap(names -> names);
        add(
                "  %s.",
                shown.map(name -> String.format(Locale.ROOT, "%s %,d", name, receipt.count(name)))
                        .collect(joining(", ", "Counts: ", "")));
        if (!receipt.isHeld() && !receipt.isRepeated()) {
            add("  %s", ofEffect(json.path("effect")));
        }
    }

    private void addRejects() {
        if (receipt.isDryRun()) {
            json.at("/findings/rejects")
                    .valueStream()
                    .limit(MOST_REJECTS)
                    .forEach(reject -> add(
                            "  %s",
                            ClientJson.MAPPER.treeToValue(reject, Fault.class).describe()));
        } else if (receipt.count("rejected") > 0) {
            add("  The rejected rows are at /api/v1/tables/%s/loads/%d/rejects.", receipt.table(), receipt.id());
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String template, Object... arguments) {
        lines.add(String.format(Locale.ROOT, template, arguments));
    }
}
