package dev.lalian.warehouse.summary;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.query.Listings;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.web.answer.ListingAnswer;
import dev.lalian.web.answer.ListingOptions;
import dev.lalian.web.answer.QueryResponse;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Summaries", description = "Measures by day and group, and their totals over windows of days.")
@RestController
@RequestMapping("/api/v1/summaries")
class SummaryController {
    private static final String NAME = "The summary's name.";

    private final Summaries summaries;
    private final SummaryQueries queries;
    private final Listings listings;

    @Schema(description = "The summaries that the token may read, by name.")
    record SummaryList(List<Summaries.Described> summaries) {}

    @Schema(description = "A summary that is gone.")
    record DroppedSummary(@Schema(description = "Its name.") String dropped) {}

    SummaryController(Summaries summaries, SummaryQueries queries, Listings listings) {
        this.summaries = summaries;
        this.queries = queries;
        this.listings = listings;
    }

    @Operation(
            summary = "Create or change a summary",
            description =
                    "The same definition again changes nothing. It needs the role admin, for every table beneath.")
    @Refuses({INVALID_DEFINITION, DEFINITION_CONFLICT, BUSY})
    @PutMapping(path = "/{summary}", produces = MediaType.APPLICATION_JSON_VALUE)
    Summaries.Described defineSummary(
            Caller caller,
            @Parameter(description = NAME) @PathVariable String summary,
            @RequestBody SummaryDefinition definition,
            @Parameter(description = DerivedService.DRY_RUN) @RequestParam(defaultValue = "false") boolean dryRun) {
        return summaries.define(caller, summary, definition, dryRun);
    }

    @Operation(summary = "List the summaries", description = "Each with its definition and the tables beneath it.")
    @GetMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    SummaryList listSummaries(Caller caller) {
        return new SummaryList(summaries.all(caller));
    }

    @Operation(summary = "Describe a summary", description = "Its definition and the tables beneath it.")
    @Refuses(NOT_FOUND)
    @GetMapping(path = "/{summary}", produces = MediaType.APPLICATION_JSON_VALUE)
    Summaries.Described describeSummary(Caller caller, @Parameter(description = NAME) @PathVariable String summary) {
        return summaries.get(caller, summary);
    }

    @Operation(
            summary = "Read a summary's definition",
            description = "The definition alone, ready to edit and PUT back.")
    @Refuses(NOT_FOUND)
    @GetMapping(path = "/{summary}/definition", produces = MediaType.APPLICATION_JSON_VALUE)
    SummaryDefinition readSummaryDefinition(
            Caller caller, @Parameter(description = NAME) @PathVariable String summary) {
        return summaries.definition(caller, summary);
    }

    @Operation(
            summary = "Drop a summary",
            description = "The tables beneath it stay as they are. It needs the role admin.")
    @Refuses({NOT_FOUND, DEFINITION_CONFLICT, BUSY})
    @DeleteMapping(path = "/{summary}", produces = MediaType.APPLICATION_JSON_VALUE)
    DroppedSummary dropSummary(Caller caller, @Parameter(description = NAME) @PathVariable String summary) {
        summaries.drop(caller, summary);
        return new DroppedSummary(summary);
    }

    @Operation(
            summary = "Read the daily rows",
            description = "A row for each `day` and group that has data, in that order. Null groups come last.")
    @ListingAnswer
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED, UNSUPPORTED_FORMAT})
    @GetMapping("/{summary}/rows")
    void readSummaryRows(
            Caller caller,
            @Parameter(description = NAME) @PathVariable String summary,
            @Parameter(description = "The first day that counts.") @RequestParam(required = false) @Nullable
                    LocalDate from,
            @Parameter(description = "The last day that counts.") @RequestParam(required = false) @Nullable
                    LocalDate to,
            @Parameter(
                            description =
                                    "Rolls days up. A row's `day` is then the Monday of its week, or the first of its month.")
                    @RequestParam(required = false)
                    @Nullable
                    Grain grain,
            @ParameterObject ListingOptions options,
            HttpServletRequest request,
            HttpServletResponse response) {
        queries.knownAt(options.point())
                .factsAsOf(options.factsAsOf())
                .rows(
                        caller,
                        summary,
                        from,
                        to,
                        requireNonNullElse(grain, Grain.DAY),
                        new QueryResponse(request, response).sender(listings, options));
    }

    @Operation(
            summary = "Read totals",
            description =
                    "A row for each group with data up to `asOf`, with a column for each measure and window, such as `orders_7d`.")
    @ListingAnswer
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED, UNSUPPORTED_FORMAT})
    @GetMapping("/{summary}/totals")
    void readSummaryTotals(
            Caller caller,
            @Parameter(description = NAME) @PathVariable String summary,
            @Parameter(description = ListingOptions.AS_OF) @RequestParam(required = false) @Nullable LocalDate asOf,
            @Parameter(
                            description = "Numbers of days, or `all`, separated by commas. By default `7,30,all`.",
                            example = "7,30,all")
                    @RequestParam(required = false)
                    @Nullable
                    String windows,
            @ParameterObject ListingOptions options,
            HttpServletRequest request,
            HttpServletResponse response) {
        queries.knownAt(options.point())
                .factsAsOf(options.factsAsOf())
                .totals(
                        caller,
                        summary,
                        asOf,
                        windows == null ? null : List.of(windows.split(",", -1)),
                        new QueryResponse(request, response).sender(listings, options));
    }
}
