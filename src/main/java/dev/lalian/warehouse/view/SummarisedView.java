package dev.lalian.warehouse.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.DaySql;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.SummaryInput;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A view's rows for a summary: the same view, with the columns added that tell which rows a change can reach. */
final class SummarisedView {
    private static final Field SETTLED_ON = new Field("_settled_on", ColumnType.DATE, "_settled_on");

    private final ResolvedView view;
    private final List<ResolvedView.Output> outputs;

    /** The fields of a row that tell how it met a joined table on one day: that day, the key sought, and the start of the version found. */
    private record Meeting(Field at, List<Field> on, Field start) {
        Meeting through(UnaryOperator<Field> passing) {
            return new Meeting(passing.apply(at), on.stream().map(passing).toList(), passing.apply(start));
        }

        /**
         * The last day of the joined table that a row depends on. If it took a key's first version early, that is the
         * version's start; if it found no version, one may yet start on any day.
         */
        Sql settledOn() {
            return Sql.of("CASE WHEN num_nulls({at}, {on}) = 0 THEN greatest({at}, coalesce({start}, {openEnd})) END")
                    .with("at", at.dayIn("v"))
                    .with("on", Field.listIn(on, "v"))
                    .with("start", start.in("v"))
                    .with("openEnd", DaySql.OPEN_END);
        }
    }

    /** A source that has the added fields, through all its layers. */
    private record Widened(Source source, Field filedBy, List<Meeting> meetings) {}

    private SummarisedView(ResolvedView view) {
        this.view = view;
        this.outputs = new ArrayList<>(view.outputs());
    }

    /** @param readsStart a version's start depends on what the key's earlier versions were joined to, on any day */
    static SummaryInput input(ViewSource source, boolean readsStart) {
        Source first = source;
        Set<String> joined = new HashSet<>();
        Set<String> seenOnAnyDay = new HashSet<>();
        boolean startIsRead = readsStart;
        while (first instanceof ViewSource layer) {
            ResolvedView view = layer.view();
            for (ResolvedJoin join : view.joins()) {
                joined.addAll(join.source().tableNames());
                if (join.goesThroughTime() || !dependsOnNoLaterDay(view, join)) {
                    seenOnAnyDay.addAll(join.source().tableNames());
                }
            }
            if (startIsRead) {
                seenOnAnyDay.addAll(joinedTables(view));
            }
            // A row that the filter drops is not there to say when it is settled.
            seenOnAnyDay.addAll(joinedTablesBehind(view, view.filter().inputs()));
            startIsRead = view.read(0).anyMatch(List.of(Field.START_DATE, Field.VERSION_ID)::contains);
            first = view.from();
        }
        Field filedBy = first.summaryInput(false).filedBy();
        if (filedBy == null || joined.contains(first.name())) {
            return SummaryInput.of(source, null);
        }
        joined.removeAll(seenOnAnyDay);
        Widened wider = widened(source, filedBy, joined);
        if (wider.meetings().isEmpty()) {
            return SummaryInput.of(wider.source(), wider.filedBy());
        }
        Sql rows = Sql.of("SELECT v.*, greatest({days}) AS _settled_on FROM ({rows}) v")
                .with(
                        "days",
                        Sql.join(
                                ", ",
                                wider.meetings().stream()
                                        .map(Meeting::settledOn)
                                        .toList()));
        return new SummaryInput(
                reach -> rows.with("rows", wider.source().current(reach)), wider.filedBy(), joined, SETTLED_ON);
    }

    private static Widened widened(Source source, Field filedBy, Set<String> joinedOnADay) {
        return source instanceof ViewSource layer
                ? new SummarisedView(layer.view())
                        .over(widened(layer.view().from(), filedBy, joinedOnADay), layer, joinedOnADay)
                : new Widened(source, filedBy, List.of());
    }

    private Widened over(Widened first, ViewSource source, Set<String> joinedOnADay) {
        UnaryOperator<Field> passing = field -> add(new ColumnOrigin(0, field));
        Field filedBy = passing.apply(first.filedBy());
        List<Meeting> meetings = new ArrayList<>();
        first.meetings().forEach(meeting -> meetings.add(meeting.through(passing)));
        for (ResolvedJoin join : view.joins()) {
            if (join.source().tableNames().stream().anyMatch(joinedOnADay::contains)) {
                meetings.add(new Meeting(
                        add(requireNonNull(join.at())),
                        join.on().stream().map(this::add).toList(),
                        add(new ColumnOrigin(join.number(), Field.START_DATE))));
            }
        }
        return new Widened(
                source.as(new ResolvedView(first.source(), view.steps(), view.filter(), List.copyOf(outputs))),
                filedBy,
                meetings);
    }

    /** Whether what the view reads of a joined source on one day stays as it is when only later days change. */
    private static boolean dependsOnNoLaterDay(ResolvedView view, ResolvedJoin join) {
        return dependsOnNoLaterDay(
                join.source(),
                Stream.concat(view.read(join.number()), join.filters().stream().map(Filter::field)));
    }

    /** Any other field, such as a version's end or a value that belongs to the key, can change with loads of later days. */
    private static boolean dependsOnNoLaterDay(VersionSource source, Stream<Field> read) {
        boolean ownVersions = read.allMatch(field ->
                source.key().contains(field) || source.tracked().contains(field) || field.equals(Field.VERSION_ID));
        return ownVersions
                && ResolvedView.behind(source).stream()
                        .allMatch(inner -> dependsOnNoLaterDay((VersionSource) inner.from(), inner.read(0))
                                && inner.joins().stream()
                                        .allMatch(join -> join.goesThroughTime() && dependsOnNoLaterDay(inner, join)));
    }

    /** Those whose changes can change some columns' values. A join reads only to its left, so one pass from the right finds them. */
    private static Set<String> joinedTablesBehind(ResolvedView view, Stream<ColumnOrigin> columns) {
        Set<ColumnOrigin> read = columns.collect(toCollection(HashSet::new));
        Set<String> tables = new HashSet<>();
        for (int number = view.steps().size(); number > 0; number--) {
            JoinStep step = view.steps().get(number - 1);
            if (read.removeIf(origin -> origin.joinNumber() == step.number())) {
                step.inputs().forEach(read::add);
                tables.addAll(step instanceof ResolvedJoin join ? join.source().tableNames() : List.of());
            }
        }
        read.remove(new ColumnOrigin(0, Field.EVENT_DATE));
        ResolvedView.behind(view.from()).ifPresent(inner -> {
            List<Optional<ColumnOrigin>> deeper =
                    read.stream().map(origin -> inner.originOf(origin.field())).toList();
            boolean readsDates = deeper.stream().anyMatch(Optional::isEmpty);
            tables.addAll(
                    readsDates
                            ? joinedTables(inner)
                            : joinedTablesBehind(inner, deeper.stream().flatMap(Optional::stream)));
        });
        return tables;
    }

    private static Set<String> joinedTables(ResolvedView view) {
        return view.tables().stream().skip(1).map(Table::name).collect(toSet());
    }

    private Field add(ColumnOrigin origin) {
        String name = "_added" + outputs.size();
        Field field = origin.field().as(name, name);
        outputs.add(new ResolvedView.Output(field, origin));
        return field;
    }
}
