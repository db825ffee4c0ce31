package dev.lalian.web.answer;

import dev.lalian.commit.KnownAt;
import dev.lalian.query.Selection;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of a query for rows that have no key and no versions. */
public record ListingOptions(
        @Parameter(description = KnownAt.INSTANT) @Nullable String knownAt,

        @Parameter(
                description =
                        "Takes the facts, and the tables joined to them, as they stood at the end of this business day; of events, those that had happened by then. By default, the current facts.",
                example = "2020-12-08")
        @Nullable
        LocalDate factsAsOf,

        @Parameter(description = QueryOptions.FILTER) @Nullable
        List<String> filter,

        @Parameter(description = "The columns to return, separated by commas.") @Nullable
        List<String> select,

        @Parameter(description = QueryOptions.LIMIT) @Nullable
        Long limit,

        @Parameter(description = QueryOptions.AFTER) @Nullable
        String after,

        @Parameter(description = QueryOptions.REVISION) @Nullable
        Long revision,

        @Parameter(description = QueryOptions.FORMAT) @Nullable
        AnswerFormat format) {
    /** Describes the parameter that totals and reports have besides these. */
    public static final String AS_OF =
            "The last day of each window. By default, the newest day that has data, but never one after the newest load or `factsAsOf`.";

    public @Nullable KnownAt point() {
        return KnownAt.read("knownAt", knownAt);
    }

    Selection selection() {
        return new QueryOptions(null, filter, select, limit, after, revision, format).selection();
    }
}
