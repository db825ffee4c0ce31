package dev.lalian.check;

import dev.lalian.db.Sql;
import dev.lalian.history.trace.LoadTrace;
import dev.lalian.table.Column;
import java.util.List;
import java.util.Optional;

/**
 * A check with its names resolved.
 *
 * @param columns those whose values it is about, each once
 */
record Check(String name, boolean warns, List<Column> columns, Rule rule) {

    /** What a check asks of a load. */
    interface Rule {
        /**
         * A query of the rows that break it: the identity, the check's columns and {@code _day}. Empty if the load's counts show that it passes.
         * It may read {@code written}, which is {@link LoadTrace#written} with these columns among others.
         */
        Optional<Sql> offenders(JudgedLoad load, List<Column> columns);

        /** Whether the load fails, when so many keys break it. */
        default boolean fails(JudgedLoad load, long keys) {
            return true;
        }

        /** Whether its query also has the values from before, as {@link Changes#rows} names them. */
        default boolean compares() {
            return false;
        }
    }
}
