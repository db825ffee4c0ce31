package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.access.Caller;
import dev.lalian.common.Refuses;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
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

@Tag(name = "Views", description = "Joins through time, which are read as tables are.")
@RestController
@RequestMapping(path = "/api/v1/views", produces = MediaType.APPLICATION_JSON_VALUE)
class ViewController {
    private final Views views;

    @Schema(description = "The views that the token may read, by name.")
    record ViewList(List<ViewDescription> views) {}

    @Schema(description = "A view that is gone.")
    record DroppedView(
            @Schema(description = "Its name.", example = "shops_org")
            String dropped) {}

    ViewController(Views views) {
        this.views = views;
    }

    @Operation(
            summary = "Create or change a view",
            description =
                    "The same definition again changes nothing. It needs the role admin for every table beneath the view.")
    @Refuses({INVALID_DEFINITION, DEFINITION_CONFLICT, LIMIT_EXCEEDED, BUSY})
    @PutMapping("/{view}")
    ViewDescription defineView(
            Caller caller,
            @PathVariable String view,
            @RequestBody ViewDefinition definition,
            @Parameter(description = DerivedService.DRY_RUN) @RequestParam(defaultValue = "false") boolean dryRun) {
        return views.define(caller, view, definition, dryRun);
    }

    @Operation(summary = "List the views", description = "Each with its definition and the tables beneath it.")
    @GetMapping
    ViewList listViews(Caller caller) {
        return new ViewList(views.all(caller));
    }

    @Operation(summary = "Describe a view", description = "Its definition and the tables beneath it.")
    @Refuses(NOT_FOUND)
    @GetMapping("/{view}")
    ViewDescription describeView(Caller caller, @PathVariable String view) {
        return views.get(caller, view);
    }

    @Operation(summary = "Read a view's definition", description = "The definition alone, ready to edit and PUT back.")
    @Refuses(NOT_FOUND)
    @GetMapping("/{view}/definition")
    ViewDefinition readViewDefinition(Caller caller, @PathVariable String view) {
        return views.definition(caller, view);
    }

    @Operation(summary = "Drop a view", description = "Its tables stay as they are. It needs the role admin.")
    @Refuses({NOT_FOUND, DEFINITION_CONFLICT, BUSY})
    @DeleteMapping("/{view}")
    DroppedView dropView(
            Caller caller,
            @PathVariable String view,
            @Parameter(
                            description =
                                    "The view's name once more, as for a table. It may be left out, since no data is lost.")
                    @RequestParam(required = false)
                    @Nullable
                    String confirm) {
        if (confirm != null && !confirm.equals(view)) {
            throw INVALID_REQUEST.refusal("confirm is not %s. Give the view's name, or leave it out.", view);
        }
        views.drop(caller, view);
        return new DroppedView(view);
    }
}
