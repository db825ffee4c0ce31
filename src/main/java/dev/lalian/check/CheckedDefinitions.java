package dev.lalian.check;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.table.DefinitionRules.invalid;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.query.plan.Filter;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableSchemas;
import dev.lalian.table.Tables;
import dev.lalian.table.check.CheckDefinition;
import dev.lalian.warehouse.Comparison;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Keeps every table's checks sound while definitions change. Call it in the transaction of the change. */
@Service
public class CheckedDefinitions {
    private static final Set<ColumnType> NUMBERS = Set.of(ColumnType.INTEGER, ColumnType.DECIMAL);

    private final CheckRules rules;
    private final Tables tables;
    private final TableSchemas schemas;

    CheckedDefinitions(CheckRules rules, Tables tables, TableSchemas schemas) {
        this.rules = rules;
        this.tables = tables;
        this.schemas = schemas;
    }

    /** Before a table is made. */
    public void checkNew(Caller caller, String table, TableSchema schema) {
        check(caller, table, schema, List.of());
    }

    /** Before a table is given another schema. */
    public void checkChange(Caller caller, Table before, TableSchema after) {
        TableSchema old = before.schema();
        // A column that has gone gets a name that no other can have.
        List<CheckDefinition> carried = old.checks().stream()
                .map(check -> check.renamingColumns(name -> old.column(name)
                        .map(column ->
                                after.column(column.id()).map(Column::name).orElse(""))
                        .orElse(name)))
                .toList();
        check(caller, before.name(), after, carried);
        for (int index = 0; index < carried.size(); index++) {
            CheckDefinition check = old.checks().get(index);
            int now = after.checks().indexOf(carried.get(index));
            if (now >= 0) {
                checkComparesAlike(
                        CheckRules.path(now),
                        CheckRules.filters(CheckRules.path(index), check, before.name(), old),
                        CheckRules.filters(CheckRules.path(now), carried.get(index), before.name(), after));
            }
        }
        if (!keyTypes(old).equals(keyTypes(after)) || !keyIds(old).equals(keyIds(after))) {
            tables.lockExclusively(before);
            boolean sameColumns = keyIds(old).equals(keyIds(after));
            refuseIfReferenced(caller, before, columns -> !sameColumns || !fits(columns, after));
        }
    }

    /** Before a table is dropped. */
    public void checkDrop(Caller caller, Table table) {
        refuseIfReferenced(caller, table, columns -> true);
    }

    /** The names of the tables whose checks refer to one. A rename needs their locks. */
    public List<String> referringTo(String table) {
        return referrers(table).stream().map(Table::name).toList();
    }

    /** After a table has been given its new name. */
    public void followRename(String from, String to) {
        for (String name : referringTo(from)) {
            Table locked = tables.lock(name);
            schemas.rewriteChecks(
                    locked,
                    locked.schema().checks().stream()
                            .map(check -> check.renamingTable(from, to))
                            .toList());
        }
    }

    /** @param kept the checks that the table has had so far, which may go on referring to tables that the caller does not see */
    private void check(Caller caller, String table, TableSchema schema, List<CheckDefinition> kept) {
        CheckRules.check(table, schema);
        for (int index = 0; index < schema.checks().size(); index++) {
            CheckDefinition check = schema.checks().get(index);
            String path = CheckRules.path(index);
            List<Column> columns = CheckRules.columns(path, check, table, schema);
            String other = check.references();
            if (other == null) {
                continue;
            }
            if (!caller.sees(other) && !kept.contains(check)) {
                throw FORBIDDEN.refusal(
                        "Field %s.references: It refers to a table that this token does not see. Leave such a check as it was, or ask an admin for another token.",
                        path);
            }
            if (!fits(
                    columns,
                    other.equals(table) ? schema : rules.referenced(path, other).schema())) {
                throw invalid(
                        path + ".references",
                        "The columns do not fit the key of %s. Name one of the same type for each column of that key, in its order."
                                .formatted(check.namingOnly(caller::sees).references()));
            }
        }
    }

    private static void checkComparesAlike(String path, List<Filter> before, List<Filter> after) {
        for (int index = 0; index < before.size(); index++) {
            if (Comparison.of(before.get(index)).changesAsText(Comparison.of(after.get(index)))) {
                throw DEFINITION_CONFLICT.refusal(
                        "Field %s.rows[%d]: It compares the values of %s, and text compares otherwise: 9 follows 10, and 1.5 is not 1.50. Change or remove the check.",
                        path, index, after.get(index).field().name());
            }
        }
    }

    private void refuseIfReferenced(Caller caller, Table table, Predicate<List<Column>> breaks) {
        for (Table other : referrers(table.name())) {
            for (CheckDefinition check : other.schema().checks()) {
                if (other.id() != table.id()
                        && table.name().equals(check.references())
                        && breaks.test(CheckRules.columns("checks", check, other.name(), other.schema()))) {
                    throw caller.sees(other.name())
                            ? DEFINITION_CONFLICT.refusal(
                                    "The check \"%s\" of %s refers to the key of %s. Change or remove that check first.",
                                    check.name(), other.name(), table.name())
                            : DEFINITION_CONFLICT.refusal(
                                    "A check of a table that this token does not see refers to the key of %s. Change or remove that check first.",
                                    table.name());
                }
            }
        }
    }

    private List<Table> referrers(String name) {
        return tables.all().stream()
                .filter(table -> table.schema().checks().stream().anyMatch(check -> name.equals(check.references())))
                .toList();
    }

    private static boolean fits(List<Column> columns, TableSchema referenced) {
        List<ColumnType> key = keyTypes(referenced);
        return columns.size() == key.size()
                && IntStream.range(0, key.size())
                        .allMatch(index -> columns.get(index).type() == key.get(index)
                                || NUMBERS.containsAll(
                                        List.of(columns.get(index).type(), key.get(index))));
    }

    private static List<ColumnType> keyTypes(TableSchema schema) {
        return schema.key().stream().map(Column::type).toList();
    }

    private static List<Integer> keyIds(TableSchema schema) {
        return schema.key().stream().map(Column::id).toList();
    }
}
