package dev.lalian.warehouse.view.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.RefusedAs;
import dev.lalian.table.calendar.BuiltInCalendar;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A view as its users write it. Anything may be missing until {@link ViewRules} has checked it. */
@Schema(description = "A table with others joined to it through time.")
@JsonInclude(JsonInclude.Include.NON_NULL)
@RefusedAs(ErrorCode.INVALID_DEFINITION)
public record ViewDefinition(
        @Schema(
                description = "The table or view whose keys the view has.",
                example = "shops",
                requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable
        String from,

        @Schema(description = "Left joins, in order.") @Nullable
        List<@Nullable ViewJoin> joins,

        @Schema(
                description =
                        "The view has only rows that meet all of these. Each names one of its columns, a column of `from`, or `table.column`.",
                example = "[\"status:eq:paid\"]")
        @Nullable
        List<@Nullable String> filter,

        @Schema(
                description =
                        "Each column of the view, as `table.column` or `table._version_id`. The key of `from` must be among them.",
                example = "{\"shop_id\": \"shops.shop_id\", \"city_name\": \"city.name\"}",
                requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable
        Map<String, @Nullable String> columns) {

    @Schema(description = "A left join on a table's whole key.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ViewJoin(
            @Schema(
                    description = "The joined table or view, or `calendar`.",
                    example = "areas",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            String table,

            @Schema(description = "Its name within the view, if not the table's.", example = "city") @Nullable
            String as,

            @Schema(
                    description = "For each of its key columns, a column to its left.",
                    example = "{\"id\": \"shops.area_id\"}",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            Map<String, @Nullable String> on,

            @Schema(description = "Only versions that meet all of these match.", example = "[\"level:eq:2\"]") @Nullable
            List<@Nullable String> filter,

            @Schema(
                    description =
                            "A date, timestamp or instant column to its left: the table is taken as it was at the end of that day.")
            @Nullable
            String at,

            @Schema(description = "What a day before the key's first version gets, with `at`.", defaultValue = "first")
            @Nullable
            BeforeFirst beforeFirst) {

        /** Its name within the view, once it is known to have a table. */
        public String alias() {
            String named = requireNonNull(table);
            return requireNonNullElse(as, BuiltInCalendar.answersTo(named) ? BuiltInCalendar.NAME : named);
        }
    }

    public enum BeforeFirst implements ApiEnum {
        FIRST,
        NULL
    }
}
