package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Makes sure of a load's table and the token before any row is read, and makes the table if it is asked to. */
public record TablePreparation(Invocation invocation, String table, LoadFlags flags) {
    @FunctionalInterface
    public interface Drafter<E extends Exception> {
        DraftedDefinition draft() throws IOException, E;
    }

    /** Returns the table's description, or nothing if a dry run has only shown how it would be made. */
    public <E extends Exception> Optional<ApiReply> prepare(boolean create, Drafter<E> drafter) throws IOException, E {
        Optional<ApiReply> existing = find();
        if (existing.isPresent()) {
            return existing;
        }
        if (!create || !flags.partition().isEmpty()) {
            throw CommandFailure.refusal(
                    create
                            ? "There is no table %s, and a suggestion has no partitionBy. Define it with lalian apply."
                            : "There is no table %s. Check the name, or add --create to make it.",
                    table);
        }
        DraftedDefinition draft = drafter.draft();
        // A draft takes its time, and a PUT would change a table that another command has made meanwhile.
        existing = find();
        return existing.isPresent() ? existing : create(draft);
    }

    private Optional<ApiReply> find() throws IOException {
        try {
            return Optional.of(invocation.api().send(ApiCall.get("tables", table)));
        } catch (ApiRefusal refusal) {
            if (refusal.is(ErrorCode.NOT_FOUND)) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private Optional<ApiReply> create(DraftedDefinition draft) throws IOException {
        boolean dryRun = flags.isDryRun();
        JsonNode definition = draft.definition();
        ApiReply made = invocation
                .api()
                .send(ApiCall.put("tables", table).withFlag("dryRun", dryRun).sendingJson(definition));

        Printer printer = invocation.printer();
        printer.notice(
                "%s the table %s, with the key %s.",
                dryRun ? "This would make" : "Made",
                table,
                definition.path("key").valueStream().map(JsonNode::asString).collect(joining(", ")));
        printer.notice(
                "  Columns: %s.",
                definition
                        .path("columns")
                        .valueStream()
                        .map(column -> column.path("name").asString() + " "
                                + column.path("type").asString())
                        .collect(joining(", ")));
        draft.notes().forEach(note -> printer.notice("  %s", note));
        if (!dryRun) {
            return Optional.of(made);
        }
        printer.line("%s: a dry run. Nothing was stored, and without the table the load was not tried.", table);
        printer.document(draft);
        return Optional.empty();
    }
}
