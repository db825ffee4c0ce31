package dev.lalian.admin.summary;

import dev.lalian.warehouse.summary.Aggregate;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import java.util.List;
import java.util.Map;

/**
 * A summary's counts of keys in force, which later changes do not move.
 *
 * @param alone whether it has no other measures, but ratios of them
 */
record LiveMeasures(List<String> names, boolean alone) {
    static LiveMeasures among(Map<String, MeasureDefinition> measures) {
        return new LiveMeasures(
                measures.entrySet().stream()
                        .filter(measure -> measure.getValue().fn() == Aggregate.LIVE)
                        .map(Map.Entry::getKey)
                        .toList(),
                measures.values().stream()
                        .allMatch(measure -> measure.fn() == Aggregate.LIVE || measure.fn() == Aggregate.RATIO));
    }
}
