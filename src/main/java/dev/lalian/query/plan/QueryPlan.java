package dev.lalian.query.plan;

import dev.lalian.db.Sql;
import dev.lalian.query.AnswerHeading;
import dev.lalian.query.Field;
import dev.lalian.query.Selection;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.Rowset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked query, as SQL.
 *
 * @param order fields that are never null in a row, and together tell it from the others
 * @param rows returns the heading's columns and those of the order, each under its {@link Field#sqlName}, in no order
 */
public record QueryPlan(Rowset source, AnswerHeading heading, List<Field> order, Sql rows) {
    public QueryPlan {
        if (order.stream().anyMatch(field -> field.isMasked() && !field.holdsMasks())) {
            throw new IllegalArgumentException("The order would tell masked values: " + order);
        }
    }

    public static QueryPlan of(Listing listing, Selection selection) {
        AnswerHeading heading = NamedFields.selected(listing, selection.select());
        List<Filter> filters = selection.filters().stream()
                .map(text -> Filter.asked(NamedFields.of(listing), text, selection.wholeDays()))
                .toList();
        return new QueryPlan(listing, heading, listing.order(), listing.rows())
                .where(Filter.sql(filters, "v"))
                .after(selection.after(), 1);
    }

    /** The same rows, each followed by its {@link Field#fingerprint}s. */
    public QueryPlan withFingerprints() {
        return new QueryPlan(source, AnswerHeading.of(Field.withFingerprints(heading.fields())), order, rows);
    }

    /** The same answer from other rows. */
    public QueryPlan reading(Sql otherRows) {
        return new QueryPlan(source, heading, order, otherRows);
    }

    /** So many of the first rows, or all, with their values as they are stored. */
    public Sql firstRows(@Nullable Long limit) {
        return limit == null
                ? rows
                : Sql.of("SELECT * FROM ({rows}) v ORDER BY {order} LIMIT :limit::bigint")
                        .with("rows", rows)
                        .with("order", sortKey())
                        .bind("limit", limit);
    }

    /** The order, for the rows {@code v}. */
    public String sortKey() {
        return Field.listIn(order, "v");
    }

    QueryPlan where(Sql condition) {
        return reading(Sql.of("SELECT * FROM ({rows}) v WHERE {condition}")
                .with("rows", rows)
                .with("condition", condition));
    }

    /**
     * The rows after a cursor, if there is one.
     *
     * @param indexedFields how many of the order's first fields an index has */
    public QueryPlan after(@Nullable String cursor, int indexedFields) {
        return cursor == null ? this : where(PageCursor.after(cursor, order, indexedFields));
    }
}
