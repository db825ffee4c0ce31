package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.lalian.access.Caller;
import dev.lalian.common.FieldNames;
import dev.lalian.table.Column;
import dev.lalian.table.Comments;
import dev.lalian.table.Definition;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps a change of definition from getting at masked values, and a mask from being lost by mistake. */
public final class MaskGuard {
    private MaskGuard() {}

    /** Whoever could hash values of their own choice could look up those of other tables. */
    static void checkCreation(Caller caller, String name, TableSchema schema) {
        if (schema.hasMasks()) {
            caller.requireUnmasked(name);
        }
    }

    /** For a drop or a rename, after which the loads to the table's name could go to one without masks. */
    static void checkLeavingName(Caller caller, Table table) {
        if (table.schema().hasMasks()) {
            caller.requireUnmasked(table.name());
        }
    }

    /**
     * Nearly any setting can move a masked value or test it, now or with the next load: a source, the order of the columns, a check.
     * So this lists what may change, and not what may not.
     */
    static void checkChange(Caller caller, Table before, Definition wanted, boolean rebuild) {
        boolean harmless =
                !rebuild && bearingOnValues(before.schema().definition()).equals(bearingOnValues(wanted));
        if (!harmless
                && (before.schema().hasMasks() || TableSchema.first(wanted).hasMasks())) {
            caller.requireUnmasked(before.name());
        }
    }

    /**
     * Returns the columns that the change unmasks.
     *
     * @param meant whether that is allowed. A script that sends an older definition again knows nothing of masks added since
     */
    static List<String> checkUnmasking(SchemaChange change, boolean meant) {
        List<String> unmasked = unmaskedBetween(change.before(), change.after());
        if (!unmasked.isEmpty() && !meant) {
            throw DEFINITION_CONFLICT.refusal(
                    "This definition would weaken or take the mask from %s, also in the history and the stored extracts. Keep the mask, or add unmask=true if that is meant.",
                    String.join(", ", unmasked));
        }
        return unmasked;
    }

    /** The masked columns that lose their masks or get weaker ones, are removed, or whose fields go to a column without one. */
    public static List<String> unmaskedBetween(TableSchema before, TableSchema after) {
        Set<String> newlyClear = clearFields(after);
        newlyClear.removeAll(clearFields(before));
        return before.columns().stream()
                .filter(before::isMasked)
                .filter(old -> after.column(old.id())
                                .map(after::maskOf)
                                .filter(mask -> !mask.tellsMoreThan(requireNonNull(before.maskOf(old))))
                                .isEmpty()
                        || newlyClear.contains(FieldNames.fold(old.source())))
                .map(Column::name)
                .toList();
    }

    private static Set<String> clearFields(TableSchema schema) {
        return schema.columns().stream()
                .filter(column -> !schema.isMasked(column))
                .map(column -> FieldNames.fold(column.source()))
                .collect(toCollection(HashSet::new));
    }

    /** Without its comments, the shares that guard a load, and when one is due. */
    private static Definition bearingOnValues(Definition definition) {
        Definition plain = Comments.replaced(definition, null, column -> null);
        return new Definition(
                plain.kind(),
                plain.key(),
                plain.columns(),
                plain.changedAt(),
                plain.deleteWhen(),
                plain.duplicates(),
                plain.period(),
                plain.eventTime(),
                plain.timeZone(),
                null,
                plain.retentionDays(),
                plain.partitionBy(),
                plain.newFields(),
                plain.ignoreFields(),
                null,
                plain.checks(),
                null,
                null);
    }
}
