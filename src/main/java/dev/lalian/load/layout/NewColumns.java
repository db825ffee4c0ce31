package dev.lalian.load.layout;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.lalian.common.ColumnType;
import dev.lalian.common.Fault;
import dev.lalian.common.FieldNames;
import dev.lalian.common.Refusal;
import dev.lalian.common.Texts;
import dev.lalian.extract.Extract;
import dev.lalian.extract.outline.Outliner;
import dev.lalian.format.DecimalDigits;
import dev.lalian.format.DeclaredField;
import dev.lalian.ledger.LoadRequest;
import dev.lalian.load.ErasureFilter;
import dev.lalian.table.Column;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.ColumnNames;
import dev.lalian.table.ColumnRules;
import dev.lalian.table.Definition;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Follows a table's {@code newFields}: proposes a column for each new field, or refuses the load. */
@Component
class NewColumns {
    private static final int MOST_NAMED = 10;

    private final Outliner outliner;
    private final DefinitionRules rules;
    private final ErasureFilter erasures;

    NewColumns(Outliner outliner, DefinitionRules rules, ErasureFilter erasures) {
        this.outliner = outliner;
        this.rules = rules;
        this.erasures = erasures;
    }

    List<ColumnDefinition> of(Table table, LoadRequest request, Extract extract, List<String> newFields) {
        // A name that has an erased key must not be stored again, and one that PostgreSQL cannot hold cannot be.
        List<String> blanked = erasures.blankNames(table, newFields);
        List<String> fields = newFields.stream()
                .filter(field ->
                        blanked.contains(field) && Texts.storable(field).equals(field))
                .toList();
        if (fields.isEmpty()) {
            return List.of();
        }
        if (table.schema().newFields() == Definition.NewFields.REFUSE) {
            throw Refusal.of(
                    INVALID_EXTRACT,
                    fields.stream()
                            .limit(Fault.MOST_LISTED)
                            .map(NewColumns::refused)
                            .toList());
        }
        Definition definition = table.schema().definition();
        Set<String> taken = ColumnNames.takenIn(definition);
        Set<String> ownNames = fields.stream()
                .filter(field -> ColumnRules.isLegal(field) && taken.add(field))
                .collect(toSet());
        Map<String, ColumnType> given = request.options().fieldTypes();
        List<ColumnDefinition> columns = new ArrayList<>();
        for (DeclaredField field : outliner.types(
                extract,
                table.schema(),
                request.reading(),
                request.mode(),
                request.slot().partition(),
                fields)) {
            int position = table.schema().columns().size() + columns.size() + 1;
            columns.add(column(
                    ownNames.contains(field.name()) ? field.name() : ColumnNames.free(field.name(), position, taken),
                    field,
                    given.getOrDefault(FieldNames.fold(field.name()), requireNonNull(field.type()))));
        }
        check(definition.adding(columns), fields);
        return columns;
    }

    private void check(Definition widened, List<String> fields) {
        try {
            rules.check(widened);
        } catch (Refusal refusal) {
            throw refusal.code()
                    .refusal(
                            "The new fields cannot all become columns: %s. Leave some out, or list them in ignoreFields. %s",
                            fields.stream()
                                    .limit(MOST_NAMED)
                                    .map(Texts::shorten)
                                    .collect(joining(", ", "", fields.size() > MOST_NAMED ? ", …" : "")),
                            String.valueOf(refusal.getMessage()));
        }
    }

    private static ColumnDefinition column(String name, DeclaredField field, ColumnType type) {
        return ColumnDefinition.forField(
                name, field.name(), type, null, type == ColumnType.DECIMAL ? scale(field.digits()) : null, null);
    }

    /** Null if a Parquet export holds such numbers at the usual scale, or at none. */
    private static @Nullable Integer scale(DecimalDigits digits) {
        return digits.fitScale(Column.USUAL_SCALE) || !digits.fitScale(digits.fraction())
                ? null
                : (int) digits.fraction();
    }

    private static Fault refused(String field) {
        return new Fault(
                null,
                1,
                null,
                null,
                "The field %s is no column, and this table refuses new fields. Add a column for it, or list it in ignoreFields."
                        .formatted(Texts.shorten(field)));
    }
}
