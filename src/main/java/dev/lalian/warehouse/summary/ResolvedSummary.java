package dev.lalian.warehouse.summary;

import static java.util.stream.Collectors.joining;

import dev.lalian.access.Caller;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

    /** To follow another item of a list, since there may be no groups. */
    String groupsAfterCommas() {
        return groups.stream().map(group -> ", " + group.sqlName()).collect(joining());
    }

    /** The day, the groups and the measures, for each span of days and each group among some stored rows. */
    Sql rolledUp(Sql relation, Grain grain, Sql condition) {
        return Sql.of(
                        "SELECT {start} AS day{groups}, {measures} FROM {relation} d WHERE {condition} GROUP BY 1{groups}")
                .with("start", grain.start())
                .with("groups", groupsAfterCommas())
                .with(
                        "measures",
                        Sql.join(", ", measures.stream().map(Measure::combined).toList()))
                .with("relation", relation)
                .with("condition", condition);
    }
}
