package dev.lalian.warehouse;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Listing;
import java.util.List;

/** What the SQL view of a summary or a report shows in one {@link SqlSchema}. */
public sealed interface ViewedFigures {
    List<Field> columns();

    /**
     * Two listings of the same columns, of which a snapshot reads one.
     *
     * @param stored from the summary's stored rows
     * @param isCounted the condition that those have been counted
     * @param isCurrent the condition that they hold every commit
     * @param fromFacts the same, counted from the facts
     */
    record Shown(Listing stored, Sql isCounted, Sql isCurrent, Listing fromFacts) implements ViewedFigures {
        @Override
        public List<Field> columns() {
            return stored.shown();
        }
    }

    /** A report that picks or orders its rows by masked values. Its view stays, for grants and users' own views, and refuses to be read. */
    record Withheld(List<Field> columns) implements ViewedFigures {}
}
