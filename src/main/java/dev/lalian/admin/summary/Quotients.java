package dev.lalian.admin.summary;

import static java.util.Objects.requireNonNull;

import dev.lalian.warehouse.summary.Aggregate;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import dev.lalian.warehouse.summary.TotalsWindow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A summary's averages and ratios. A page has no room for their 18 places. */
record Quotients(Set<String> measures) {
    private static final Set<Aggregate> FUNCTIONS = Set.of(Aggregate.AVG, Aggregate.RATIO);
    private static final MathContext OF_SMALL_VALUES = new MathContext(4);
    private static final BigDecimal LEAST_WITH_TWO_PLACES = BigDecimal.TEN;

    static Quotients among(Map<String, MeasureDefinition> measures) {
        return new Quotients(measures.entrySet().stream()
                .filter(measure ->
                        FUNCTIONS.contains(requireNonNull(measure.getValue().fn())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet()));
    }

    /** A value as a page shows it. A windowed column is one of totals, whose name ends in its window. */
    public @Nullable String shown(String column, boolean windowed, @Nullable String value) {
        String measure = windowed ? column.replaceFirst(TotalsWindow.SUFFIX + "$", "") : column;
        if (value == null || !measures.contains(measure)) {
            return value;
        }
        BigDecimal exact = new BigDecimal(value);
        BigDecimal rounded = exact.abs().compareTo(LEAST_WITH_TWO_PLACES) < 0
                ? exact.round(OF_SMALL_VALUES)
                : exact.setScale(2, RoundingMode.HALF_UP);
        return rounded.stripTrailingZeros().toPlainString();
    }
}
