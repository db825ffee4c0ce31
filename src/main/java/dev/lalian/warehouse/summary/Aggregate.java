package dev.lalian.warehouse.summary;

import dev.lalian.common.ApiEnum;
import dev.lalian.common.ColumnType;

/** The functions that a measure can have. */
public enum Aggregate implements ApiEnum {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    DISTINCT,
    RATIO,
    LIVE;

    public boolean takes(ColumnType measured) {
        return switch (this) {
            case COUNT, DISTINCT -> true;
            case SUM, AVG -> measured == ColumnType.INTEGER || measured == ColumnType.DECIMAL;
            case MIN, MAX ->
                switch (measured) {
                    case TEXT, INTEGER, DECIMAL, DATE, TIMESTAMP, INSTANT -> true;
                    case BOOLEAN, JSON -> false;
                };
            case RATIO, LIVE -> false;
        };
    }
}
