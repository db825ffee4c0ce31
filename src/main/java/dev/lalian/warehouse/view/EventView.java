package dev.lalian.warehouse.view;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.Question;
import dev.lalian.query.Selection;
import dev.lalian.query.plan.QueryPlan;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.EventSource;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.warehouse.Derived;
import java.util.List;

/** A view from an events table: one row for each event, and no versions. Each of its joins has an {@code at}. */
sealed class EventView extends ViewSource implements EventSource permits ShardedEventView {
    private final EventSource first;

    EventView(Derived derived, EventSource first, ResolvedView view) {
        super(derived, view, Field.EVENT_DATE);
        this.first = first;
    }

    @Override
    public QueryPlan plan(Question question, Selection selection, Reach reach) {
        requireRows();
        return EventSource.super.plan(question, selection, reach);
    }

    @Override
    public List<Field> order() {
        return first.order();
    }

    @Override
    public Sql current(Reach reach) {
        return Sql.of("SELECT {fields}, {order}, {hidden} FROM ({events}) j0 {joins} WHERE {kept}")
                .with("fields", view().selectList())
                .with("order", Field.listIn(order(), "j0"))
                .with("hidden", Field.listIn(hidden(), "j0"))
                .with("events", first.current(reach))
                .with("joins", new DayJoins(view()).all(DaySql.OPEN_END, reach))
                .with("kept", view().filter().sql());
    }
}
