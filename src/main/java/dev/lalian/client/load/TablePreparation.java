package dev.lalian.client.load;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes sure of a load's table and the token before any row is read, and makes the table if it is asked to. */
public record TablePreparation(Invocation invocation, String table, LoadFlags flags, CreateFlags creation) {
    @FunctionalInterface
    public interface Drafter<E extends Exception> {
        DraftedDefinition draft() throws IOException, E;
    }

    /** Returns the table's description, or nothing if a dry run has only shown how it would be made. */
    public <E extends Exception> Optional<ApiReply> prepare(Drafter<E> drafter) throws IOException, E {
        creation.check();
        Optional<ApiReply> existing = find();
        if (existing.isPresent()) {
            return existing;
        }
        if (!creation.create || !flags.partition().isEmpty()) {
            throw CommandFailure.refusal(
                    creation.create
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
            ApiReply described = invocation.api().send(ApiCall.get("tables", table));
            requireGivenKey(described.json());
            return Optional.of(described);
        } catch (ApiRefusal refusal) {
            if (refusal.is(ErrorCode.NOT_FOUND)) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private void requireGivenKey(JsonNode definition) {
        if (!creation.key().isEmpty()
                && !Set.copyOf(creation.keyIn(definition)).equals(Set.copyOf(keyOf(definition)))) {
            throw CommandFailure.refusal(
                    "%s exists, with the key %s, and --key would not change that. Leave it out, or change the definition with lalian dump and apply.",
                    table, String.join(", ", keyOf(definition)));
        }
    }

    private static List<String> keyOf(JsonNode definition) {
        return definition.path("key").valueStream().map(JsonNode::asString).toList();
    }

    private Optional<ApiReply> create(DraftedDefinition draft) throws IOException {
        boolean dryRun = flags.isDryRun();
        ObjectNode definition = draft.definition();
        if (!creation.key().isEmpty()) {
            definition.set("key", ClientJson.MAPPER.valueToTree(creation.keyIn(definition)));
        }
        ApiReply made = invocation
                .api()
                .send(ApiCall.put("tables", table).withFlag("dryRun", dryRun).sendingJson(definition));

        Printer printer = invocation.printer();
        printer.notice(
                "%s the table %s, with the key %s.",
                dryRun ? "This would make" : "Made", table, String.join(", ", keyOf(definition)));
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
