package dev.lalian.query.source;

import dev.lalian.commit.PastState;
import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.VersionId;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source.Reach;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of a table that show. An index serves any condition on {@code event_date}. */
public final class EventTable extends AbstractSource implements EventSource {
    /** Events of one time come in the order of their loads and lines, however those arrived. */
    private static final List<Field> LOAD_ORDER = List.of(
            new Field("_load_date", ColumnType.DATE, "_load_date"),
            new Field("_batch", ColumnType.INTEGER, "_batch"),
            new Field("_position", ColumnType.INTEGER, "_position"));

    private final Table table;
    private final @Nullable PastState past;
    private final @Nullable LocalDate lastDay;
    private final Sql relation;
    private final List<Field> order;

    /** @param past null for the table as it is */
    EventTable(Table table, @Nullable PastState past) {
        this(table, past, null);
    }

    private EventTable(Table table, @Nullable PastState past, @Nullable LocalDate lastDay) {
        super(
                table,
                past,
                fields(table, table.schema().key()),
                Field.concat(fields(table, table.schema().columns()), Field.EVENT_DATE));
        Field time = Field.of(table.schema(), table.schema().eventTimeColumn().orElseThrow());
        this.table = table;
        this.past = past;
        this.lastDay = lastDay;
        this.relation = past == null
                ? Sql.verbatim(new StorageLayout(table).current())
                : new PastRelations(table, past).events();
        this.order = Stream.concat(Stream.of(Field.EVENT_DATE, time), LOAD_ORDER.stream())
                .toList();
    }

    private static List<Field> fields(Table table, List<Column> columns) {
        return columns.stream().map(column -> Field.of(table.schema(), column)).toList();
    }

    @Override
    public List<Field> order() {
        return order;
    }

    @Override
    public EventTable knownAt(Function<Table, PastState> then) {
        return new EventTable(table, then.apply(table), lastDay);
    }

    @Override
    public Source until(LocalDate day) {
        return new EventTable(table, past, day);
    }

    @Override
    protected Source withoutMasks() {
        return new EventTable(table.withoutMasks(), past, lastDay);
    }

    @Override
    public Sql current(Reach reach) {
        return where(
                lastDay == null
                        ? Sql.of("true")
                        : Sql.of("v.event_date <= {day}").with("day", DaySql.of(lastDay)));
    }

    /** The events that meet a condition on their stored row v, which in the past has {@code _written_in} and {@code _ended_in}. */
    public Sql where(Sql condition) {
        List<Field> fields = Stream.of(shown(), List.of(Field.LOAD_ID), LOAD_ORDER)
                .flatMap(List::stream)
                .toList();
        return Sql.of("SELECT {fields}, {id} AS _version_id FROM {events} v WHERE {condition}")
                .with("fields", Sql.list(fields, Field::sqlName))
                .with("id", VersionId.ofEvent(table.schema()))
                .with("events", relation)
                .with("condition", condition);
    }

    /** What tells an event from the others that show. */
    public List<Field> identity() {
        return key().isEmpty() ? LOAD_ORDER : key();
    }

    @Override
    public SummaryInput summaryInput(boolean readsStart) {
        return SummaryInput.of(this, Field.EVENT_DATE);
    }

    @Override
    public List<String> relations() {
        StorageLayout layout = new StorageLayout(table);
        return past != null ? List.of(layout.current(), layout.journal()) : List.of(layout.current());
    }
}
