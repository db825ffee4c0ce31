package dev.lalian.table.check;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ApiEnum;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule that a table's loads must keep, as users write it. It has one of rows, references, maxChangedPercent and unique. */
@Schema(
        description =
                "A rule that loads must keep. Give one of `rows`, `references`, `maxChangedPercent` and `unique`.")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CheckDefinition(
        @Schema(
                description = "What the rule is called in answers, pages and alerts.",
                example = "price is positive",
                requiredMode = Schema.RequiredMode.REQUIRED)
        String name,

        @Schema(
                description =
                        "Filters that each version written by a load must meet. A null passes, unless the filter is `notnull`.",
                example = "[\"price:gt:0\"]")
        @Nullable
        List<String> rows,

        @Schema(description = "The column that `references`, `maxChangedPercent` or `unique` is about.") @Nullable
        String column,

        @Schema(
                description =
                        "In place of `column`, where it takes several: for a key of several columns, or a unique combination.")
        @Nullable
        List<String> columns,

        @Schema(
                description =
                        "A table in which the value must be a live key on the row's day, unless it is null. `…` is one that the token does not see, and keeps that one when it is sent back.",
                example = "areas")
        @Nullable
        String references,

        @Schema(
                description =
                        "The share of live keys in which one load may change the column, or without one any column. Up to 10 keys always pass.")
        @Nullable
        Double maxChangedPercent,

        @Schema(description = "No two live keys may have the same value, unless it is null.") @Nullable
        Boolean unique,

        @Schema(description = "What a failure does: hold the load, or let it in with a warning.", defaultValue = "hold")
        @Nullable
        OnFail onFail) {

    /** Stands in {@code references} for a table that the reader does not see. */
    public static final String UNSEEN_TABLE = "…";

    /** What becomes of a load that fails a check. */
    public enum OnFail implements ApiEnum {
        HOLD,
        WARN
    }

    /** Those of {@code column} and {@code columns}. */
    public List<String> namedColumns() {
        return column != null ? List.of(column) : requireNonNullElse(columns, List.of());
    }

    /** The same check, which need not be valid, with other names for its columns, those in its filters too. */
    public CheckDefinition renamingColumns(UnaryOperator<String> newName) {
        UnaryOperator<String> inFilter = filter -> {
            int end = filter == null ? -1 : filter.indexOf(':');
            return end < 0 ? filter : newName.apply(filter.substring(0, end)) + filter.substring(end);
        };
        return new CheckDefinition(
                name,
                rows == null ? null : rows.stream().map(inFilter).toList(),
                column == null ? null : newName.apply(column),
                columns == null ? null : columns.stream().map(newName).toList(),
                references,
                maxChangedPercent,
                unique,
                onFail);
    }

    public CheckDefinition renamingTable(String from, String to) {
        return from.equals(references)
                ? new CheckDefinition(name, rows, column, columns, to, maxChangedPercent, unique, onFail)
                : this;
    }

    /** As it is shown to someone who sees only some tables. */
    public CheckDefinition namingOnly(Predicate<String> seen) {
        return references == null || seen.test(references) ? this : renamingTable(references, UNSEEN_TABLE);
    }

    /** With the table that the check of its name refers to so far, if it was written without naming that. */
    public CheckDefinition keepingUnseenTable(List<CheckDefinition> inForce) {
        return inForce.stream()
                .filter(old -> old.name().equals(name))
                .flatMap(old -> Stream.ofNullable(old.references()))
                .findAny()
                .map(table -> renamingTable(UNSEEN_TABLE, table))
                .orElse(this);
    }
}
