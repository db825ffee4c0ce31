package dev.lalian.query.source;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import java.time.LocalDate;

/** Days as SQL. */
public final class DaySql {
    public static final Sql FIRST_DAY = Sql.verbatim("DATE '" + Source.FIRST_DAY + "'");
    public static final Sql OPEN_END = Sql.verbatim("DATE '" + Source.OPEN_END + "'");

    private DaySql() {}

    public static Sql of(LocalDate day) {
        return Sql.value(ColumnType.DATE, day);
    }

    /** The earlier of two days. Unlike with LEAST, a null stays null. */
    public static Sql noLaterThan(LocalDate last, Sql day) {
        return Sql.of("CASE WHEN {day} > {last} THEN {last} ELSE {day} END")
                .with("day", day)
                .with("last", of(last));
    }
}
