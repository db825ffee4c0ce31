package dev.lalian.client.status;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.ClientJson;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rollback that was made. */
public record ListedRollback(
        long id,
        LocalDate to,
        @Nullable String reason,
        String by,
        Instant at,
        @Nullable Instant undoneAt,
        List<Part> tables) {
    /** One from before there were commits has no revision. */
    public record Part(
            String table, List<Long> loads, @Nullable Long revision) {}

    /** Those that the token sees, newest first. */
    public static List<ListedRollback> all(ApiClient api) throws IOException {
        return api.listAll(ApiCall.get("rollbacks"), "rollbacks").stream()
                .map(rollback -> ClientJson.MAPPER.treeToValue(rollback, ListedRollback.class))
                .toList();
    }

    public boolean made(ListedCommit commit) {
        return commit.rollsBack()
                && tables.stream()
                        .anyMatch(part -> Objects.equals(part.revision(), commit.revision())
                                && part.loads().equals(commit.loadsRemoved()));
    }
}
