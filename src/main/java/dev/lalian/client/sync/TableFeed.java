package dev.lalian.client.sync;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.export.ExportDownload;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiReply;
import dev.lalian.client.output.ScratchFile;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The calls of the service that a copy is kept by. */
record TableFeed(Invocation invocation, String name) {

    String service() throws IOException {
        return invocation.api().url();
    }

    FollowedTable describe() throws IOException {
        ApiReply reply = invocation.api().send(ApiCall.get("tables", name));
        if (!reply.json().has("columnIds")) {
            throw CommandFailure.refusal(
                    "The service does not give the columnIds of %s. Check LALIAN_URL, or upgrade the service to this release.",
                    name);
        }
        return reply.as(FollowedTable.class);
    }

    /**
     * Tells the commit of a revision from any other of that number: one of another service or table, or one that a recovery has lost.
     * Tables that change together share the time, and no load. Null if there is no such commit.
     */
    @Nullable
    String commitOf(long revision) throws IOException {
        JsonNode commit = invocation
                .api()
                .send(ApiCall.get("tables", name, "commits")
                        .with("before", revision + 1)
                        .with("limit", 1))
                .json()
                .path("commits")
                .path(0);
        return commit.path("revision").asLong(-1) == revision
                ? commit.path("at").asString() + " +" + commit.at("/loadsAdded/0") + " -" + commit.at("/loadsRemoved/0")
                : null;
    }

    /** It is refused with {@code TABLE_CHANGED} unless the table is still as described. */
    FeedFile download(FollowedTable table, long since) throws IOException {
        ApiCall call = ApiCall.get("tables", name, "feed").with("since", since).with("revision", table.revision());
        FileChannel file = ScratchFile.open();
        try {
            ExportDownload.csv().saveTemporarily(invocation, call, file);
            return new FeedFile(file, table.feedColumns());
        } catch (IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }
}
