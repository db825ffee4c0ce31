package dev.lalian.warehouse.view;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.ColumnType;
import dev.lalian.common.MessageText;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.EventSource;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.ColumnRules;
import dev.lalian.table.calendar.BuiltInCalendar;
import dev.lalian.warehouse.summary.SummaryRules;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves one definition against its tables, and names the field that is wrong. */
final class ViewRules {
    private static final int MOST_JOINS = 16;
    private static final int MOST_JOINS_IN_ALL_LAYERS = 32;
    private static final int MOST_LAYERS = 5;
    private static final ColumnOrigin EVENT_DATE = new ColumnOrigin(0, Field.EVENT_DATE);

    private final String viewName;
    private final ViewResolver resolver;
    private final Caller caller;
    private final Source from;
    private final JoinedSoFar soFar;

    private ViewRules(String viewName, @Nullable String from, ViewResolver resolver, Caller caller) {
        this.viewName = viewName;
        this.resolver = resolver;
        this.caller = caller;
        this.from = table("from", from);
        this.soFar = new JoinedSoFar(this.from);
    }

    static ResolvedView resolve(String name, ViewDefinition definition, ViewResolver resolver, Caller caller) {
        return new ViewRules(name, definition.from(), resolver, caller).view(definition);
    }

    private ResolvedView view(ViewDefinition definition) {
        List<ViewDefinition.@Nullable ViewJoin> written =
                definition.joins() == null ? new ArrayList<>() : definition.joins();
        if (written.size() > MOST_JOINS) {
            throw invalid(
                    "joins",
                    "There are %d, and a view takes %d. Split the view.".formatted(written.size(), MOST_JOINS));
        }
        for (int index = 0; index < written.size(); index++) {
            addJoin("joins[" + index + "]", written.get(index));
        }
        List<ResolvedView.Output> outputs = outputs(definition.columns());
        ResolvedView view =
                new ResolvedView(from, soFar.steps(), rowFilter(texts(definition.filter()), outputs), outputs);
        if (view.joinCount() > MOST_JOINS_IN_ALL_LAYERS) {
            throw invalid(
                    "joins",
                    "With those of the views beneath there are %d, and a view takes %d. Join fewer, or views with fewer joins."
                            .formatted(view.joinCount(), MOST_JOINS_IN_ALL_LAYERS));
        }
        return view;
    }

    private Source table(String field, @Nullable String name) {
        if (name == null) {
            throw invalid(field, "Name a table or a view.");
        }
        if (name.equals(viewName)) {
            throw BuiltInCalendar.answersTo(name)
                    ? invalid(
                            field,
                            "A view cannot read itself. For the built-in calendar, write %s."
                                    .formatted(BuiltInCalendar.FULL_NAME))
                    : invalid(field, "A view cannot read itself. Name a table or another view.");
        }
        if (isCalendar(name)) {
            throw invalid(
                    field,
                    "The built-in calendar has no stored rows to start from. Make the view from a table, and join the calendar to it.");
        }
        Optional<Source> found = resolver.find(name);
        caller.requireTablesBeneath(
                Role.READER, name, found.map(Source::tableNames).orElse(List.of(name)));
        Source source = found.orElseThrow(() ->
                invalid(field, "There is no table or view %s. Create it first.".formatted(MessageText.quote(name))));
        if (source instanceof ViewSource inner) {
            checkLayer(field, inner);
        }
        return source;
    }

    private void checkLayer(String field, ViewSource inner) {
        if (inner.view().readsView(viewName)) {
            throw invalid(
                    field,
                    "%s reads %s, so the views would form a cycle. Name a table or another view."
                            .formatted(inner.name(), viewName));
        }
        if (inner.view().depth() >= MOST_LAYERS) {
            throw invalid(
                    field,
                    "%s already has %d layers of views, which is the limit. Read one of the views beneath it."
                            .formatted(inner.name(), MOST_LAYERS));
        }
        if (!caller.unmasked()) {
            inner.requireRows();
        }
    }

    private boolean isCalendar(String name) {
        return BuiltInCalendar.answersTo(name)
                && !name.equals(viewName)
                && resolver.find(name).isEmpty();
    }

    private void addJoin(String field, ViewDefinition.@Nullable ViewJoin join) {
        if (join == null) {
            throw invalid(field, "A join needs a table, and on.");
        }
        Source joined = join.table() != null && isCalendar(join.table()) ? null : table(field + ".table", join.table());
        if (joined instanceof EventSource) {
            throw invalid(
                    field + ".table",
                    "%s holds events, which have no versions to join. Make the view from it instead."
                            .formatted(joined.name()));
        }
        String alias = join.alias();
        ColumnRules.checkName(field + ".as", alias);
        if (soFar.hasAlias(alias)) {
            throw invalid(
                    field + ".as",
                    "%s already names a table of this view. Give the join another name.".formatted(alias));
        }
        soFar.add(
                alias,
                joined instanceof VersionSource source ? tableJoin(field, join, source) : calendarJoin(field, join));
    }

    private ResolvedJoin tableJoin(String field, ViewDefinition.ViewJoin join, VersionSource source) {
        ColumnOrigin at = at(field + ".at", join.at());
        if (at == null && join.beforeFirst() != null) {
            throw invalid(field + ".beforeFirst", "It is only for a join with at. Add at, or remove it.");
        }
        List<ColumnOrigin> on = on(
                field + ".on",
                new NamedFields(source.name(), source.key()),
                join.on(),
                (left, key) -> left == key || left.widensTo(key) || key.widensTo(left));
        List<Filter> filters = NamedFields.of(source).filtersInDefinition(field + ".filter", texts(join.filter()));
        Stream<Field> testedOnTheLeft =
                Stream.concat(on.stream(), Stream.ofNullable(at)).map(soFar::withItsMask);
        Stream<Field> testedOnTheRight = Stream.concat(
                        source.key().stream(), filters.stream().map(Filter::field))
                .map(tested -> JoinedSoFar.passedOn(source, tested));
        return new ResolvedJoin(
                soFar.nextJoinNumber(),
                source,
                on,
                filters,
                at,
                join.beforeFirst() != ViewDefinition.BeforeFirst.NULL,
                testsMasked(Stream.concat(testedOnTheLeft, testedOnTheRight).toList()));
    }

    private CalendarJoin calendarJoin(String field, ViewDefinition.ViewJoin join) {
        if (join.at() != null || join.beforeFirst() != null) {
            throw invalid(
                    field + (join.at() != null ? ".at" : ".beforeFirst"),
                    "The calendar is the same on every day. Remove this one.");
        }
        ColumnOrigin time = on(
                        field + ".on",
                        new NamedFields(BuiltInCalendar.NAME, List.of(CalendarJoin.KEY)),
                        join.on(),
                        (left, key) -> left.isTime())
                .get(0);
        return new CalendarJoin(
                soFar.nextJoinNumber(),
                time,
                CalendarJoin.FIELDS.filtersInDefinition(field + ".filter", texts(join.filter())),
                testsMasked(List.of(soFar.withItsMask(time))));
    }

    /** Only an unmasked caller may declare such a test. */
    private boolean testsMasked(List<Field> tested) {
        if (!caller.unmasked()) {
            tested.forEach(Field::requireUnmasked);
        }
        return tested.stream().anyMatch(Field::isMasked);
    }

    /** A bare name is one of the view's columns, or else of its first table's. That table's dates are not the view's, so they need its name. */
    private ViewFilter rowFilter(List<String> written, List<ResolvedView.Output> outputs) {
        Map<String, ColumnOrigin> origins = new LinkedHashMap<>();
        outputs.forEach(output -> origins.put(output.field().name(), output.origin()));
        from.shown().stream()
                .filter(field -> !field.equals(Field.START_DATE) && !field.equals(Field.END_DATE))
                .forEach(field -> origins.putIfAbsent(field.name(), new ColumnOrigin(0, field)));
        for (int index = 0; index < written.size(); index++) {
            String name = written.get(index).split(":", 2)[0];
            if (name.contains(".")) {
                origins.put(name, soFar.origin("filter[" + index + "]", name));
            }
        }
        List<Field> named = origins.entrySet().stream()
                .map(entry -> entry.getValue().field().as(entry.getKey(), ""))
                .toList();
        List<ViewFilter.Condition> conditions = new ArrayList<>();
        for (Filter filter : SummaryRules.filters(new NamedFields(viewName, named), "filter", written)) {
            ColumnOrigin origin = requireNonNull(origins.get(filter.field().name()));
            conditions.add(new ViewFilter.Condition(origin.joinNumber(), filter.on(origin.field())));
        }
        return new ViewFilter(
                conditions,
                testsMasked(conditions.stream()
                        .map(each -> soFar.withItsMask(each.origin()))
                        .toList()));
    }

    private @Nullable ColumnOrigin at(String field, @Nullable String written) {
        if (written == null) {
            return from.dayOfRow().map(day -> new ColumnOrigin(0, day)).orElse(null);
        }
        ColumnOrigin at = soFar.origin(field, written);
        if (!at.field().type().isTime()) {
            throw invalid(
                    field,
                    "%s is %s. Name a date, timestamp or instant column."
                            .formatted(written, at.field().type().word()));
        }
        return at;
    }

    private List<ColumnOrigin> on(
            String field,
            NamedFields joined,
            @Nullable Map<String, @Nullable String> on,
            BiPredicate<ColumnType, ColumnType> fits) {
        List<String> key = joined.fields().stream().map(Field::name).toList();
        String remedy = "Give a column to its left for each key column of %s: %s."
                .formatted(joined.owner(), String.join(", ", key));
        if (on == null) {
            throw invalid(field, remedy);
        }
        for (String name : on.keySet()) {
            if (!key.contains(name)) {
                throw invalid(field, "%s is not a key column. %s".formatted(MessageText.quote(name), remedy));
            }
        }
        List<ColumnOrigin> origins = new ArrayList<>();
        for (Field column : joined.fields()) {
            if (!on.containsKey(column.name())) {
                throw invalid(field, "It lacks %s. %s".formatted(column.name(), remedy));
            }
            String written = on.get(column.name());
            ColumnOrigin left = soFar.origin(field + "." + column.name(), written);
            ColumnType type = left.field().type();
            if (!fits.test(type, column.type())) {
                throw invalid(
                        field + "." + column.name(),
                        "%s.%s is %s, and %s is %s. Join columns of like types."
                                .formatted(
                                        joined.owner(),
                                        column.name(),
                                        column.type().word(),
                                        written,
                                        type.word()));
            }
            origins.add(left);
        }
        return origins;
    }

    private static List<String> texts(@Nullable List<@Nullable String> written) {
        return written == null
                ? List.of()
                : written.stream().map(text -> requireNonNullElse(text, "")).toList();
    }

    private List<ResolvedView.Output> outputs(@Nullable Map<String, @Nullable String> columns) {
        if (columns == null || columns.isEmpty()) {
            throw invalid(
                    "columns", "Give each column of the view its origin, such as {\"shop_id\": \"shops.shop_id\"}.");
        }
        List<ResolvedView.Output> outputs = new ArrayList<>();
        for (String name : columns.keySet()) {
            ColumnOrigin origin = soFar.origin("columns." + name, columns.get(name));
            if (origin.equals(EVENT_DATE) && name.equals(Field.EVENT_DATE.name()) && columns.size() > 1) {
                // A view of events shows it in any case.
                continue;
            }
            ColumnRules.checkName("columns", name);
            outputs.add(new ResolvedView.Output(
                    (isKey(origin) ? origin.field() : soFar.withItsMask(origin)).as(name, "v" + (outputs.size() + 1)),
                    origin));
        }
        for (Field key : from.key()) {
            if (outputs.stream().noneMatch(output -> output.origin().equals(new ColumnOrigin(0, key)))) {
                throw invalid(
                        "columns",
                        "The view has the key of %1$s, so add the column %1$s.%2$s."
                                .formatted(from.name(), key.name()));
            }
        }
        return outputs;
    }

    /** It is never masked, since rows are found and ordered by it. */
    private boolean isKey(ColumnOrigin origin) {
        return origin.joinNumber() == 0 && from.key().contains(origin.field());
    }
}
