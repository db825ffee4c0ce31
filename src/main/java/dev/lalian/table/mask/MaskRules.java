package dev.lalian.table.mask;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.FieldNames;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.Definition;
import java.util.Collections;
import java.util.List;

/** Refuses a mask whose values the table would show in another way. */
public final class MaskRules {
    private MaskRules() {}

    /** Of a definition that has been checked otherwise. */
    public static void check(Definition definition) {
        List<ColumnDefinition> columns = requireNonNull(definition.columns());
        for (int index = 0; index < columns.size(); index++) {
            ColumnDefinition column = columns.get(index);
            if (column.mask() != null) {
                String field = "columns[" + index + "].mask";
                checkRole(field, column.name(), definition);
                checkSource(field, column, columns);
            }
        }
    }

    private static void checkRole(String field, String column, Definition definition) {
        if (requireNonNullElse(definition.key(), List.<String>of()).contains(column)) {
            throw invalid(
                    field,
                    "Column %s is in the key, by which rows are found and ordered. Remove its mask, or choose another key."
                            .formatted(column));
        }
        if (requireNonNullElse(definition.partitionBy(), List.<String>of()).contains(column)) {
            throw invalid(
                    field,
                    "Column %s is in partitionBy, and every load shows its partition. Remove its mask."
                            .formatted(column));
        }
        Definition.Period period = definition.period();
        if (column.equals(definition.eventTime())
                || (period != null && column.equals(period.createdAt()))
                || requireNonNullElse(definition.changedAt(), List.<String>of()).contains(column)) {
            throw invalid(
                    field,
                    "Column %s gives a row its day, which every reader sees. Remove its mask.".formatted(column));
        }
    }

    /** A retired column counts, since its history stays. One that reads only a part of a masked value is meant to show that part. */
    private static void checkSource(String field, ColumnDefinition masked, List<ColumnDefinition> columns) {
        List<String> path = pathOf(masked);
        for (ColumnDefinition other : columns) {
            if (other.mask() == null && Collections.indexOfSubList(path, pathOf(other)) == 0) {
                throw invalid(
                        field,
                        "Column %s reads the same field, and would show its values. Mask that too, or give it another source."
                                .formatted(other.name()));
            }
        }
    }

    private static List<String> pathOf(ColumnDefinition column) {
        String source = requireNonNullElse(column.source(), column.name());
        List<String> steps = FieldNames.steps(source);
        return (steps.isEmpty() ? List.of(source) : steps)
                .stream().map(FieldNames::fold).toList();
    }
}
