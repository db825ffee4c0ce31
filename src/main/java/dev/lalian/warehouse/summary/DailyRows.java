package dev.lalian.warehouse.summary;

import dev.lalian.db.Sql;
import dev.lalian.query.source.Rowset;
import dev.lalian.table.Table;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import dev.lalian.warehouse.summary.measure.Formulas;
import dev.lalian.warehouse.summary.measure.LiveCount;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Where the answers of a summary find its rows. Each relation has {@code day} and the groups. */
public interface DailyRows {
    /** A relation with a row for each day and group, and the {@link Formulas#columns}. */
    Sql days();

    /** The same for each month, whose {@code day} is its first. Empty if that would save no work. */
    Optional<Sql> months();

    /** For a summary with a {@link DistinctCount}: a relation with {@code measure}, {@code filed_on}, {@code digest} and {@code previous}. */
    Sql sightings();

    /** For a summary with a {@link LiveCount}: a relation with the {@link Formulas#liveColumns}. */
    Sql steps();

    /** The same rows, for a reader that keeps only some days. Those of other days may be missing. */
    default DailyRows within(LocalDate from, LocalDate to) {
        return this;
    }

    /** A relation whose column {@code day} has each day that has data. */
    default Sql daysWithData() {
        return days();
    }

    /** As {@link Rowset#revision}, counted from a base. */
    Sql revisionFrom(long base);

    /** As {@link Rowset#relations}. */
    List<String> relations();

    /** As {@link Rowset#tables}. */
    List<Table> tables();
}
