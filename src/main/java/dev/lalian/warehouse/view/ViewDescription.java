package dev.lalian.warehouse.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "ViewSummary",
        description =
                "A view: its definition, and how it stands. Only a token that has every table beneath it gets the definition.")
public record ViewDescription(
        @Schema(description = "The view's name.", example = "shops_org")
        String name,

        @JsonUnwrapped @Nullable ViewDefinition definition,

        @Schema(description = "The view's columns that identify a row.", example = "[\"shop_id\"]")
        List<String> key,

        @Schema(description = "The tables beneath it that the token may see.", example = "[\"areas\", \"shops\"]")
        List<String> tables,

        @Schema(description = "From 1; grows with each change of the definition.", example = "1")
        int definitionVersion,

        @Schema(
                description =
                        "The mask that each masked column has from its table or its join. Absent if there are none.",
                example = "{\"phone\": \"partial\"}",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, Mask> masks,

        @Schema(
                description =
                        "Its SQL view. Absent if that is `warehouse.<name>`, as it is unless a summary or a report had the name first.",
                example = "warehouse.shops_org$view",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String sqlView) {}
