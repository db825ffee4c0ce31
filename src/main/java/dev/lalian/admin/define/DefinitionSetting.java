package dev.lalian.admin.define;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.ApiEnum;
import dev.lalian.table.Column;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.Definition;
import dev.lalian.table.HistoryPolicy;
import dev.lalian.table.TableSchema;
import dev.lalian.table.check.CheckDefinition;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One setting of a table or a column, as a page shows it.
 *
 * @param name the definition's field
 * @param labels how the key of the value's label begins; null if the value is shown as it is
 */
record DefinitionSetting(
        String name, @Nullable String value, @Nullable String labels) {

    /** Every one, set or not, and always in this order. */
    static List<DefinitionSetting> ofTable(TableSchema schema) {
        Definition definition = schema.definition();
        Definition.Period period = definition.period();
        boolean versions = schema.kind() != Definition.Kind.EVENTS;
        return List.of(
                choice("kind", schema.kind(), "kind"),
                names("key", definition.key()),
                names("partitionBy", definition.partitionBy()),
                names("changedAt", definition.changedAt()),
                plain("eventTime", definition.eventTime()),
                plain("period.createdAt", period == null ? null : period.createdAt()),
                plain("period.days", period == null ? null : period.days()),
                plain("deleteWhen", describe(definition.deleteWhen())),
                choice(
                        "duplicates",
                        versions ? requireNonNullElse(definition.duplicates(), Definition.Duplicates.REFUSE) : null,
                        "duplicates"),
                choice(
                        "newFields",
                        requireNonNullElse(definition.newFields(), Definition.NewFields.IGNORE),
                        "newFields"),
                names("ignoreFields", definition.ignoreFields()),
                plain("timeZone", definition.timeZone()),
                percent("maxDeletePercent", versions ? schema.maxDeletePercent() : null),
                percent("maxNullPercent", definition.maxNullPercent()),
                plain("due", definition.due()),
                plain("retentionDays", definition.retentionDays()),
                plain("comment", definition.comment()));
    }

    /** Every one, set or not, and always in this order. */
    static List<DefinitionSetting> ofColumn(TableSchema schema, Column column) {
        ColumnDefinition written = requireNonNull(schema.definition().columns())
                .get(schema.columns().indexOf(column));
        return List.of(
                plain("name", column.name()),
                plain("source", column.source()),
                plain("type", column.type().word()),
                choice("history", column.policy(), "policy"),
                plain("format", column.format()),
                tick("precision", column.truncatesTimes()),
                tick("ignoreNulls", column.ignoreNulls()),
                plain("scale", column.scale()),
                tick("indexed", schema.indexedColumns().contains(column)),
                tick("retired", column.retired()),
                choice("mask", written.mask(), "mask"),
                plain("comment", written.comment()));
    }

    /** Each check's settings by its name, in the order of the definition. */
    static Map<String, List<DefinitionSetting>> ofChecks(TableSchema schema) {
        Map<String, List<DefinitionSetting>> checks = new LinkedHashMap<>();
        requireNonNullElse(schema.definition().checks(), List.<CheckDefinition>of())
                .forEach(check -> checks.put(check.name(), ofCheck(check)));
        return checks;
    }

    /** Every one, set or not, and always in this order. The first is its kind. */
    private static List<DefinitionSetting> ofCheck(CheckDefinition check) {
        List<String> filters = requireNonNullElse(check.rows(), List.of());
        return List.of(
                new DefinitionSetting("check.kind", kindOf(check), "checkKind"),
                plain("check.rows", filters.isEmpty() ? null : String.join("\n", filters)),
                check.column() == null
                        ? names("check.columns", check.columns())
                        : plain("check.columns", check.column()),
                plain("check.references", check.references()),
                percent("check.maxChangedPercent", check.maxChangedPercent()),
                choice("check.onFail", requireNonNullElse(check.onFail(), CheckDefinition.OnFail.HOLD), "onFail"));
    }

    private static String kindOf(CheckDefinition check) {
        if (check.references() != null) {
            return "references";
        }
        if (check.maxChangedPercent() != null) {
            return "maxChangedPercent";
        }
        return Boolean.TRUE.equals(check.unique()) ? "unique" : "rows";
    }

    /** Whether a new column has this without saying so. */
    boolean goesWithoutSayingFor(Column column) {
        return switch (name) {
            case "name", "type" -> true;
            case "source" -> column.source().equals(column.name());
            case "history" -> column.policy() == HistoryPolicy.TRACK;
            default -> value == null || equals(tick(name, false));
        };
    }

    private static DefinitionSetting plain(String name, @Nullable Object value) {
        return new DefinitionSetting(name, Objects.toString(value, null), null);
    }

    private static DefinitionSetting percent(String name, @Nullable Double percent) {
        return plain(
                name,
                percent == null
                        ? null
                        : BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString());
    }

    private static DefinitionSetting names(String name, @Nullable List<String> names) {
        return plain(name, names == null || names.isEmpty() ? null : String.join(", ", names));
    }

    private static DefinitionSetting choice(String name, @Nullable ApiEnum choice, String labels) {
        return new DefinitionSetting(name, choice == null ? null : choice.word(), labels);
    }

    private static DefinitionSetting tick(String name, boolean ticked) {
        return new DefinitionSetting(name, Boolean.toString(ticked), "tick");
    }

    private static @Nullable String describe(Definition.@Nullable DeleteWhen rule) {
        if (rule == null) {
            return null;
        }
        return rule.field() + (rule.takesAnyValue() ? " ≠ null" : " = " + String.join(" | ", rule.marks()));
    }
}
