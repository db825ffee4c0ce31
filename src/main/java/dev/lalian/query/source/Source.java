package dev.lalian.query.source;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.Lookup;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.table.Comments;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, under one definition. Its statements return every field under its {@link Field#sqlName}, in no
 * order; the caller adds conditions, order and limit around them.
 *
 * <p>A source has today's masks on its fields, also for the past, until {@link #unmasked} takes them off.
 */
public interface Source extends Rowset {
    LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    LocalDate OPEN_END = LocalDate.of(9999, 12, 31);

    /** How much of a statement's result will be read, which decides the best way to write it. */
    enum Reach {
        /** A page or a key: the cost must follow the keys visited. */
        FEW_KEYS,
        EVERYTHING
    }

    /** The table itself, or those beneath a view with its first table first, as they were when this source was made. */
    @Override
    List<Table> tables();

    default boolean isView() {
        return false;
    }

    default List<String> tableNames() {
        return tables().stream().map(Table::name).toList();
    }

    /** A caller reads a view by its name, or by having every table beneath it. */
    default void requireReader(Caller caller) {
        if (!caller.sees(name()) && !caller.seesAll(tableNames())) {
            caller.require(Role.READER, name());
        }
    }

    /** The same source with every value, which is this one if nothing is masked. */
    Source unmasked();

    default Source seenBy(Caller caller) {
        return caller.unmasked() ? unmasked() : this;
    }

    List<Field> key();

    /** A view has none. */
    default Optional<String> comment() {
        return isView()
                ? Optional.empty()
                : Optional.ofNullable(tables().get(0).schema().definition().comment());
    }

    /** By the names of the fields that have one. */
    default Map<String, String> comments() {
        return Comments.ofColumns(tables().get(0).schema().definition());
    }

    /** The same source, as it was when each of its tables was in the given state, under today's names. */
    Source knownAt(Function<Table, PastState> past);

    /** The same source as it stood at the end of a business day: nothing happens in it afterwards. */
    Source until(LocalDate day);

    /** Refuses a question that does not apply to this kind of rows. */
    QueryPlan plan(Question question, Selection selection, Reach reach);

    QueryPlan planLookups(List<@Nullable Lookup> lookups, List<String> select);

    /** The cost of finding one key's row. */
    default ReadCost costOfOneRow() {
        return ReadCost.ONE_ROW;
    }

    /** The open versions, or the events that show. */
    Sql current(Reach reach);

    /** The day on which a row happened. A version has none, since it lasts for many. */
    Optional<Field> dayOfRow();

    /** The columns of the SQL view {@code warehouse.<name>}. */
    List<Field> sqlViewFields();

    /** Whether a field's values are ids of versions, which are text to callers and uuids in a SQL view. */
    default boolean holdsVersionIds(Field field) {
        return field.equals(Field.VERSION_ID);
    }

    /** The rows of that view: every version, or the events that show. */
    Sql sqlViewRows();

    /** The shown fields, each with the mask for what a summary makes of its {@link #unmasked} values. */
    default List<Field> summaryFields() {
        return shown();
    }

    /** The rows for a summary, which says whether it reads {@code start_date}. */
    SummaryInput summaryInput(boolean readsStart);

    /**
     * The source, ready for a query that has these selected names and filters. Until then, a hidden field that costs extra may not have its values.
     */
    default Source naming(List<String> select, List<String> filters) {
        return this;
    }
}
