package dev.lalian.warehouse.summary;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.ColumnType;
import dev.lalian.common.MessageText;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Source;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.DefinitionRules;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import dev.lalian.warehouse.summary.measure.Formula;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.MeasureRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a summary's definition against its sources, and names the field that is wrong. */
public final class SummaryRules {
    private static final int MOST_FILTERS = 50;
    private static final int MOST_GROUPS = 16;
    private static final int MOST_MEASURES = 100;

    private final SummaryDefinition definition;
    private final Function<String, Optional<Source>> finder;
    private final List<String> groupBy;
    private final Map<String, Map<String, String>> groupColumns;
    private final Map<String, Source> sources = new LinkedHashMap<>();

    /** What the measures of one {@link MeasureGroup} have in common. */
    private record Pass(String source, Field day) {}

    SummaryRules(SummaryDefinition definition, Function<String, Optional<Source>> finder) {
        this.definition = definition;
        this.finder = finder;
        this.groupBy = requireNonNullElse(definition.groupBy(), List.of());
        this.groupColumns = requireNonNullElse(definition.groupColumns(), Map.of());
    }

    ResolvedSummary check(String name) {
        Map<String, MeasureDefinition> written = definition.measures();
        if (written == null || written.isEmpty() || written.size() > MOST_MEASURES) {
            throw invalid(
                    "measures",
                    "Give from 1 to %d measures, such as {\"orders\": {\"fn\": \"count\"}}.".formatted(MOST_MEASURES));
        }
        if (groupBy.size() > MOST_GROUPS) {
            throw invalid("groupBy", "Name at most %d columns.".formatted(MOST_GROUPS));
        }
        List<String> names = List.copyOf(written.keySet());
        Map<String, Measure> counted = new LinkedHashMap<>();
        Map<Pass, List<Formula>> passes = new LinkedHashMap<>();
        written.forEach((measureName, measure) -> {
            String field = "measures." + measureName;
            checkName(field, measureName);
            if (measure == null) {
                throw invalid(field, "A measure needs an fn, such as {\"fn\": \"count\"}.");
            }
            if (measure.fn() != Aggregate.RATIO) {
                Source source = source(field, measure);
                MeasureRules rules = new MeasureRules(measureName, names.indexOf(measureName) + 1, measure);
                Measure checked = rules.over(source, () -> day(field, measure, columns(source)));
                Field day = checked.formula().inputs().findFirst().orElseThrow().day();
                counted.put(measureName, checked);
                passes.computeIfAbsent(new Pass(source.name(), day), pass -> new ArrayList<>())
                        .add(checked.formula());
            }
        });
        List<Measure> measures = names.stream()
                .map(each -> counted.containsKey(each)
                        ? counted.get(each)
                        : new MeasureRules(each, names.indexOf(each) + 1, requireNonNull(written.get(each)))
                                .ratioAmong(counted))
                .toList();
        checkGroupColumns();
        List<MeasureGroup> measureGroups = new ArrayList<>();
        passes.forEach((pass, together) -> {
            Source source = requireNonNull(sources.get(pass.source()));
            measureGroups.add(new MeasureGroup(
                    measureGroups.size() + 1, source, pass.day(), groupsOf(source), new Formulas(together)));
        });
        checkDefaults(written.values());
        return new ResolvedSummary(name, groups(measureGroups), measures, measureGroups);
    }

    /** The filters of a measure or of a report. */
    public static List<Filter> filters(NamedFields columns, String field, @Nullable List<String> written) {
        if (written != null && written.size() > MOST_FILTERS) {
            throw invalid(
                    field,
                    "Give at most %d filters. One with the operator in takes many values.".formatted(MOST_FILTERS));
        }
        return columns.filtersInDefinition(field, requireNonNullElse(written, List.of()));
    }

    private void checkName(String field, String name) {
        if (!DefinitionRules.isColumnName(name) || name.equals(ResolvedSummary.DAY.name())) {
            throw invalid(
                    field,
                    "This cannot name a measure. A name has up to 128 letters, digits and _, does not start with _, and is not day.");
        }
        Pattern taken = Pattern.compile(Pattern.quote(name) + "(" + TotalsWindow.SUFFIX + ")?");
        if (groupBy.stream()
                .anyMatch(group -> taken.matcher(String.valueOf(group)).matches())) {
            throw invalid(
                    field, "The measure or one of its totals would have the name of a group. Rename the measure.");
        }
    }

    /** A default that no measure takes is most likely a slip, and nothing would have checked it. */
    private void checkDefaults(Collection<MeasureDefinition> measures) {
        if (definition.from() != null && !sources.containsKey(definition.from())) {
            throw invalid("from", "Every measure has another from of its own. Remove this one.");
        }
        String day = definition.day();
        if (day != null && measures.stream().noneMatch(MeasureDefinition::takesUsualDay)) {
            time(
                    "day",
                    day,
                    sources.values().stream()
                            .map(SummaryRules::columns)
                            .filter(columns -> columns.find(day).isPresent())
                            .findFirst()
                            .orElse(columns(sources.values().iterator().next())));
        }
    }

    private Source source(String field, MeasureDefinition measure) {
        String fromField = measure.from() == null ? "from" : field + ".from";
        String name = measure.from() == null ? definition.from() : measure.from();
        if (name == null) {
            throw invalid(fromField, "Name the table or view to summarise.");
        }
        return sources.computeIfAbsent(
                name,
                unseen -> finder.apply(name)
                        .orElseThrow(() -> invalid(
                                fromField,
                                "There is no table or view %s. Create it first.".formatted(MessageText.quote(name)))));
    }

    private Field day(String field, MeasureDefinition measure, NamedFields columns) {
        if (measure.day() != null) {
            return time(field + ".day", measure.day(), columns);
        }
        String usual = definition.day();
        Optional<Field> ofEvents = columns.find(Field.EVENT_DATE.name());
        if (usual != null && (measure.from() == null || columns.find(usual).isPresent())) {
            return time("day", usual, columns);
        }
        return ofEvents.orElseThrow(() -> invalid(
                measure.from() == null ? "day" : field + ".day",
                "Name the date, timestamp or instant column of %s that gives a row its day."
                        .formatted(columns.owner())));
    }

    private static Field time(String field, String name, NamedFields columns) {
        Field day = columns.inDefinition(field, name);
        if (!day.type().isTime()) {
            throw invalid(
                    field,
                    "Column %s is %s. Name a date, timestamp or instant column."
                            .formatted(name, day.type().word()));
        }
        return day;
    }

    private void checkGroupColumns() {
        groupColumns.forEach((source, columns) -> {
            if (!sources.containsKey(source)
                    || columns == null
                    || !new HashSet<>(groupBy).containsAll(columns.keySet())) {
                throw invalid("groupColumns", "Under the name of a source, give its column for one of the groups.");
            }
        });
    }

    private List<Field> groupsOf(Source source) {
        Map<String, String> otherwiseNamed = groupColumns.getOrDefault(source.name(), Collections.emptyMap());
        return IntStream.range(0, groupBy.size())
                .mapToObj(index -> columns(source)
                        .inDefinition(
                                groupField(index), otherwiseNamed.getOrDefault(groupBy.get(index), groupBy.get(index))))
                .toList();
    }

    private List<Field> groups(List<MeasureGroup> measureGroups) {
        MeasureGroup first = measureGroups.get(0);
        List<Field> groups = new ArrayList<>();
        for (int index = 0; index < groupBy.size(); index++) {
            Field group = first.groupBy().get(index).as(groupBy.get(index), MeasureGroup.nameOfGroup(index));
            if (groupBy.indexOf(group.name()) < index) {
                throw invalid(groupField(index), "%s is named twice. Name it once.".formatted(group.name()));
            }
            if (group.name().equals(ResolvedSummary.DAY.name())) {
                throw invalid(
                        groupField(index),
                        "The daily rows have a column day of their own. Give this one another name in a view.");
            }
            int scale = 0;
            for (MeasureGroup other : measureGroups) {
                scale = Math.max(scale, other.groupBy().get(index).scale());
                ColumnType type = other.groupBy().get(index).type();
                if (type != group.type()) {
                    throw invalid(
                            groupField(index),
                            "%s is %s in %s, but %s in %s. Give it one type in both."
                                    .formatted(
                                            group.name(),
                                            group.type().word(),
                                            first.source().name(),
                                            type.word(),
                                            other.source().name()));
                }
            }
            groups.add(new Field(group.name(), group.type(), group.sqlName(), group.timeZone(), scale)
                    .withMask(maskOfGroup(index, measureGroups)));
        }
        return groups;
    }

    /** Where the sources differ it is hidden, since one source's figures would tell what another's mask stands for. */
    private static @Nullable Mask maskOfGroup(int index, List<MeasureGroup> measureGroups) {
        Mask first = measureGroups.get(0).groupBy().get(index).mask();
        return measureGroups.stream()
                        .allMatch(other -> other.groupBy().get(index).mask() == first)
                ? first
                : Mask.HIDE;
    }

    private static String groupField(int index) {
        return "groupBy[" + index + "]";
    }

    private static NamedFields columns(Source source) {
        return new NamedFields(source.name(), source.summaryFields());
    }
}
