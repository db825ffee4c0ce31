package dev.lalian.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A definition, as the model sees it. Every table has the key column {@code id}, the timestamp {@code t} and the date
 * {@code created}, which serve as changedAt and createdAt where those are on.
 */
record Spec(boolean compositeKey, boolean timed, boolean periodic, boolean lastWins, List<Col> columns) {
    static final int PERIOD_DAYS = 4;
    static final String TIME = "t";
    static final String CREATED = "created";

    /** The table is partitioned by this column, if it has it. */
    static final String REGION = "region";

    /** A column outside the key. Its {@code id} is its first name, and stays through renames. */
    record Col(
            String id,
            String name,
            String renamedFrom,
            String type,
            String history,
            boolean ignoreNulls,
            boolean retired) {
        Col(String name, String type, String history, boolean ignoreNulls) {
            this(name, name, null, type, history, ignoreNulls, false);
        }

        Col renamed() {
            return new Col(id, name + "x", name, type, history, ignoreNulls, retired);
        }

        Col widened() {
            String wider = switch (type) {
                case "integer" -> "decimal";
                case "date" -> "timestamp";
                default -> type;
            };
            return new Col(id, name, renamedFrom, wider, history, ignoreNulls, retired);
        }

        /** A decimal's digits would start to count, so it stays. */
        Col asText() {
            boolean spelt = List.of("integer", "boolean", "date", "timestamp").contains(type);
            return spelt
                    ? new Col(id, name, renamedFrom, type + ModelCells.AS_TEXT, history, ignoreNulls, retired)
                    : this;
        }

        Col withPolicy(String otherHistory, boolean otherIgnoreNulls) {
            return new Col(id, name, renamedFrom, type, otherHistory, otherIgnoreNulls, retired);
        }

        Col withRetired(boolean value) {
            return new Col(id, name, renamedFrom, type, history, ignoreNulls, value);
        }
    }

    String history(Col column) {
        return periodic && column.id().equals(CREATED) ? "keep" : column.history();
    }

    /** A change of {@code lastWins} thus changes the partitions too. */
    String partitionColumn() {
        return compositeKey && !lastWins ? "branch" : REGION;
    }

    /** The empty one stands for the whole table. */
    List<String> partitions() {
        if (!partitioned()) {
            return List.of("");
        }
        return partitionColumn().equals(REGION)
                ? List.of("", "甲", "甲", "乙", "乙", "丙")
                : List.of("", "b0", "b0", "b1", "b1");
    }

    boolean partitioned() {
        return columns.stream().anyMatch(column -> column.id().equals(REGION));
    }

    List<Col> loaded() {
        return columns.stream().filter(column -> !column.retired()).toList();
    }

    Spec with(Col added) {
        List<Col> more = new ArrayList<>(columns);
        more.add(added);
        return new Spec(compositeKey, timed, periodic, lastWins, more);
    }

    Spec withTimes(boolean value) {
        return new Spec(compositeKey, value, periodic, lastWins, columns);
    }

    Spec changing(Col column, UnaryOperator<Col> change) {
        List<Col> changed = columns.stream()
                .map(each -> each.equals(column) ? change.apply(each) : each)
                .toList();
        return new Spec(compositeKey, timed, periodic, lastWins, changed);
    }

    String json() {
        String others = columns.stream()
                .map(column -> """
                        {"name": "%s", "type": "%s", "history": "%s", "ignoreNulls": %s, "retired": %s%s%s}""".formatted(
                        column.name(),
                        column.type().endsWith(ModelCells.AS_TEXT) ? "text" : column.type(),
                        history(column),
                        column.ignoreNulls(),
                        column.retired(),
                        MaskedReads.maskOf(column),
                        column.renamedFrom() == null ? "" : ", \"renamedFrom\": \"" + column.renamedFrom() + "\""))
                .collect(joining(",\n "));
        return """
                {"key": [%s], %s %s "duplicates": "%s", "newFields": "add", "ignoreFields": ["dt"], "deleteWhen": {"field": "op", "values": ["D"]},
                 "columns": [{"name": "id", "type": "integer"}, %s
                 %s]}""".formatted(
                        compositeKey ? "\"id\", \"branch\"" : "\"id\"",
                        (timed ? "\"changedAt\": [\"t\"]," : "")
                                + (partitioned() ? "\"partitionBy\": [\"" + partitionColumn() + "\"]," : ""),
                        periodic
                                ? "\"kind\": \"periodic-fact\", \"period\": {\"createdAt\": \"created\", \"days\": "
                                        + PERIOD_DAYS + "},"
                                : "",
                        lastWins ? "last" : "refuse",
                        compositeKey ? "{\"name\": \"branch\", \"type\": \"text\"}," : "",
                        others);
    }
}
