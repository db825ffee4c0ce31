package dev.lalian.query.feed;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;
import static java.util.Objects.requireNonNull;

import dev.lalian.access.Caller;
import dev.lalian.commit.KnownAt;
import dev.lalian.common.Refuses;
import dev.lalian.query.AnswerPage;
import dev.lalian.web.answer.AnswerFormat;
import dev.lalian.web.answer.QueryOptions;
import dev.lalian.web.answer.QueryResponse;
import dev.lalian.web.answer.VersionsAnswer;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Commits")
@RestController
class FeedController {
    private final Feeds feeds;

    FeedController(Feeds feeds) {
        this.feeds = feeds;
    }

    @Operation(summary = "Read what differs between two revisions", description = """
      Each version that differs, once, with `_version_id` and with `_change` as `upsert` or `delete`. A copy that applies them by \
      `_version_id` equals the table's versions at the answer's `revision`. An erased version's `delete` has only its id. \
            A token that sees masks gets `EXTRACT_EXPIRED` if one has changed between the two, and starts again from `since=0`.""")
    @VersionsAnswer
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED, LIMIT_EXCEEDED, UNSUPPORTED_FORMAT})
    @GetMapping("/api/v1/tables/{table}/feed")
    void readFeed(
            Caller caller,
            @Parameter(description = "The table's name.", example = "shops") @PathVariable String table,
            @Parameter(
                            description = "The revision that the copy has, or an instant. 0 gives everything.",
                            example = "0")
                    @RequestParam
                    String since,
            @Parameter(description = "A revision or an instant. By default, now; `next` keeps it.")
                    @RequestParam(required = false)
                    @Nullable
                    String until,
            @ParameterObject QueryOptions options,
            HttpServletRequest request,
            HttpServletResponse response) {
        Feeds.Window window =
                new Feeds.Window(requireNonNull(KnownAt.read("since", since)), KnownAt.read("until", until));
        QueryResponse reply = new QueryResponse(request, response);
        AnswerFormat format = reply.format(options.format());
        if (format == AnswerFormat.JSON) {
            AnswerPage page = feeds.page(caller, table, window, options.selection());
            reply.send(page, List.of("until=" + page.revision()));
        } else {
            feeds.export(caller, table, window, options.selection(), reply.export(table, format));
        }
    }
}
