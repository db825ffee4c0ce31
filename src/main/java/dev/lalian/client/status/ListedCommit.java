package dev.lalian.client.status;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.ClientJson;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One change of a table. */
public record ListedCommit(
        long revision,
        Instant at,
        String by,
        String operation,
        @Nullable String reason,
        List<Long> loadsAdded,
        List<Long> loadsRemoved,
        ListedEffect effect) {
    private static final int PAGE = 1_000;

    /** The newest commits after a revision, newest first. */
    public static List<ListedCommit> newest(ApiClient api, String table, long after, int most) throws IOException {
        List<ListedCommit> commits = new ArrayList<>();
        ApiCall call = ApiCall.get("tables", table, "commits").with("limit", Math.min(most, PAGE));
        while (true) {
            JsonNode page = api.send(call).json();
            for (JsonNode entry : page.required("commits")) {
                ListedCommit commit = ClientJson.MAPPER.treeToValue(entry, ListedCommit.class);
                if (commit.revision() <= after) {
                    return commits;
                }
                commits.add(commit);
                if (commits.size() == most) {
                    return commits;
                }
            }
            if (!page.hasNonNull("next")) {
                return commits;
            }
            call = ApiCall.following(page.get("next").asString());
        }
    }

    public List<Long> movedLoads() {
        return Stream.concat(loadsAdded.stream(), loadsRemoved.stream()).toList();
    }

    public boolean rollsBack() {
        return operation.equals("rollback");
    }
}
