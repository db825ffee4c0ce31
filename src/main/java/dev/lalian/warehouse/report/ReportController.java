package dev.lalian.warehouse.report;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;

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

@Tag(name = "Reports", description = "Saved queries of a summary's totals.")
@RestController
@RequestMapping("/api/v1/reports")
class ReportController {
    private static final String NAME = "The report's name.";

    private final Reports reports;
    private final ReportQueries queries;
    private final Listings listings;

    @Schema(description = "The reports that the token may read, by name.")
    record ReportList(List<Reports.Described> reports) {}

    @Schema(description = "A report that is gone.")
    record DroppedReport(@Schema(description = "Its name.") String dropped) {}

    ReportController(Reports reports, ReportQueries queries, Listings listings) {
        this.reports = reports;
        this.queries = queries;
        this.listings = listings;
    }

    @Operation(
            summary = "Create or change a report",
            description =
                    "The same definition again changes nothing. It needs the role admin, for every table beneath.")
    @Refuses({INVALID_DEFINITION, BUSY})
    @PutMapping(path = "/{report}", produces = MediaType.APPLICATION_JSON_VALUE)
    Reports.Described defineReport(
            Caller caller,
            @Parameter(description = NAME) @PathVariable String report,
            @RequestBody ReportDefinition definition,
            @Parameter(description = DerivedService.DRY_RUN) @RequestParam(defaultValue = "false") boolean dryRun) {
        return reports.define(caller, report, definition, dryRun);
    }

    @Operation(summary = "List the reports", description = "Each with its definition and the tables beneath it.")
    @GetMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    ReportList listReports(Caller caller) {
        return new ReportList(reports.all(caller));
    }

    @Operation(summary = "Describe a report", description = "Its definition and the tables beneath it.")
    @Refuses(NOT_FOUND)
    @GetMapping(path = "/{report}", produces = MediaType.APPLICATION_JSON_VALUE)
    Reports.Described describeReport(Caller caller, @Parameter(description = NAME) @PathVariable String report) {
        return reports.get(caller, report);
    }

    @Operation(
            summary = "Read a report's definition",
            description = "The definition alone, ready to edit and PUT back.")
    @Refuses(NOT_FOUND)
    @GetMapping(path = "/{report}/definition", produces = MediaType.APPLICATION_JSON_VALUE)
    ReportDefinition readReportDefinition(Caller caller, @Parameter(description = NAME) @PathVariable String report) {
        return reports.definition(caller, report);
    }

    @Operation(
            summary = "Drop a report",
            description = "The tables beneath it stay as they are. It needs the role admin.")
    @Refuses({NOT_FOUND, BUSY})
    @DeleteMapping(path = "/{report}", produces = MediaType.APPLICATION_JSON_VALUE)
    DroppedReport dropReport(Caller caller, @Parameter(description = NAME) @PathVariable String report) {
        reports.drop(caller, report);
        return new DroppedReport(report);
    }

    @Operation(
            summary = "Run a report",
            description =
                    "Its rows in its own order. A `filter` here chooses among the rows that its own filter and limit leave.")
    @ListingAnswer
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED, TABLE_CHANGED, UNSUPPORTED_FORMAT})
    @GetMapping("/{report}/rows")
    void runReport(
            Caller caller,
            @Parameter(description = NAME) @PathVariable String report,
            @Parameter(description = ListingOptions.AS_OF) @RequestParam(required = false) @Nullable LocalDate asOf,
            @ParameterObject ListingOptions options,
            HttpServletRequest request,
            HttpServletResponse response) {
        queries.rows(
                caller,
                report,
                asOf,
                options.point(),
                options.factsAsOf(),
                new QueryResponse(request, response).sender(listings, options));
    }
}
