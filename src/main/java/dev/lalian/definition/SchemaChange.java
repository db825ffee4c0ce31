package dev.lalian.definition;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static java.util.Objects.requireNonNull;

import dev.lalian.common.ColumnType;
import dev.lalian.ledger.Load;
import dev.lalian.table.Column;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.Definition;
import dev.lalian.table.Partition;
import dev.lalian.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A change from one schema to the next, and whether the history survives it as it is. */
record SchemaChange(TableSchema before, TableSchema after) {
    /** A column keeps its id under the same name, or under the one that it says it had. */
    static SchemaChange of(TableSchema before, Definition definition, int highestId) {
        List<ColumnDefinition> columns = requireNonNull(definition.columns());
        List<Optional<Column>> renamed =
                columns.stream().map(column -> renamedFrom(before, column)).toList();
        List<Integer> ids = new ArrayList<>();
        int nextId = highestId;
        for (int index = 0; index < columns.size(); index++) {
            Optional<Column> sameName =
                    before.column(columns.get(index).name()).filter(old -> !renamed.contains(Optional.of(old)));
            Optional<Column> old = renamed.get(index).or(() -> sameName);
            int id = old.isPresent() ? old.get().id() : ++nextId;
            if (ids.contains(id)) {
                throw DEFINITION_CONFLICT.refusal(
                        "Field columns[%d].renamedFrom: another column is renamed from the same one. Remove one of the two.",
                        index);
            }
            ids.add(id);
        }
        return new SchemaChange(before, TableSchema.of(before.version() + 1, definition, ids));
    }

    /** Not even a rebuild can change what these loads covered. */
    void checkKeeps(List<Load> partitioned) {
        for (Load load : partitioned) {
            for (Partition.Value value :
                    load.slot().partition().namedAsIn(before).values()) {
                if (!value.suits(after) || after.eventTimeColumn().isPresent()) {
                    throw DEFINITION_CONFLICT.refusal(
                            "Load %d covers a partition of column %s, so that must stay a tracked or key column of its type, and not retired. Keep it so, or load the extracts into a new table.",
                            load.id(), value.column());
                }
                if (after.column(value.columnId()).filter(after::isMasked).isPresent()) {
                    throw DEFINITION_CONFLICT.refusal(
                            "Load %d covers a partition of column %s, and shows its value to every reader. Remove its mask.",
                            load.id(), value.column());
                }
            }
        }
    }

    /** What the stored history cannot follow, each as its field and the reason. */
    List<String> conflicts() {
        List<String> conflicts = new ArrayList<>();
        if (before.definition().kind() != after.definition().kind()) {
            conflicts.add("kind changes");
        }
        if (!ids(before.key()).equals(ids(after.key()))) {
            conflicts.add("key changes");
        }
        if (!startsRowTimes() && !ids(before.changedAt()).equals(ids(after.changedAt()))) {
            conflicts.add("changedAt changes");
        }
        Optional<Integer> eventTime = before.eventTimeColumn().map(Column::id);
        if (eventTime.isPresent()
                && after.eventTimeColumn()
                        .filter(column -> column.id() != eventTime.get())
                        .isPresent()) {
            conflicts.add("eventTime changes");
        }
        if (before.hasLocalTimesOfInstantsIn(after) && after.timeZone() == null) {
            throw DEFINITION_CONFLICT.refusal(
                    "Field timeZone: local times become instants only in a zone. Name the one that they are in.");
        }
        boolean filesInstants = after.filingColumn()
                .filter(column -> column.type() == ColumnType.INSTANT)
                .isPresent();
        boolean hadZone = before.timeZone() != null || !before.hasLocalTimesOfInstantsIn(after);
        if (filesInstants && hadZone && !before.zone().equals(after.zone())) {
            conflicts.add("timeZone changes, and with it the days that rows are filed under");
        }
        if (!period(before).equals(period(after))) {
            conflicts.add("period changes");
        }
        for (Column old : before.columns()) {
            after.column(old.id())
                    .ifPresentOrElse(
                            column -> conflicts.addAll(conflicts(old, column)),
                            () -> conflicts.add(
                                    "columns lacks %s (mark it \"retired\": true, or name it in a \"renamedFrom\")"
                                            .formatted(old.name())));
        }
        return conflicts;
    }

    boolean startsRowTimes() {
        return after.rowsHaveTime() && !before.rowsHaveTime();
    }

    /** As text, 1.0 differs from 1.00, and only the extracts know where the digits changed. */
    boolean spellsDecimals() {
        return before.becomingTextIn(after).stream().anyMatch(column -> column.type() == ColumnType.DECIMAL);
    }

    boolean widens() {
        return before.columns().stream()
                .anyMatch(old -> after.column(old.id())
                        .filter(column -> column.type() != old.type())
                        .isPresent());
    }

    private List<String> conflicts(Column old, Column column) {
        String field = "columns[%d].%%s of %s changes from %%s to %%s"
                .formatted(after.columns().indexOf(column), column.name());
        return Stream.of(
                        old.type() == column.type()
                                        || old.type().widensTo(column.type())
                                        || (column.type() == ColumnType.TEXT
                                                && !before.places(old)
                                                && !after.places(column))
                                ? null
                                : field.formatted(
                                        "type", old.type().word(), column.type().word()),
                        old.policy() == column.policy()
                                ? null
                                : field.formatted(
                                        "history",
                                        old.policy().word(),
                                        column.policy().word()),
                        old.ignoreNulls() == column.ignoreNulls()
                                ? null
                                : field.formatted("ignoreNulls", old.ignoreNulls(), column.ignoreNulls()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A renamedFrom that the definition in force already has was carried out then, and is only left standing. */
    private static Optional<Column> renamedFrom(TableSchema before, ColumnDefinition column) {
        String oldName = column.renamedFrom();
        if (oldName == null || before.definition().hasRenamed(column)) {
            return Optional.empty();
        }
        if (before.column(oldName).isEmpty() && before.column(column.name()).isEmpty()) {
            throw DEFINITION_CONFLICT.refusal(
                    "Field renamedFrom of %s: the table has no column %s. Correct it, or remove it to add a new column.",
                    column.name(), oldName);
        }
        return before.column(oldName);
    }

    private static List<Integer> ids(List<Column> columns) {
        return columns.stream().map(Column::id).toList();
    }

    private static List<Integer> period(TableSchema schema) {
        return schema.period() == null
                ? List.of()
                : List.of(schema.period().createdAt().id(), schema.period().days());
    }
}
