package dev.lalian.client.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.TextTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "status",
        description = {
            "Shows how fresh tables are, and their held and refused loads.",
            "It exits with 0 whatever it finds."
        },
        footer = {
            "  lalian status",
            "  lalian status shops orders",
            "  lalian status --json | jq -r '.tables[] | select(.overdue) | .name'"
        })
public final class StatusCommand implements ClientCommand {
    /** Of one table, unless it was named. */
    private static final int MOST_LOADS = 10;

    @Parameters(paramLabel = "TABLE", arity = "0..*", description = "By default all that the token sees.")
    List<String> names = new ArrayList<>();

    private record Status(List<JsonNode> tables, List<JsonNode> loads) {}

    @Override
    public void run(Invocation invocation) throws IOException {
        Status status = read(invocation.api());
        Printer printer = invocation.printer();
        printer.document(status);
        if (status.tables().isEmpty()) {
            printer.line("The token sees no tables. lalian load --create makes one.");
            return;
        }
        printer.table(freshness(status.tables()));
        if (!status.loads().isEmpty()) {
            printer.line("");
            printLoads(status.loads(), printer);
        }
    }

    private Status read(ApiClient api) throws IOException {
        ApiCall open = ApiCall.get("loads", "open");
        if (names.isEmpty()) {
            return new Status(api.listAll(ApiCall.get("tables"), "tables"), api.listAll(open, "loads"));
        }
        Status status = new Status(new ArrayList<>(), new ArrayList<>());
        for (String name : new LinkedHashSet<>(names)) {
            status.loads().addAll(api.listAll(open.with("table", name), "loads"));
            status.tables().add(api.send(ApiCall.get("tables", name)).json());
        }
        return status;
    }

    private static TextTable freshness(List<JsonNode> descriptions) {
        TextTable lines = new TextTable("TABLE", "LATEST", "LIVE KEYS", "REVISION", "NOTES");
        for (JsonNode description : descriptions) {
            TableFreshness table = ClientJson.MAPPER.treeToValue(description, TableFreshness.class);
            lines.add(
                    table.name(),
                    Objects.toString(table.latestDate(), "no load"),
                    table.liveKeys(),
                    table.revision(),
                    String.join("; ", table.troubles()));
        }
        return lines;
    }

    private void printLoads(List<JsonNode> receipts, Printer printer) {
        int most = names.isEmpty() ? MOST_LOADS : Integer.MAX_VALUE;
        Map<String, List<JsonNode>> byTable = receipts.stream()
                // Those that only wait for their activation may be many, and must not hide the others.
                .sorted(Comparator.comparing(receipt -> !receipt.has("checks") && !receipt.has("refusal")))
                .collect(groupingBy(receipt -> receipt.path("table").asString(), TreeMap::new, Collectors.toList()));
        TextTable lines = new TextTable("LOAD", "TABLE", "DATE", "STATUS", "WHY");
        byTable.values().stream()
                .flatMap(ofTable -> ofTable.stream().limit(most))
                .forEach(receipt -> {
                    ListedLoad load = ListedLoad.of(receipt);
                    lines.add(load.id(), load.table(), load.place(), load.status(), why(receipt));
                });
        printer.table(lines);
        byTable.forEach((table, loads) -> {
            if (loads.size() > most) {
                printer.line("And %d more, which lalian status %s lists.", loads.size() - most, table);
            }
        });
        if (!names.isEmpty()) {
            receipts.forEach(receipt -> printDetails(receipt, printer));
        }
    }

    private static String why(JsonNode receipt) {
        if (receipt.has("refusal")) {
            return receipt.path("refusal").path("code").asString();
        }
        if (receipt.has("progress")) {
            JsonNode progress = receipt.path("progress");
            return progress.path("waiting").asBoolean()
                    ? "waits for earlier loads"
                    : "rows read: " + progress.path("rowsRead");
        }
        return receipt.has("checks")
                ? receipt.path("checks")
                        .valueStream()
                        .map(check -> "\"" + check.path("name").asString() + "\"")
                        .collect(joining(", ", "failed ", ""))
                : "waits to be activated";
    }

    private static void printDetails(JsonNode receipt, Printer printer) {
        if (receipt.has("refusal")) {
            printer.line("");
            printer.line(
                    "Load %s: %s",
                    receipt.path("id"), receipt.path("refusal").path("detail").asString());
        } else if (receipt.has("checks")) {
            printer.line("");
            printer.line("Load %s:", receipt.path("id"));
            CheckLines.of(receipt.path("checks")).forEach(line -> printer.line("%s", line));
        }
    }
}
