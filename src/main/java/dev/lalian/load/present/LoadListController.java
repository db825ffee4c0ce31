package dev.lalian.load.present;

import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.Receipts;
import dev.lalian.web.ListPage;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Loads", description = "Extracts in, and the ledger of what became of them.")
@RestController
@RequestMapping(path = "/api/v1/loads", produces = MediaType.APPLICATION_JSON_VALUE)
class LoadListController {
    private final Receipts receipts;

    @Schema(description = "Receipts by table, and in the order in which they apply.")
    record FoundLoads(List<Receipt> loads) {}

    @Schema(description = "A page of open loads.")
    record OpenLoadPage(
            List<Receipt> loads,
            @Schema(description = ListPage.NEXT) @Nullable String next) {}

    LoadListController(Receipts receipts) {
        this.receipts = receipts;
    }

    @Operation(
            summary = "Read the receipts of loads of any tables",
            description = "An id that no load has is left out, and so is one of a table that the token does not see.")
    @GetMapping
    FoundLoads findLoads(
            Caller caller, @Parameter(description = "A load's id, once for each.") @RequestParam List<Long> id) {
        return new FoundLoads(receipts.ofAnyTables(caller, id));
    }

    @Operation(
            summary = "List the open loads",
            description =
                    "Newest first: those that run or are held, and each table's newest refusal that no load has made good.")
    @Refuses(NOT_FOUND)
    @GetMapping("/open")
    OpenLoadPage listOpenLoads(
            Caller caller,
            @Parameter(description = "Only this table's. By default those of all tables that the token sees.")
                    @RequestParam(required = false)
                    @Nullable
                    String table,
            @Parameter(description = ListPage.BEFORE) @RequestParam(required = false) @Nullable Long before,
            @Parameter(description = ListPage.LIMIT) @RequestParam(defaultValue = "1000") int limit) {
        ListPage<Receipt> page = ListPage.of(
                limit,
                most -> receipts.open(caller, table, requireNonNullElse(before, Long.MAX_VALUE), most),
                Receipt::id);
        return new OpenLoadPage(page.entries(), page.next());
    }
}
