package dev.lalian.warehouse.summary.facts;

import dev.lalian.db.Sql;
import java.util.List;

/**
 * Rows of a source that are to be counted.
 *
 * @param condition on the row {@code v}
 * @param signed whether each has a {@code _sign}: -1 for a row as it was before some changes, and 1 for one as it is
 */
public record FactRows(Sql rows, Sql condition, boolean signed) {
    public static FactRows all(Sql rows) {
        return new FactRows(rows, Sql.of("true"), false);
    }

    public FactRows where(Sql also) {
        return new FactRows(rows, Sql.all(List.of(condition, also)), signed);
    }

    /** What follows the select list of a query whose rows {@code v} are these. */
    Sql from() {
        return Sql.of("FROM ({rows}) v WHERE {condition}").with("rows", rows).with("condition", condition);
    }

    /** How many there are, less those that are taken away. */
    String number() {
        return signed ? "sum(v._sign)" : "count(*)";
    }
}
