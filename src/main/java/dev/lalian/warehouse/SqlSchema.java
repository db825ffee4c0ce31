package dev.lalian.warehouse;

import dev.lalian.access.Caller;
import dev.lalian.query.source.Source;
import java.util.Locale;

/** The schemas of PostgreSQL in which each table and each view has a SQL view. */
public enum SqlSchema {
    WAREHOUSE,
    /** Has the values of masked columns. Only the operator grants it. */
    WAREHOUSE_CLEAR;

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Source show(Source source) {
        return this == WAREHOUSE_CLEAR ? source.unmasked() : source;
    }

    /** One who sees what the schema's views show. */
    Caller reader() {
        return this == WAREHOUSE_CLEAR ? Caller.allPowerful(sqlName()) : Caller.knownOnlyAs(sqlName());
    }
}
