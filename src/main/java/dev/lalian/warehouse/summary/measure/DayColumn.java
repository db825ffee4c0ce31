package dev.lalian.warehouse.summary.measure;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;

/** A column of the daily rows, and how the values of several rows make one. */
public record DayColumn(Field field, Combination combination) {
    static DayColumn counting(String name) {
        return new DayColumn(new Field(name, ColumnType.INTEGER, name), Combination.COUNT);
    }

    public String name() {
        return field.sqlName();
    }

    /** Its value for those rows that meet a condition. */
    public Sql combined(Sql condition) {
        return combination.of(name(), condition);
    }

    /** The condition that a row has something to show in it. */
    public String hasFigure(String alias) {
        return field.in(alias) + (combination.addsUp() ? " <> 0" : " IS NOT NULL");
    }
}
