package dev.lalian.warehouse.summary;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.RefusedAs;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "Measures of one or more facts, by day and group.")
@JsonInclude(JsonInclude.Include.NON_NULL)
@RefusedAs(ErrorCode.INVALID_DEFINITION)
public record SummaryDefinition(
        @Schema(
                description =
                        "A table or a view, for the measures that name none: its current versions, or its events.",
                example = "orders")
        @Nullable
        String from,

        @Schema(
                description =
                        "The date, timestamp or instant column that gives a row its day, for the measures that name none. For events it is `event_date` by default. `live` needs none.",
                example = "create_time")
        @Nullable
        String day,

        @Schema(description = "Columns that every measure's source has, with one type.", example = "[\"shop_id\"]")
        @Nullable
        List<String> groupBy,

        @Schema(
                description = "By source and group, the column that gives the group where it has another name.",
                example = "{\"orders\": {\"shop_id\": \"store_id\"}}")
        @Nullable
        Map<String, Map<String, String>> groupColumns,

        @Schema(
                description = "By name, in the order of the answers' columns.",
                example = "{\"orders\": {\"fn\": \"count\"}}",
                requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable
        Map<String, MeasureDefinition> measures) {

    @Schema(description = "One figure of a summary.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record MeasureDefinition(
            @Schema(
                    description =
                            "`distinct` counts a column's different values, `ratio` divides two other measures, and `live` counts the keys in force on each day. With nothing to count, `min`, `max` and `avg` are null, and so is a ratio over 0.",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            Aggregate fn,

            @Schema(
                    description =
                            "What is measured. `count` needs none; with one, it counts the values that are not null. `ratio` and `live` have none.",
                    example = "amount")
            @Nullable
            String column,

            @Schema(
                    description = "Only the rows that meet all of these, written as in a query.",
                    example = "[\"status:eq:paid\"]")
            @Nullable
            List<String> filter,

            @Schema(description = "In place of the summary's `day`.", example = "pay_time") @Nullable
            String day,

            @Schema(description = "In place of the summary's `from`.", example = "payments") @Nullable
            String from,

            @Schema(description = "For a `ratio`, the measure that is divided.", example = "paid") @Nullable
            String of,

            @Schema(description = "For a `ratio`, the measure that it is divided by.", example = "orders") @Nullable
            String to) {
        /** Whether its rows count on the day that the summary names. */
        public boolean takesUsualDay() {
            return day == null && fn != Aggregate.RATIO && fn != Aggregate.LIVE;
        }
    }
}
