package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.load.files.LoadFiles;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.OptionalInt;
import tools.jackson.databind.JsonNode;

/** Makes sure of the table and the token before anything is uploaded, and makes the table if it is asked to. */
final class TablePreparation {
    private final Invocation invocation;
    private final LoadTarget target;

    TablePreparation(Invocation invocation, LoadTarget target) {
        this.invocation = invocation;
        this.target = target;
    }

    /** Returns the version of its definition, or nothing if a dry run has only shown how it would be made. */
    OptionalInt prepare(boolean create, LoadFiles sample) throws IOException {
        OptionalInt existing = findVersion();
        if (existing.isPresent()) {
            return existing;
        }
        if (!create || !target.flags().partition().isEmpty()) {
            throw CommandFailure.refusal(
                    create
                            ? "There is no table %s, and a suggestion has no partitionBy. Define it with lalian apply."
                            : "There is no table %s. Check the name, or add --create to make it from these files.",
                    target.table());
        }
        ApiCall suggest =
                target.reading().addTo(ApiCall.post("definitions", "suggest").with("notes", true));
        JsonNode suggestion = invocation
                .api()
                .send(suggest.sending(sample.sample(target.reading().contentType())))
                .json();
        // A sample takes its time, and a PUT would change a table that another command has made meanwhile.
        existing = findVersion();
        return existing.isPresent() ? existing : create(suggestion);
    }

    private OptionalInt findVersion() throws IOException {
        try {
            return version(invocation.api().send(ApiCall.get("tables", target.table())));
        } catch (ApiRefusal refusal) {
            if (refusal.is(ErrorCode.NOT_FOUND)) {
                return OptionalInt.empty();
            }
            throw refusal;
        }
    }

    private OptionalInt create(JsonNode suggestion) throws IOException {
        boolean dryRun = target.flags().isDryRun();
        JsonNode definition = suggestion.required("definition");
        ApiReply made = invocation
                .api()
                .send(ApiCall.put("tables", target.table())
                        .withFlag("dryRun", dryRun)
                        .sendingJson(definition));
        Printer printer = invocation.printer();
        printer.notice(
                "%s the table %s, with the key %s.",
                dryRun ? "This would make" : "Made",
                target.table(),
                definition.path("key").valueStream().map(JsonNode::asString).collect(joining(", ")));
        printer.notice(
                "  Columns: %s.",
                definition
                        .path("columns")
                        .valueStream()
                        .map(column -> column.path("name").asString() + " "
                                + column.path("type").asString())
                        .collect(joining(", ")));
        suggestion.path("notes").forEach(note -> printer.notice("  %s", note.asString()));
        if (!dryRun) {
            return version(made);
        }
        printer.line(
                "%s: a dry run. Nothing was stored, and without the table the load was not tried.", target.table());
        printer.document(suggestion);
        return OptionalInt.empty();
    }

    private static OptionalInt version(ApiReply table) {
        return OptionalInt.of(table.json().required("definitionVersion").asInt());
    }
}
