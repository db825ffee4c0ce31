package dev.lalian.model;

import static dev.lalian.model.ModelCells.NULL;

import dev.lalian.model.Spec.Col;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Checks of every kind that six keys can fail, on the first of a table's random columns, and how many keys of a load fail each.
 *
 * @param holds whether one of them holds a load. The others warn
 */
record CheckModel(String table, boolean holds) {
    private record Written(int key, String value, LocalDate day) {}

    String addTo(String definition, Spec spec) {
        Col column = column(spec);
        if (column.retired()) {
            return definition;
        }
        String reference = """
                , {"name": "known", "column": "%s", "references": "%s", "onFail": "warn"}""".formatted(column.name(), table);
        return """
                {"checks": [{"name": "filled", "rows": ["%1$s:notnull"], "onFail": "%2$s"},
                            {"name": "unique", "column": "%1$s", "unique": true, "onFail": "warn"}%3$s],""".formatted(column.name(), holds ? "hold" : "warn", refers(spec) ? reference : "")
                + definition.substring(1);
    }

    /**
     * Each as its name and its count of keys.
     *
     * @param together the loads that were judged in the same change, itself too
     */
    List<String> failures(Spec spec, List<Sent> active, Set<Integer> erased, Sent load, List<Sent> together) {
        Col column = column(spec);
        if (column.retired()) {
            return List.of();
        }
        Function<Predicate<Sent>, TableModel> of =
                which -> new TableModel(spec, active.stream().filter(which).toList(), erased);
        Sent lastOfDay = together.stream()
                .filter(other -> other.date().equals(load.date()))
                .max(Sent.ORDER)
                .orElseThrow();
        TableModel after = of.apply(other -> Sent.ORDER.compare(other, load) <= 0);
        TableModel now = of.apply(other -> true);
        Map<Integer, String> had = liveValues(of.apply(other -> Sent.ORDER.compare(other, load) < 0), column);
        Map<Integer, String> has = liveValues(after, column);
        List<Map<Integer, String>> moments = List.of(
                liveValues(of.apply(other -> Sent.ORDER.compare(other, lastOfDay) <= 0), column),
                liveValues(now, column));

        List<Written> written = new ArrayList<>();
        after.keys.forEach((key, model) -> model.versions.forEach(version -> {
            boolean open = version.end().equals(KeyModel.OPEN);
            if (version.load() == load.id() && (open || version.tracked().containsKey(column.id()))) {
                written.add(new Written(key, value(model, version, column), version.start()));
            } else if (open && !has.get(key).equals(had.get(key))) {
                written.add(new Written(key, has.get(key), Collections.max(List.of(version.start(), load.date()))));
            }
        }));
        Stream<Integer> empty =
                written.stream().filter(row -> row.value().equals(NULL)).map(Written::key);
        Stream<Integer> twins = has.keySet().stream()
                .filter(key -> !has.get(key).equals(NULL) && !has.get(key).equals(had.get(key)))
                .filter(key -> moments.stream()
                        .anyMatch(values -> has.get(key).equals(values.get(key))
                                && Collections.frequency(values.values(), has.get(key)) > 1));
        Stream<Integer> unknown = written.stream()
                .filter(row -> refers(spec) && !row.value().equals(NULL))
                .filter(row -> now.keys.entrySet().stream()
                        .noneMatch(key -> row.value().equals(key.getKey().toString())
                                && key.getValue().liveOn(row.day())))
                .map(Written::key);
        return Stream.of(failure("filled", empty), failure("unique", twins), failure("known", unknown))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> failure(String name, Stream<Integer> keys) {
        return Optional.of(keys.distinct().count()).filter(count -> count > 0).map(count -> name + "|" + count);
    }

    private static Map<Integer, String> liveValues(TableModel table, Col column) {
        Map<Integer, String> values = new HashMap<>();
        table.keys.forEach((key, model) -> model.versions.stream()
                .filter(version -> version.end().equals(KeyModel.OPEN))
                .forEach(version -> values.put(key, value(model, version, column))));
        return values;
    }

    private static String value(KeyModel model, KeyModel.Version version, Col column) {
        return version.tracked().getOrDefault(column.id(), model.own.getOrDefault(column.id(), NULL));
    }

    private static Col column(Spec spec) {
        return spec.columns().get(2);
    }

    private static boolean refers(Spec spec) {
        return !spec.compositeKey()
                && List.of("integer", "decimal").contains(column(spec).type());
    }
}
