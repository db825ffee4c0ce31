package dev.lalian.load;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.lalian.access.Caller;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.Refuses;
import dev.lalian.ledger.RejectLog;
import dev.lalian.web.ListPage;
import dev.lalian.web.RejectPages;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Loads")
@RestController
class RejectController {
    private static final int BATCH = 100;

    private final Receipts receipts;

    enum Format implements ApiEnum {
        JSON,
        CSV
    }

    @Schema(description = "A page of a load's rejects.")
    record RejectPage(
            List<RejectLog.Entry> rejects,
            @Schema(description = ListPage.NEXT) @Nullable String next) {}

    RejectController(Receipts receipts) {
        this.receipts = receipts;
    }

    @Operation(
            summary = "Download a load's rejects",
            description =
                    "The bad rows that `maxRejects` set aside, one entry for each fault, and the repairs of an imported history. It needs the role loader, and an unmasked token if the table has masks.")
    @Refuses({NOT_FOUND, EXTRACT_EXPIRED})
    @GetMapping("/api/v1/tables/{table}/loads/{id}/rejects")
    @Nullable
    RejectPage listRejects(
            Caller caller,
            @PathVariable String table,
            @PathVariable long id,
            @Parameter(description = "Only entries with a higher number; `next` sets it.")
                    @RequestParam(defaultValue = "0")
                    long after,
            @Parameter(description = ListPage.LIMIT) @RequestParam(defaultValue = "1000") int limit,
            @Parameter(description = "As CSV, which `Accept: text/csv` also asks for, all entries come at once.")
                    @RequestParam(required = false)
                    @Nullable
                    Format format,
            @Parameter(hidden = true) @RequestHeader(name = HttpHeaders.ACCEPT, defaultValue = "") String accept,
            HttpServletResponse response)
            throws IOException {
        if (format == Format.CSV || (format == null && accept.startsWith("text/csv"))) {
            writeCsv(caller, table, id, after, response);
            return null;
        }
        ListPage<RejectLog.Entry> page = RejectPages.of(receipts, caller, table, id, after, limit, "after");
        return new RejectPage(page.entries(), page.next());
    }

    private void writeCsv(Caller caller, String table, long id, long after, HttpServletResponse response)
            throws IOException {
        List<RejectLog.Entry> entries = receipts.rejects(caller, table, id, after, BATCH);
        response.setContentType("text/csv;charset=UTF-8");
        CsvWriter csv = CsvWriter.builder().build(response.getOutputStream());
        csv.writeRecord("file", "line", "column", "value", "reason", "row");
        while (!entries.isEmpty()) {
            entries.forEach(entry -> csv.writeRecord(
                    entry.file(),
                    Long.toString(entry.line()),
                    entry.column(),
                    entry.value(),
                    entry.reason(),
                    entry.row()));
            entries = receipts.rejects(
                    caller, table, id, entries.get(entries.size() - 1).number(), BATCH);
        }
        csv.flush();
    }
}
