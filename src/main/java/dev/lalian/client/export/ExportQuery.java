package dev.lalian.client.export;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which rows to export. The service refuses those that do not suit what is read. */
final class ExportQuery {

    /** In the order in which a name is looked for. */
    enum Kind {
        TABLE("tables"),
        VIEW("views"),
        SUMMARY("summaries"),
        REPORT("reports");

        private final String path;

        Kind(String path) {
            this.path = path;
        }
    }

    @Parameters(paramLabel = "TABLE", description = "The table, view, summary or report.")
    private String name = "";

    @Option(
            names = "--as-of",
            paramLabel = "DAY",
            description = "The rows in force on this day. For a summary or a report, the day on which its windows end.")
    private @Nullable LocalDate asOf;

    @Option(names = "--versions", description = "The whole history: every version of every key.")
    private boolean versions;

    @Option(names = "--from", paramLabel = "DAY", description = "The first day of --versions, events or a summary.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day of those.")
    private @Nullable LocalDate to;

    @Option(names = "--key", paramLabel = "VALUE", description = "Only this key. Give it once for each key column.")
    private List<String> key = new ArrayList<>();

    @Option(
            names = "--filter",
            paramLabel = "COLUMN:OP:VALUE",
            description = "Only rows that meet this, such as city:eq:York. It may be repeated.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--select", paramLabel = "COLUMNS", description = "Only these columns, separated by commas.")
    private List<String> select = new ArrayList<>();

    @Option(
            names = "--known-at",
            paramLabel = "WHEN",
            description = "What was known at this revision or instant, before later corrections.")
    private @Nullable String knownAt;

    @Option(names = "--limit", paramLabel = "ROWS", description = "At most so many rows.")
    private @Nullable Long limit;

    @Option(names = "--grain", paramLabel = "UNIT", description = "Rolls a summary's days up by week or month.")
    private @Nullable String grain;

    @Option(names = "--windows", paramLabel = "DAYS", description = "A summary's totals over these, such as 7,30,all.")
    private @Nullable String windows;

    @Option(
            names = "--facts-as-of",
            paramLabel = "DAY",
            description = "A summary or a report of the facts as they stood on this day.")
    private @Nullable LocalDate factsAsOf;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "table, view, summary or report. By default the first of these that has the name.")
    private @Nullable Kind kind;

    String name() {
        return name;
    }

    boolean hasLimit() {
        return limit != null;
    }

    ApiCall call(ApiClient api) throws IOException {
        if (versions && asOf != null) {
            throw CommandFailure.usage(
                    "--as-of gives one day, and --versions all. Leave one out, or bound the versions with --from and --to.");
        }
        Kind found = kind == null ? findKind(api) : kind;
        return ApiCall.get(found.path, name, question(found))
                .with("asOf", asOf)
                .with("from", from)
                .with("to", to)
                .with("key", key)
                .with("filter", filters)
                .with("select", select)
                .with("knownAt", knownAt)
                .with("limit", limit)
                .with("grain", grain)
                .with("windows", windows)
                .with("factsAsOf", factsAsOf);
    }

    private String question(Kind found) {
        if (versions && (found == Kind.SUMMARY || found == Kind.REPORT)) {
            throw CommandFailure.usage("%s is a summary or a report, and has no versions. Leave out --versions.", name);
        }
        if (found == Kind.SUMMARY && (asOf != null || windows != null)) {
            return "totals";
        }
        return versions ? "versions" : "rows";
    }

    /** A summary or a report may have the name of a table that the token cannot read, and must not be taken for it. A view may not. */
    private Kind findKind(ApiClient api) throws IOException {
        ApiRefusal barred = null;
        for (Kind each : Kind.values()) {
            if (barred == null || each == Kind.VIEW) {
                try {
                    api.send(ApiCall.get(each.path, name, "definition"));
                    return each;
                } catch (ApiRefusal refusal) {
                    if (barred == null && !refusal.is(ErrorCode.NOT_FOUND)) {
                        barred = refusal;
                    }
                }
            }
        }
        if (barred != null) {
            throw barred;
        }
        // The query is then refused in the service's words.
        return Kind.TABLE;
    }
}
