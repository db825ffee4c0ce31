package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.query.Field;
import dev.lalian.warehouse.Renaming;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a checked summary with the new names of a table and its columns. Its groups and measures keep theirs. */
record SummaryRewriter(SummaryDefinition summary, Renaming renaming) {

    SummaryDefinition rewrite() {
        String usualDay = summary.day();
        boolean readsOnlyTheTable = written().values().stream()
                .allMatch(measure -> measure.fn() == Aggregate.RATIO || readsTheTable(measure));
        String day = usualDay != null && readsOnlyTheTable ? renamed(usualDay) : usualDay;
        Map<String, MeasureDefinition> measures = new LinkedHashMap<>();
        written()
                .forEach((name, measure) ->
                        measures.put(name, readsTheTable(measure) ? measure(measure, day) : measure));
        boolean dayIsLeftOver = day != null
                && !day.equals(renamed(requireNonNull(usualDay)))
                && measures.values().stream().noneMatch(MeasureDefinition::takesUsualDay);
        return new SummaryDefinition(
                summary.from() == null ? null : renaming.table(summary.from()),
                dayIsLeftOver ? null : day,
                summary.groupBy(),
                groupColumns(),
                measures);
    }

    private MeasureDefinition measure(MeasureDefinition measure, @Nullable String usualDay) {
        List<String> filters = measure.filter();
        String ownDay = measure.day() == null ? null : renamed(measure.day());
        return new MeasureDefinition(
                measure.fn(),
                measure.column() == null ? null : renamed(measure.column()),
                filters == null
                        ? null
                        : filters.stream()
                                .map(filter -> renaming.filter(renaming.from(), filter))
                                .toList(),
                measure.takesUsualDay() ? dayToSpellOut(usualDay) : ownDay,
                measure.from() == null ? null : renaming.to(),
                null,
                null);
    }

    /** For a measure without a day of its own. Null if the summary's day, or that of events, still gives it the same one. */
    private @Nullable String dayToSpellOut(@Nullable String usualDay) {
        String before = summary.day();
        if (before == null) {
            return null;
        }
        if (renaming.fields().containsKey(before)) {
            return renamed(before).equals(usualDay) ? null : renamed(before);
        }
        return renaming.fields().containsValue(before) ? Field.EVENT_DATE.name() : null;
    }

    private @Nullable Map<String, Map<String, String>> groupColumns() {
        Map<String, Map<String, String>> bySource =
                new LinkedHashMap<>(requireNonNullElse(summary.groupColumns(), Map.of()));
        Map<String, String> before = requireNonNullElse(bySource.remove(renaming.from()), Map.of());
        Map<String, String> after = new LinkedHashMap<>();
        for (String group : requireNonNullElse(summary.groupBy(), List.<String>of())) {
            String column = renamed(before.getOrDefault(group, group));
            if (!column.equals(group)) {
                after.put(group, column);
            }
        }
        if (!after.isEmpty()) {
            bySource.put(renaming.to(), after);
        }
        return bySource.isEmpty() ? null : new TreeMap<>(bySource);
    }

    private Map<String, MeasureDefinition> written() {
        return requireNonNull(summary.measures());
    }

    private boolean readsTheTable(MeasureDefinition measure) {
        return measure.fn() != Aggregate.RATIO
                && renaming.from().equals(measure.from() == null ? summary.from() : measure.from());
    }

    private String renamed(String field) {
        return renaming.field(renaming.from(), field);
    }
}
