package dev.lalian.load.cursor;

import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.web.ListPage;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Loads")
@RestController
class CursorController {
    private final LoadCursors cursors;

    @Schema(description = "A page of a table's cursors.")
    record CursorPage(
            List<LoadCursor> cursors,
            @Schema(description = ListPage.NEXT) @Nullable String next) {}

    CursorController(LoadCursors cursors) {
        this.cursors = cursors;
    }

    @Operation(
            summary = "List a table's cursors",
            description =
                    "The loads that are active or held by a check, from the last date and batch back. The first has the cursor that `afterCursor` must name. It needs the role loader.")
    @Refuses(NOT_FOUND)
    @GetMapping("/api/v1/tables/{table}/cursors")
    CursorPage listCursors(
            Caller caller,
            @PathVariable String table,
            @Parameter(
                            description =
                                    "The partition whose loads are listed, as in a load. By default, the loads of the whole table.")
                    @RequestParam(required = false)
                    @Nullable
                    List<String> partition,
            @Parameter(description = "Only the loads that come before the one with this id; `next` sets it.")
                    @RequestParam(required = false)
                    @Nullable
                    Long before,
            @Parameter(description = ListPage.LIMIT) @RequestParam(defaultValue = "1000") int limit) {
        ListPage<LoadCursor> page = ListPage.of(
                limit, most -> cursors.newestFirst(caller, table, partition, before, most), LoadCursor::load);
        return new CursorPage(page.entries(), page.next());
    }
}
