package dev.lalian.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ColumnType;
import dev.lalian.table.check.CheckDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON in {@code definitions.definition}. Its names and their order are stored, and must outlive the API's. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record StoredTableDefinition(
        Definition.@Nullable Kind kind,
        @Nullable List<String> key,
        List<StoredColumn> columns,
        @Nullable List<String> changedAt,
        @Nullable StoredDeleteWhen deleteWhen,
        Definition.@Nullable Duplicates duplicates,
        @Nullable StoredPeriod period,
        @Nullable String eventTime,
        @Nullable String timeZone,
        @Nullable Double maxDeletePercent,
        @Nullable Integer retentionDays,
        @Nullable List<String> partitionBy,
        Definition.@Nullable NewFields newFields,
        @Nullable List<String> ignoreFields,
        @Nullable String comment,
        @Nullable List<StoredCheck> checks,
        @Nullable Double maxNullPercent,
        @Nullable String due) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredColumn(
            String name,
            ColumnType type,
            @Nullable HistoryPolicy history,
            @Nullable Boolean ignoreNulls,
            @Nullable String source,
            @Nullable String format,
            @Nullable Integer scale,
            @Nullable Boolean indexed,
            @Nullable Boolean retired,
            @Nullable String renamedFrom,
            ColumnDefinition.@Nullable Precision precision,
            @Nullable String comment,
            ColumnDefinition.@Nullable Mask mask) {
        static StoredColumn of(ColumnDefinition column) {
            return new StoredColumn(
                    column.name(),
                    column.type(),
                    column.history(),
                    column.ignoreNulls(),
                    column.source(),
                    column.format(),
                    column.scale(),
                    column.indexed(),
                    column.retired(),
                    column.renamedFrom(),
                    column.precision(),
                    column.comment(),
                    column.mask());
        }

        ColumnDefinition read() {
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
                    mask);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredDeleteWhen(
            String field,
            @Nullable List<String> values,
            @Nullable Boolean notNull) {}

    record StoredPeriod(String createdAt, int days) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredCheck(
            String name,
            @Nullable List<String> rows,
            @Nullable String column,
            @Nullable List<String> columns,
            @Nullable String references,
            @Nullable Double maxChangedPercent,
            @Nullable Boolean unique,
            CheckDefinition.@Nullable OnFail onFail) {

        static StoredCheck of(CheckDefinition check) {
            return new StoredCheck(
                    check.name(),
                    check.rows(),
                    check.column(),
                    check.columns(),
                    check.references(),
                    check.maxChangedPercent(),
                    check.unique(),
                    check.onFail());
        }

        CheckDefinition read() {
            return new CheckDefinition(name, rows, column, columns, references, maxChangedPercent, unique, onFail);
        }
    }

    static StoredTableDefinition of(Definition definition) {
        Definition.DeleteWhen deleteWhen = definition.deleteWhen();
        Definition.Period period = definition.period();
        List<CheckDefinition> checks = definition.checks();
        return new StoredTableDefinition(
                definition.kind(),
                definition.key(),
                requireNonNull(definition.columns()).stream()
                        .map(StoredColumn::of)
                        .toList(),
                definition.changedAt(),
                deleteWhen == null
                        ? null
                        : new StoredDeleteWhen(deleteWhen.field(), deleteWhen.values(), deleteWhen.notNull()),
                definition.duplicates(),
                period == null ? null : new StoredPeriod(period.createdAt(), period.days()),
                definition.eventTime(),
                definition.timeZone(),
                definition.maxDeletePercent(),
                definition.retentionDays(),
                definition.partitionBy(),
                definition.newFields(),
                definition.ignoreFields(),
                definition.comment(),
                checks == null ? null : checks.stream().map(StoredCheck::of).toList(),
                definition.maxNullPercent(),
                definition.due());
    }

    Definition read() {
        return new Definition(
                kind,
                key,
                columns.stream().map(StoredColumn::read).toList(),
                changedAt,
                deleteWhen == null
                        ? null
                        : new Definition.DeleteWhen(deleteWhen.field(), deleteWhen.values(), deleteWhen.notNull()),
                duplicates,
                period == null ? null : new Definition.Period(period.createdAt(), period.days()),
                eventTime,
                timeZone,
                maxDeletePercent,
                retentionDays,
                partitionBy,
                newFields,
                ignoreFields,
                comment,
                checks == null ? null : checks.stream().map(StoredCheck::read).toList(),
                maxNullPercent,
                due);
    }
}
