package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.trace.KeyComparison;
import dev.lalian.table.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rules on a share of the keys ask of a comparison. A few keys are never too many. */
record Changes(KeyComparison comparison) {
    /** Ends the name of a column's value from before. */
    static final String BEFORE = "_before";

    /** False if so many keys are certainly within a share of the live keys. It sends no statement. */
    boolean mayExceed(long keys, double percent) {
        return keys > LoadToApply.Tolerance.FEW_KEYS
                && percent < 100
                && 100.0 * keys > percent * comparison.knownLiveKeys().orElse(0);
    }

    /** @param withValue if given, the share is of the live keys that had a value in it */
    boolean exceeds(long keys, double percent, @Nullable Column withValue) {
        if (keys <= LoadToApply.Tolerance.FEW_KEYS || percent >= 100) {
            return false;
        }
        long enough = (long) Math.min(1e18, 100.0 * keys / percent + 1);
        return 100.0 * keys > percent * comparison.countLiveKeys(withValue, enough);
    }

    /** As {@link Check.Rule#offenders}, for the keys whose rows before, b, and after, a, meet a condition. */
    Sql rows(JudgedLoad load, List<Column> columns, Sql condition) {
        List<Sql> outputs = new ArrayList<>(List.of(Sql.of("{condition} AS _meets, :day::date AS _day")
                .with("condition", condition)
                .bind("day", load.load().slot().date())));
        columns.forEach(column -> outputs.add(Sql.of("a.{column}, b.{column} AS {before}")
                .with("column", StorageLayout.value(column))
                .with("before", StorageLayout.value(column) + BEFORE)));
        return Sql.of("SELECT * FROM ({keys}) k WHERE _meets").with("keys", comparison.keys(Sql.join(", ", outputs)));
    }
}
