package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.ClientJson;
import dev.lalian.common.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
        report.addFields("Ignored fields", "ignoredFields");
        report.addFields("Missing fields", "missingFields");
        report.addFields("New columns", "addedColumns");
        report.addRejects();
        report.lines.addAll(CheckLines.of(report.json.path("checks")));
        report.lines.addAll(ofSample(report.json.path("sample")));
        return report.lines;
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

    static List<String> ofSample(JsonNode sample) {
        List<String> lines = new ArrayList<>();
        for (JsonNode key : sample) {
            lines.add("  Key " + key.path("key"));
            key.path("before").forEach(version -> lines.add("    before " + version));
            key.path("after").forEach(version -> lines.add("    after  " + version));
        }
        return lines;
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

    private void addFields(String label, String field) {
        if (!json.path(field).isEmpty()) {
            add(
                    "  %s: %s.",
                    label,
                    json.path(field).valueStream().map(JsonNode::asString).collect(joining(", ")));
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
