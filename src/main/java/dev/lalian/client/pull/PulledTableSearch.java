package dev.lalian.client.pull;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.draft.DraftedDefinition;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.jdbc.UserDatabase;
import dev.lalian.client.pull.source.SourceRows;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Finds a pull's table, or makes it. */
record PulledTableSearch(PullCommand options, Invocation invocation) {
    /** Empty after a dry run that would have made the table, and so has none to try the load on. */
    Optional<PulledTable> findOrCreate() throws IOException, SQLException {
        Optional<PulledTable> existing = find();
        if (existing.isPresent()) {
            return existing;
        }
        if (!options.create || !options.flags.partition().isEmpty()) {
            throw CommandFailure.refusal(
                    options.create
                            ? "There is no table %s, and a suggestion has no partitionBy. Define it with lalian apply."
                            : "There is no table %s. Check its name, or add --create to make it from the source.",
                    options.table);
        }
        DraftedDefinition draft = draft();
        // A PUT would change a table that another command has made meanwhile.
        existing = find();
        return existing.isPresent() ? existing : create(draft);
    }

    private Optional<PulledTable> create(DraftedDefinition draft) throws IOException {
        Printer printer = invocation.printer();
        draft.notes().forEach(note -> printer.notice("%s", note));
        boolean dryRun = options.flags.isDryRun();
        ApiReply made = invocation
                .api()
                .send(ApiCall.put("tables", options.table)
                        .withFlag("dryRun", dryRun)
                        .sendingJson(draft.definition()));
        if (dryRun) {
            printer.line(
                    "%s would be made with this definition. Nothing was stored, and no row was read.", options.table);
            draft.definition().toPrettyString().lines().forEach(line -> printer.line("%s", line));
            printer.document(made.json());
            return Optional.empty();
        }
        printer.notice(
                "Made the table %s, with the key %s.",
                options.table,
                draft.definition()
                        .path("key")
                        .valueStream()
                        .map(JsonNode::asString)
                        .collect(joining(", ")));
        return Optional.of(made.as(PulledTable.class));
    }

    private Optional<PulledTable> find() throws IOException {
        try {
            return Optional.of(invocation
                    .api()
                    .send(ApiCall.get("tables", options.table, "definition"))
                    .as(PulledTable.class));
        } catch (ApiRefusal refusal) {
            if (refusal.is(ErrorCode.NOT_FOUND)) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private DraftedDefinition draft() throws IOException, SQLException {
        try (UserDatabase database = options.connect(invocation.shell())) {
            if (!SourceRows.isQuery(options.from) && options.key.isEmpty()) {
                return DraftedDefinition.ofTable(invocation.api(), database, options.from.strip());
            }
            try (Statement statement = database.connection().createStatement();
                    ResultSet none =
                            statement.executeQuery(SourceRows.of(options.from).selectingNone())) {
                return DraftedDefinition.ofResult(invocation.api(), database, none.getMetaData(), options.key);
            }
        }
    }
}
