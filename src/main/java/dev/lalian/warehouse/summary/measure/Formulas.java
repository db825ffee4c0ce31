package dev.lalian.warehouse.summary.measure;

import java.util.List;

/** Some formulas, by what is kept for them. */
public record Formulas(List<Formula> all) {
    public List<Tally> tallies() {
        return all.stream().flatMap(formula -> formula.tallies().stream()).toList();
    }

    public List<DistinctCount> distinctCounts() {
        return only(DistinctCount.class);
    }

    public List<LiveCount> liveCounts() {
        return only(LiveCount.class);
    }

    /** Those of the daily rows. */
    public List<DayColumn> columns() {
        return all.stream().flatMap(formula -> formula.columns().stream()).toList();
    }

    public List<DayColumn> tallyColumns() {
        return tallies().stream().map(Tally::column).toList();
    }

    public List<DayColumn> liveColumns() {
        return liveCounts().stream().map(LiveCount::column).toList();
    }

    /** What those read that count each fact on one day. */
    public List<MeasureInput> datedInputs() {
        return all.stream()
                .filter(formula -> !formula.columns().isEmpty())
                .flatMap(Formula::inputs)
                .toList();
    }

    private <T> List<T> only(Class<T> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
