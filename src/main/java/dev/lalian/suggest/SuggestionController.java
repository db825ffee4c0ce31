package dev.lalian.suggest;

import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.table.Definition;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Suggestions", description = "A first definition, from what you already have.")
@RestController
class SuggestionController {
    private final Suggestions suggestions;

    SuggestionController(Suggestions suggestions) {
        this.suggestions = suggestions;
    }

    @Operation(
            summary = "Suggest a definition",
            description =
                    "Proposes a definition that can be PUT as it is. It stores nothing, and needs the role loader.",
            requestBody =
                    @RequestBody(
                            description = "A sample extract in any format that a load takes, or a `CREATE TABLE`.",
                            required = true,
                            content = {
                                @Content(
                                        mediaType = "text/csv",
                                        schema = @Schema(type = "string"),
                                        examples = @ExampleObject("shop_id,shop_name\n100052,Vivo旗舰店\n")),
                                @Content(
                                        mediaType = "application/sql",
                                        schema = @Schema(type = "string"),
                                        examples =
                                                @ExampleObject(
                                                        "CREATE TABLE shops (shop_id int PRIMARY KEY, shop_name text)"))
                            }),
            responses =
                    @ApiResponse(
                            responseCode = "200",
                            description = "The definition; with `notes=true`, wrapped with the notes.",
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_JSON_VALUE,
                                            schema = @Schema(oneOf = {Definition.class, Suggestion.class}))))
    @Refuses({INVALID_DEFINITION, LIMIT_EXCEEDED, UNSUPPORTED_FORMAT, INVALID_EXTRACT})
    @PostMapping(path = "/api/v1/definitions/suggest", produces = MediaType.APPLICATION_JSON_VALUE)
    Record suggestDefinition(
            Caller caller,
            @Parameter(description = "Also answers what was guessed or left out.") @RequestParam(defaultValue = "false")
                    boolean notes,
            @Parameter(
                            description =
                                    "The database that has the statement's table, for one that is read through JDBC. It decides how the SQL is read, and the types.")
                    @RequestParam(required = false)
                    @Nullable
                    SourceDatabase database,
            @ParameterObject ReadingOptions reading,
            HttpServletRequest request)
            throws IOException {
        Suggestion suggestion = suggestions.suggest(
                caller,
                request.getInputStream(),
                request.getContentType(),
                request.getHeader(HttpHeaders.CONTENT_ENCODING),
                reading,
                database);
        return notes ? suggestion : suggestion.definition();
    }
}
