package dev.lalian.check;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.MessageText;
import dev.lalian.history.TableHistories;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.table.Column;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.Table;
import dev.lalian.table.TableSchema;
import dev.lalian.table.Tables;
import dev.lalian.table.check.CheckDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Resolves the checks of a definition, and names the field of one that makes no sense. */
@Component
class CheckRules {
    private static final int MOST_CHECKS = 50;
    private static final int MOST_FILTERS = 20;
    private static final int LONGEST_FILTER = 4_000;
    private static final int MOST_COLUMNS_OF_ONE = 16;
    private static final int MOST_COLUMNS_OF_ALL = 200;
    private static final int LONGEST_NAME = 100;
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1," + LONGEST_NAME + "}");

    private final Tables tables;
    private final TableHistories histories;

    CheckRules(Tables tables, TableHistories histories) {
        this.tables = tables;
        this.histories = histories;
    }

    /** Checks all that can be told from the table's own columns. */
    static void check(String table, TableSchema schema) {
        List<CheckDefinition> checks = schema.checks();
        if (checks.size() > MOST_CHECKS) {
            throw invalid("checks", "A table has up to %d checks.".formatted(MOST_CHECKS));
        }
        Set<String> names = new HashSet<>();
        Set<Column> columns = new HashSet<>();
        for (int index = 0; index < checks.size(); index++) {
            CheckDefinition check = checks.get(index);
            String path = path(index);
            if (check == null
                    || check.name() == null
                    || check.name().isBlank()
                    || !NAME.matcher(check.name()).matches()) {
                throw invalid(
                        path + ".name",
                        "Give the check a name of up to %d characters, on one line.".formatted(LONGEST_NAME));
            }
            if (!names.add(check.name())) {
                throw invalid(path + ".name", "Another check has this name. Give each its own.");
            }
            checkKind(path, check, schema);
            columns.addAll(columns(path, check, table, schema));
        }
        if (columns.size() > MOST_COLUMNS_OF_ALL) {
            throw invalid("checks", "The checks may name up to %d columns together.".formatted(MOST_COLUMNS_OF_ALL));
        }
    }

    /** Of a table that is locked in this transaction. Until that ends, the tables that it refers to keep their names and their relations. */
    List<Check> resolve(Table table) {
        TableSchema schema = table.schema();
        List<Check> checks = new ArrayList<>();
        for (CheckDefinition check : schema.checks()) {
            String path = path(checks.size());
            List<Column> columns = columns(path, check, table.name(), schema);
            Check.Rule rule;
            if (check.rows() != null) {
                rule = new RowFilters(filters(path, check, table.name(), schema));
            } else if (check.references() != null) {
                Table other = check.references().equals(table.name()) ? table : referenced(path, check.references());
                if (other.id() != table.id()) {
                    other.topology().holdStillInChange(List.of(other));
                }
                rule = new Reference(other.schema().key(), histories.of(other).liveSpans());
            } else {
                rule = check.maxChangedPercent() != null
                        ? new ChangeLimit(check.maxChangedPercent())
                        : new Uniqueness();
            }
            checks.add(new Check(check.name(), check.onFail() == CheckDefinition.OnFail.WARN, columns, rule));
        }
        return checks;
    }

    /** It cannot be renamed, rebuilt or dropped before the transaction ends. Its loads go on. */
    Table referenced(String path, String name) {
        return tables.find(name)
                .flatMap(found -> {
                    tables.lockWeakly(found);
                    return tables.findAgain(found);
                })
                .filter(locked -> locked.name().equals(name))
                .orElseThrow(() -> invalid(
                        path + ".references",
                        "There is no table %s. Create it first.".formatted(MessageText.quote(name))));
    }

    static String path(int index) {
        return "checks[" + index + "]";
    }

    private static void checkKind(String path, CheckDefinition check, TableSchema schema) {
        if (Stream.of(check.rows(), check.references(), check.maxChangedPercent(), check.unique())
                                .filter(Objects::nonNull)
                                .count()
                        != 1
                || Boolean.FALSE.equals(check.unique())) {
            throw invalid(path, "Give just one of rows, references, maxChangedPercent and \"unique\": true.");
        }
        if (check.column() != null && check.columns() != null) {
            throw invalid(path + ".columns", "Give either one column or a list of them.");
        }
        int named = check.namedColumns().size();
        if (check.rows() != null) {
            if (named > 0) {
                throw invalid(columnField(path, check), "Each filter names its own column. Remove this field.");
            }
            if (check.rows().isEmpty()
                    || check.rows().size() > MOST_FILTERS
                    || check.rows().stream().anyMatch(filter -> filter == null || filter.length() > LONGEST_FILTER)) {
                throw invalid(
                        path + ".rows",
                        "List from 1 to %d filters of up to %d characters, such as price:gt:0."
                                .formatted(MOST_FILTERS, LONGEST_FILTER));
            }
        } else if (named > MOST_COLUMNS_OF_ONE || (named == 0 && check.maxChangedPercent() == null)) {
            throw invalid(
                    columnField(path, check),
                    "Name from 1 to %d columns that the check is about.".formatted(MOST_COLUMNS_OF_ONE));
        }
        if (check.maxChangedPercent() != null) {
            DefinitionRules.checkPercent(path + ".maxChangedPercent", check.maxChangedPercent());
            if (schema.eventTimeColumn().isPresent()) {
                DefinitionRules.refuseForEvents(
                        path + ".maxChangedPercent", check.maxChangedPercent(), "An event never changes");
            }
            if (schema.key().stream().map(Column::name).anyMatch(check.namedColumns()::contains)) {
                throw invalid(columnField(path, check), "A key never changes. Name a column outside it, or none.");
            }
        }
    }

    /** Those that a check is about, each once. */
    static List<Column> columns(String path, CheckDefinition check, String table, TableSchema schema) {
        List<String> names = check.rows() == null
                ? check.namedColumns()
                : filters(path, check, table, schema).stream()
                        .filter(filter -> !filter.field().equals(day(schema)))
                        .map(filter -> filter.field().name())
                        .distinct()
                        .toList();
        return DefinitionRules.named(
                        check.rows() == null ? columnField(path, check) : path + ".rows",
                        names,
                        requireNonNull(schema.definition().columns()))
                .stream()
                .map(column -> schema.column(column.name()).orElseThrow())
                .toList();
    }

    static List<Filter> filters(String path, CheckDefinition check, String table, TableSchema schema) {
        return new NamedFields(
                        table,
                        Stream.concat(
                                        schema.columns().stream().map(column -> Field.of(schema, column)),
                                        Stream.of(day(schema)))
                                .toList())
                .filtersInDefinition(path + ".rows", requireNonNullElse(check.rows(), List.of()));
    }

    /** A version's first day, or an event's day. Its last day is for later loads to say, so no check can ask about it. */
    private static Field day(TableSchema schema) {
        Field shown = schema.eventTimeColumn().isPresent() ? Field.EVENT_DATE : Field.START_DATE;
        return new Field(shown.name(), shown.type(), LoadTrace.DAY);
    }

    private static String columnField(String path, CheckDefinition check) {
        return path + (check.columns() == null ? ".column" : ".columns");
    }
}
