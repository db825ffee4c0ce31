package dev.lalian.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.ColumnType;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "One column of a table.")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ColumnDefinition(
        @Schema(
                description = "Letters of any script, digits and _.",
                example = "shop_name",
                requiredMode = Schema.RequiredMode.REQUIRED)
        String name,

        @Schema(
                description =
                        "An integer has 64 bits, a decimal is exact, a timestamp is local time in microseconds, an instant is a time with its offset, and json is any JSON value.",
                requiredMode = Schema.RequiredMode.REQUIRED)
        ColumnType type,

        @Schema(
                description =
                        "What a changed value does: track opens a version, keep ignores it, overwrite replaces it in every version, previous also remembers the value before.",
                defaultValue = "track")
        @Nullable
        HistoryPolicy history,

        @Schema(description = "A null in a row means \"no news\": the value in force stays.", defaultValue = "false")
        @Nullable
        Boolean ignoreNulls,

        @Schema(
                description =
                        "The field's name in the extract, if it is not the column's, or a JSON Pointer such as /common/uid.")
        @Nullable
        String source,

        @Schema(
                description =
                        "How values are spelt: a java.time pattern, epochMillis or epochSeconds for times, a language tag for numbers, unpadded for text.")
        @Nullable
        String format,

        @Schema(description = "For a decimal: its digits after the point in a Parquet export.", defaultValue = "18")
        @Nullable
        Integer scale,

        @Schema(
                description = "A filter for a rare value of the column costs only what it finds. Loads become slower.",
                defaultValue = "false")
        @Nullable
        Boolean indexed,

        @Schema(description = "Later loads say nothing about the column; its history stays.", defaultValue = "false")
        @Nullable
        Boolean retired,

        @Schema(description = "The column's name until now, to rename it and keep its history.") @Nullable
        String renamedFrom,

        @Schema(
                description =
                        "With `truncate`, the digits of a time that are finer than a microsecond are dropped, where they would make the row bad.")
        @Nullable
        Precision precision,

        @Schema(description = "What the column is, for people.") @Nullable
        String comment,

        @Schema(
                description =
                        "What a token that is not `unmasked` sees of the column: null, a part of the text, or a keyed hash.")
        @Nullable
        Mask mask) {

    /** What stands in for a value that a reader may not see. */
    public enum Mask implements ApiEnum {
        HIDE,
        PARTIAL,
        HASH;

        /** Nulls tell nothing, hashes which values are equal, and a part some of the value itself. */
        public boolean tellsMoreThan(Mask other) {
            return this != other && (this == PARTIAL || other == HIDE);
        }
    }

    /** What becomes of a time that is finer than a microsecond. */
    public enum Precision implements ApiEnum {
        TRUNCATE
    }

    static final String PREVIOUS_SUFFIX = "_previous";
    static final String CHANGED_ON_SUFFIX = "_changed_on";

    /** A tracked column that reads a field, which is its source only if it has another name. */
    public static ColumnDefinition forField(
            String name,
            String field,
            ColumnType type,
            @Nullable String format,
            @Nullable Integer scale,
            @Nullable Precision precision) {
        String source = name.equals(field) ? null : field;
        return new ColumnDefinition(
                name, type, null, null, source, format, scale, null, null, null, precision, null, null);
    }

    ColumnDefinition readAs(@Nullable String field, @Nullable String spelling, boolean unread) {
        return new ColumnDefinition(
                name,
                type,
                history,
                ignoreNulls,
                field,
                spelling,
                scale,
                indexed,
                unread,
                renamedFrom,
                precision,
                comment,
                mask);
    }

    ColumnDefinition withType(ColumnType other) {
        return new ColumnDefinition(
                name,
                other,
                history,
                ignoreNulls,
                source,
                format,
                scale,
                indexed,
                retired,
                renamedFrom,
                precision,
                comment,
                mask);
    }

    ColumnDefinition withComment(@Nullable String other) {
        return new ColumnDefinition(
                name,
                type,
                history,
                ignoreNulls,
                source,
                format,
                scale,
                indexed,
                retired,
                renamedFrom,
                precision,
                other,
                mask);
    }

    ColumnDefinition withoutMask() {
        return new ColumnDefinition(
                name,
                type,
                history,
                ignoreNulls,
                source,
                format,
                scale,
                indexed,
                retired,
                renamedFrom,
                precision,
                comment,
                null);
    }

    ColumnDefinition withFormat(String other) {
        return new ColumnDefinition(
                name,
                type,
                history,
                ignoreNulls,
                source,
                other,
                scale,
                indexed,
                retired,
                renamedFrom,
                precision,
                comment,
                mask);
    }

    List<String> shownNames() {
        return history == HistoryPolicy.PREVIOUS
                ? List.of(name, name + PREVIOUS_SUFFIX, name + CHANGED_ON_SUFFIX)
                : List.of(name);
    }

    public ColumnDefinition asRetired() {
        return readAs(source, format, true);
    }

    ColumnDefinition truncating() {
        return new ColumnDefinition(
                name,
                type,
                history,
                ignoreNulls,
                source,
                format,
                scale,
                indexed,
                retired,
                renamedFrom,
                Precision.TRUNCATE,
                comment,
                mask);
    }
}
