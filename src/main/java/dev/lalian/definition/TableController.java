package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.DUPLICATE_KEY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.access.Caller;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.Committed;
import dev.lalian.commit.SampledKey;
import dev.lalian.common.Refuses;
import dev.lalian.history.Effect;
import dev.lalian.table.Definition;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Tables", description = "What each table holds, and how it stands.")
@RestController
@RequestMapping(path = "/api/v1/tables", produces = MediaType.APPLICATION_JSON_VALUE)
class TableController {
    private static final String EXAMPLE = """
            {"key": ["shop_id"], "columns": [{"name": "shop_id", "type": "integer"}, {"name": "shop_name", "type": "text"}]}""";

    private final Definitions definitions;
    private final TableDescriptions descriptions;

    @Schema(description = "The tables that the token may see, by name.")
    record TableList(List<TableDescription> tables) {}

    @Schema(description = "A table under its new definition, and what that changed.")
    record DefinedTable(
            @JsonUnwrapped TableDescription table,
            Effect effect,

            @Schema(description = Committed.SAMPLE) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<SampledKey> sample) {}

    @Schema(description = "A table that is gone.")
    record Dropped(
            @Schema(description = "Its name.", example = "shops")
            String dropped) {}

    TableController(Definitions definitions, TableDescriptions descriptions) {
        this.definitions = definitions;
        this.descriptions = descriptions;
    }

    @Operation(
            summary = "Create or change a table",
            description =
                    "The same definition again changes nothing. Adding, retiring, renaming and widening columns, making them text, starting to use `changedAt` and changing "
                            + "how later loads are read, keep the history as it is; any other change needs `rebuild`. It needs the role admin and, where there are masks, for most changes an unmasked token.",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            content =
                                    @Content(
                                            schema = @Schema(implementation = Definition.class),
                                            examples = @ExampleObject(EXAMPLE))))
    @Refuses({
        INVALID_DEFINITION,
        DEFINITION_CONFLICT,
        EXTRACT_EXPIRED,
        LIMIT_EXCEEDED,
        INVALID_EXTRACT,
        DUPLICATE_KEY,
        BUSY
    })
    @PutMapping("/{table}")
    DefinedTable defineTable(
            Caller caller,
            @PathVariable String table,
            @RequestBody Definition definition,
            @Parameter(description = "Reads the stored extracts again under the new definition, all or nothing.")
                    @RequestParam(defaultValue = "false")
                    boolean rebuild,
            @Parameter(description = "Answers what the table would be, and changes nothing.")
                    @RequestParam(defaultValue = "false")
                    boolean dryRun,
            @Parameter(
                            description =
                                    "Forgets the erased keys that could not be kept out under this definition, instead of refusing it.")
                    @RequestParam(defaultValue = "false")
                    boolean forgetErasures,
            @Parameter(
                            description =
                                    "Lets a column lose its mask or get a weaker one, or a masked column be removed, instead of refusing it.")
                    @RequestParam(defaultValue = "false")
                    boolean unmask,
            @Parameter(description = CommitIntent.SAMPLE) @RequestParam(required = false) @Nullable Integer sample) {
        Definitions.Defined defined = definitions.define(
                caller, table, definition, new Definitions.Options(rebuild, dryRun, forgetErasures, unmask, sample));
        return new DefinedTable(
                descriptions
                        .describe(caller, defined.table())
                        .at(defined.committed().revision()),
                defined.committed().effect(),
                defined.committed().sample());
    }

    @Operation(summary = "List the tables", description = "Each with its definition, counts and missing days.")
    @GetMapping
    TableList listTables(Caller caller) {
        return new TableList(descriptions.all(caller));
    }

    @Operation(summary = "Describe a table", description = "Its definition, counts and missing days.")
    @Refuses(NOT_FOUND)
    @GetMapping("/{table}")
    TableDescription describeTable(Caller caller, @PathVariable String table) {
        return descriptions.get(caller, table);
    }

    @Operation(summary = "Read a table's definition", description = "The definition alone, ready to edit and PUT back.")
    @Refuses(NOT_FOUND)
    @GetMapping("/{table}/definition")
    Definition readDefinition(Caller caller, @PathVariable String table) {
        return descriptions.get(caller, table).definition();
    }

    @Operation(
            summary = "Drop a table",
            description = "Deletes its history and its extracts for good. It needs the role admin.")
    @Refuses({NOT_FOUND, DEFINITION_CONFLICT, BUSY})
    @DeleteMapping("/{table}")
    Dropped dropTable(
            Caller caller,
            @PathVariable String table,
            @Parameter(description = "The table's name once more.", required = true)
                    @RequestParam(required = false)
                    @Nullable
                    String confirm,
            @Parameter(description = "Lets erased keys into a later table of this name.")
                    @RequestParam(defaultValue = "false")
                    boolean forgetErasures) {
        return new Dropped(
                definitions.drop(caller, table, confirm, forgetErasures, null).name());
    }
}
