package dev.lalian.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.ColumnType;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.RefusedAs;
import dev.lalian.table.check.CheckDefinition;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as its users write it. Anything may be missing until {@link DefinitionRules} has checked it. */
@Schema(description = "What a table holds and how its extracts are read.")
@JsonInclude(JsonInclude.Include.NON_NULL)
@RefusedAs(ErrorCode.INVALID_DEFINITION)
public record Definition(
        @Schema(description = "The kind of table.", defaultValue = "dimension") @Nullable
        Kind kind,

        @Schema(
                description =
                        "The columns that identify a row. They are never null. Only an events table may have none.",
                example = "[\"shop_id\"]")
        @Nullable
        List<String> key,

        @Schema(description = "Every column, the key's too.", requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        List<ColumnDefinition> columns,

        @Schema(
                description =
                        "Date, timestamp or instant columns; the first that is not null in a row is the row's time.")
        @Nullable
        List<String> changedAt,

        @Nullable DeleteWhen deleteWhen,

        @Schema(
                description = "What two different rows for one key do: refuse the load, or let the last line win.",
                defaultValue = "refuse")
        @Nullable
        Duplicates duplicates,

        @Nullable Period period,

        @Schema(
                description =
                        "For events, and required there: the date, timestamp or instant column that says when each happened.")
        @Nullable
        String eventTime,

        @Schema(
                description = "The zone into which times with an offset, and epoch times, are converted.",
                example = "Asia/Shanghai")
        @Nullable
        String timeZone,

        @Schema(description = "The share of live keys that a full load may delete.", defaultValue = "10") @Nullable
        Double maxDeletePercent,

        @Schema(
                description =
                        "Days before the newest load for which extracts and undo records are kept. By default, for ever.")
        @Nullable
        Integer retentionDays,

        @Schema(
                description = "Tracked or key columns by which loads may each cover a part of the table.",
                example = "[\"region\"]")
        @Nullable
        List<String> partitionBy,

        @Schema(
                description =
                        "What a load does with a field that no column reads: ignore it, add a column, or refuse the load.",
                defaultValue = "ignore")
        @Nullable
        NewFields newFields,

        @Schema(description = "Fields that are ignored whatever `newFields` says.", example = "[\"dt\"]") @Nullable
        List<String> ignoreFields,

        @Schema(description = "What the table is, for people.") @Nullable
        String comment,

        @Schema(description = "Rules that loads must keep. One that breaks a rule is held.") @Nullable
        List<CheckDefinition> checks,

        @Schema(
                description = "The share of the keys with a value in a column that one load may turn null.",
                defaultValue = "50")
        @Nullable
        Double maxNullPercent,

        @Schema(
                description =
                        "When yesterday's load is expected, in `timeZone` or UTC. After that time the table is overdue.",
                example = "06:00")
        @Nullable
        String due) {
    /** With every setting at its default. */
    public static Definition of(@Nullable List<String> key, @Nullable List<ColumnDefinition> columns) {
        return new Definition(
                null, key, columns, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                null);
    }

    /** The same definition, with its kind spelt out. */
    public Definition withKind() {
        return new Definition(
                kind == null ? Kind.DIMENSION : kind,
                key,
                columns,
                changedAt,
                deleteWhen,
                duplicates,
                period,
                eventTime,
                timeZone,
                maxDeletePercent,
                retentionDays,
                partitionBy,
                newFields,
                ignoreFields,
                comment,
                checks,
                maxNullPercent,
                due);
    }

    /** This definition, in which text columns stay {@link Column#UNPADDED} if they are so in the schema. */
    public Definition keepingUnpadded(TableSchema inForce) {
        List<ColumnDefinition> kept = requireNonNull(columns).stream()
                .map(column -> {
                    boolean unpadded = Optional.ofNullable(column.renamedFrom())
                            .flatMap(inForce::column)
                            .or(() -> inForce.column(column.name()))
                            .filter(old -> Column.UNPADDED.equals(old.format()))
                            .isPresent();
                    return unpadded && column.type() == ColumnType.TEXT ? column.withFormat(Column.UNPADDED) : column;
                })
                .toList();
        return readAs(kept, deleteWhen, duplicates, timeZone);
    }

    /** With each check changed. One that is null is left for the rules to refuse. */
    public Definition changingChecks(UnaryOperator<CheckDefinition> change) {
        return checks == null
                ? this
                : withChecks(checks.stream()
                        .map(check -> check == null ? null : change.apply(check))
                        .toList());
    }

    public Definition withColumns(List<ColumnDefinition> others) {
        return readAs(others, deleteWhen, duplicates, timeZone);
    }

    /** This definition, with more columns at its end. */
    public Definition adding(List<ColumnDefinition> more) {
        return withColumns(
                Stream.concat(requireNonNull(columns).stream(), more.stream()).toList());
    }

    public Definition withChecks(List<CheckDefinition> others) {
        return new Definition(
                kind,
                key,
                columns,
                changedAt,
                deleteWhen,
                duplicates,
                period,
                eventTime,
                timeZone,
                maxDeletePercent,
                retentionDays,
                partitionBy,
                newFields,
                ignoreFields,
                comment,
                others,
                maxNullPercent,
                due);
    }

    Definition readAs(
            List<ColumnDefinition> fields,
            @Nullable DeleteWhen deletes,
            @Nullable Duplicates repeats,
            @Nullable String zone) {
        return new Definition(
                kind,
                key,
                fields,
                changedAt,
                deletes,
                repeats,
                period,
                eventTime,
                zone,
                maxDeletePercent,
                retentionDays,
                partitionBy,
                newFields,
                ignoreFields,
                comment,
                checks,
                maxNullPercent,
                due);
    }

    public enum Kind implements ApiEnum {
        DIMENSION,
        PERIODIC_FACT,
        EVENTS
    }

    public enum NewFields implements ApiEnum {
        IGNORE,
        ADD,
        REFUSE
    }

    public enum Duplicates implements ApiEnum {
        REFUSE,
        LAST
    }

    @Schema(
            description =
                    "A row whose field has one of the values, or with `notNull` any, deletes its key. The field need not be a column.")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record DeleteWhen(
            @Schema(description = "The field's name in the extract.", example = "op")
            String field,

            @Schema(description = "The values that mean a delete.", example = "[\"D\"]") @Nullable
            List<String> values,

            @Schema(description = "In place of `values`: any value but null means a delete.") @Nullable
            Boolean notNull) {

        public boolean takesAnyValue() {
            return Boolean.TRUE.equals(notNull);
        }

        public List<String> marks() {
            return values == null ? List.of() : values;
        }
    }

    @Schema(description = "For a periodic fact: its rows change for some days after they are created, then rest.")
    public record Period(
            @Schema(description = "The date, timestamp or instant column of creation.", example = "create_time")
            String createdAt,

            @Schema(description = "For how many days a row changes.", example = "30")
            int days) {}

    /** Whether this definition has the column with its {@code renamedFrom}, so that the old name is free for another. */
    public boolean hasRenamed(ColumnDefinition column) {
        return requireNonNull(columns).stream()
                .anyMatch(own ->
                        own.name().equals(column.name()) && Objects.equals(own.renamedFrom(), column.renamedFrom()));
    }
}
