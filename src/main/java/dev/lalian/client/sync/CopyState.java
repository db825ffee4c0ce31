package dev.lalian.client.sync;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a copy has come. It is stored with its rows. */
record CopyState(String table, long revision, long versions, Details details) {

    /**
     * Stored as JSON.
     *
     * @param service its URL
     * @param commit see {@link TableFeed#commitOf}
     * @param indexes see {@link FollowedTable#indexes}
     * @param found the copy's columns as its database listed them, in order. Any later change of them shows against this
     */
    record Details(
            String service,
            @Nullable String commit,
            List<CopyColumn> columns,
            List<List<String>> indexes,
            List<SqlColumn> found) {}
}
