package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.warehouse.WarehouseName;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Tables")
@RestController
class RenameController {

    private final TableRenamer renamer;
    private final TableDescriptions descriptions;

    RenameController(TableRenamer renamer, TableDescriptions descriptions) {
        this.renamer = renamer;
        this.descriptions = descriptions;
    }

    @Schema(description = "A table's new name.")
    record RenameRequest(
            @Schema(
                    description = "Up to 63 lower-case letters, digits and _, starting with a letter.",
                    example = "stores",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            String to) {}

    @Schema(description = "A table under its new name, and what followed it there.")
    record RenamedTable(
            @JsonUnwrapped TableDescription table,

            @Schema(description = "The name that it had.", example = "shops")
            String renamedFrom,

            @Schema(
                    description = "The views, summaries and reports above it that the token may see.",
                    example = "[\"view shops_org\"]")
            List<String> readBy,

            @Schema(description = "How many tokens listed it, and now list the new name.", example = "2")
            int tokens) {}

    @Operation(
            summary = "Rename a table",
            description =
                    "Its loads, commits, erasures, rollbacks and audit trail stay. Tokens, views, summaries, reports and its SQL view follow it. It needs the role admin, for both names.")
    @Refuses({NOT_FOUND, INVALID_DEFINITION, DEFINITION_CONFLICT, BUSY})
    @PostMapping(path = "/api/v1/tables/{table}/rename", produces = MediaType.APPLICATION_JSON_VALUE)
    RenamedTable renameTable(
            Caller caller,
            @PathVariable String table,
            @RequestBody RenameRequest request,
            @Parameter(description = "Answers what the table would be, and changes nothing.")
                    @RequestParam(defaultValue = "false")
                    boolean dryRun,
            @Parameter(
                            description =
                                    "Forgets the erased keys of a dropped table of the new name, instead of refusing it.")
                    @RequestParam(defaultValue = "false")
                    boolean forgetErasures) {
        TableRenamer.Renamed renamed = renamer.rename(caller, table, request.to(), dryRun, forgetErasures);
        return new RenamedTable(
                descriptions.describe(caller, renamed.table()).at(renamed.revision()),
                table,
                renamed.readBy().stream().map(WarehouseName::toString).toList(),
                renamed.tokens());
    }
}
