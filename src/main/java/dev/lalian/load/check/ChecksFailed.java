package dev.lalian.load.check;

import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.table.Table;
import java.util.List;

/** Rolls back a change in which loads have failed checks. Whoever began its transaction keeps the verdicts in another. */
public final class ChecksFailed extends RuntimeException {
    private final List<Stop> stops;

    /** A load that must stay out, and how many erasures its table had when it was judged. */
    public record Stop(Table table, long loadId, CheckVerdict verdict, long erasures) {}

    ChecksFailed(List<Stop> stops) {
        super(null, null, false, false);
        this.stops = List.copyOf(stops);
    }

    /** At least one. */
    public List<Stop> stops() {
        return stops;
    }
}
