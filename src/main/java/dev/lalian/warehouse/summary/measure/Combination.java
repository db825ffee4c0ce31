package dev.lalian.warehouse.summary.measure;

import dev.lalian.common.ApiEnum;
import dev.lalian.db.Sql;

/** The functions whose result for many days follows from each day's. */
public enum Combination implements ApiEnum {
    COUNT,
    SUM,
    MIN,
    MAX;

    public boolean addsUp() {
        return this == COUNT || this == SUM;
    }

    /** Combines the results in a column, of those rows that meet a condition. */
    Sql of(String column, Sql condition) {
        Sql combined = switch (this) {
            case COUNT -> Sql.of("coalesce(sum({column}) FILTER (WHERE {condition}), 0)::bigint");
            case SUM -> Sql.of("coalesce(sum({column}) FILTER (WHERE {condition}), 0)");
            case MIN -> Sql.of("min({column}) FILTER (WHERE {condition})");
            case MAX -> Sql.of("max({column}) FILTER (WHERE {condition})");
        };
        return combined.with("column", column).with("condition", condition);
    }
}
