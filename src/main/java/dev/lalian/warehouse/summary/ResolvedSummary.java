package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.query.Field;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.measure.Formula;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.Ratio;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A checked summary, under the definitions that its sources have now.
 *
 * @param groups as the daily rows have them
 */
public record ResolvedSummary(
        String name, List<Field> groups, List<Measure> measures, List<MeasureGroup> measureGroups) {
    static final Field DAY = new Field("day", ColumnType.DATE, "day");

    /** The stored rows have every value. For a caller who sees masks, this describes {@link MaskedDailyRows}. */
    public ResolvedSummary seenBy(Caller caller) {
        return caller.unmasked()
                ? new ResolvedSummary(
                        name,
                        groups.stream().map(Field::unmasked).toList(),
                        measures.stream().map(measure -> measure.withMask(null)).toList(),
                        measureGroups)
                : new ResolvedSummary(name, groups.stream().map(Field::shown).toList(), measures, measureGroups);
    }

    public boolean hasMasks() {
        return fields().stream().anyMatch(Field::isMasked);
    }

    /** The SQL names of the groups that are ids of versions in every source. */
    public Set<String> groupsOfVersionIds() {
        return IntStream.range(0, groups.size())
                .filter(index -> measureGroups.stream()
                        .allMatch(each ->
                                each.source().holdsVersionIds(each.groupBy().get(index))))
                .mapToObj(MeasureGroup::nameOfGroup)
                .collect(toSet());
    }

    /** The groups, then the measures. */
    List<Field> fields() {
        return Stream.concat(groups.stream(), measures.stream().map(Measure::field))
                .toList();
    }

    public List<Field> totals(List<TotalsWindow> windows) {
        return Stream.concat(
                        groups.stream(),
                        measures.stream()
                                .flatMap(measure -> windows.stream().map(window -> window.of(measure.field()))))
                .toList();
    }

    /** Every table beneath it, each once. */
    List<Table> tables() {
        Map<Long, Table> byId = new TreeMap<>();
        measureGroups.forEach(group -> group.source().tables().forEach(table -> byId.put(table.id(), table)));
        return List.copyOf(byId.values());
    }

    /** Those whose rows it counts, without the ones that are joined to them. */
    List<Table> factTables() {
        return measureGroups.stream()
                .map(group -> group.source().tables().get(0))
                .distinct()
                .toList();
    }

    public Formulas formulas() {
        return new Formulas(measures.stream().map(Measure::formula).toList());
    }

    /** The summary with one measure, and those that it divides. */
    ResolvedSummary only(Measure wanted) {
        List<Formula> needed = wanted.formula() instanceof Ratio ratio
                ? List.of(ratio, ratio.of(), ratio.to())
                : List.of(wanted.formula());
        return new ResolvedSummary(
                name,
                groups,
                measures.stream()
                        .filter(measure -> needed.contains(measure.formula()))
                        .toList(),
                measureGroups);
    }

    /** To follow another item of a list, since there may be no groups. */
    public String groupsAfterCommas() {
        return afterCommas(groups);
    }

    public static String afterCommas(List<Field> fields) {
        return fields.stream().map(field -> ", " + field.sqlName()).collect(joining());
    }
}
