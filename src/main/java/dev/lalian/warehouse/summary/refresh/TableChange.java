package dev.lalian.warehouse.summary.refresh;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.history.Footprint;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.TouchedKeys;
import dev.lalian.warehouse.summary.DaySet;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * What some revisions of a table changed.
 *
 * @param filingDays the days that the changed rows are filed under
 * @param since no key's tracked values changed on an earlier day
 * @param keys gives the keys, if those are known and can be compared with what they were
 */
public record TableChange(DaySet filingDays, LocalDate since, Supplier<Optional<TouchedKeys>> keys) {
    public static final TableChange UNKNOWN = new TableChange(DaySet.ALL, Source.FIRST_DAY, Optional::empty);

    public static TableChange of(Footprint footprint, Supplier<Optional<TouchedKeys>> keys) {
        return new TableChange(
                footprint.filingDays() == null ? DaySet.ALL : DaySet.of(footprint.filingDays()),
                requireNonNullElse(footprint.firstTrackedDay(), Source.OPEN_END),
                footprint.writtenBy() == null ? Optional::empty : SingletonSupplier.of(keys));
    }

    boolean isEmpty() {
        return filingDays.isEmpty();
    }
}
