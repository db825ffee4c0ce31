package dev.lalian.warehouse.view;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.ColumnType;
import dev.lalian.common.MessageText;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.ColumnRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves one definition against its tables, and names the field that is wrong. */
final class ViewRules {
    private static final int MOST_JOINS = 16;
    private static final ColumnOrigin EVENT_DATE = new ColumnOrigin(0, Field.EVENT_DATE);

    private final Sources sources;
    private final Caller caller;
    private final Map<String, Source> tables = new LinkedHashMap<>();
    private final List<String> aliases = new ArrayList<>();
    private final List<Source> sourcesByNumber = new ArrayList<>();
    private final Set<Integer> blindJoins = new HashSet<>();

    private ViewRules(Sources sources, Caller caller) {
        this.sources = sources;
        this.caller = caller;
    }

    static ResolvedView resolve(ViewDefinition definition, Sources sources, Caller caller) {
        return new ViewRules(sources, caller).view(definition);
    }

    private ResolvedView view(ViewDefinition definition) {
        Source from = table("from", definition.from());
        aliases.add(from.name());
        sourcesByNumber.add(from);
        List<ViewDefinition.@Nullable ViewJoin> written =
                definition.joins() == null ? new ArrayList<>() : definition.joins();
        if (written.size() > MOST_JOINS) {
            throw invalid(
                    "joins",
                    "There are %d, and a view takes %d. Split the view.".formatted(written.size(), MOST_JOINS));
        }
        List<ResolvedJoin> joins = new ArrayList<>();
        for (int index = 0; index < written.size(); index++) {
            joins.add(join("joins[" + index + "]", written.get(index)));
        }
        return new ResolvedView(from, joins, outputs(definition.columns()));
    }

    private Source table(String field, @Nullable String name) {
        if (name == null) {
            throw invalid(field, "Name a table.");
        }
        caller.require(Role.READER, name);
        // Read once, so that two joins of one table cannot see two definitions of it.
        return tables.computeIfAbsent(
                name,
                unread -> sources.findTable(name)
                        .orElseThrow(() -> invalid(
                                field,
                                "There is no table %s. Name a table, not a view.".formatted(MessageText.quote(name)))));
    }

    private ResolvedJoin join(String field, ViewDefinition.@Nullable ViewJoin join) {
        if (join == null) {
            throw invalid(field, "A join needs a table, and on.");
        }
        Source joined = table(field + ".table", join.table());
        if (!(joined instanceof VersionSource source)) {
            throw invalid(
                    field + ".table",
                    "%s holds events, which have no versions to join. Make the view from it instead."
                            .formatted(joined.name()));
        }
        String alias = requireNonNullElse(join.as(), source.name());
        ColumnRules.checkName(field + ".as", alias);
        if (aliases.contains(alias)) {
            throw invalid(
                    field + ".as",
                    "%s already names a table of this view. Give the join another name.".formatted(alias));
        }
        ColumnOrigin at = at(field + ".at", join.at());
        if (at == null && join.beforeFirst() != null) {
            throw invalid(field + ".beforeFirst", "It is only for a join with at. Add at, or remove it.");
        }
        List<ColumnOrigin> on = on(field + ".on", source, join.on());
        List<Filter> filters = filters(field + ".filter", source, join.filter());
        List<Field> tested = Stream.concat(
                        Stream.concat(on.stream(), Stream.ofNullable(at)).map(this::withItsMask),
                        filters.stream().map(Filter::field))
                .toList();
        if (!caller.unmasked()) {
            tested.forEach(Field::requireUnmasked);
        }
        ResolvedJoin checked = new ResolvedJoin(
                sourcesByNumber.size(),
                source,
                on,
                filters,
                at,
                join.beforeFirst() != ViewDefinition.BeforeFirst.NULL,
                tested.stream().anyMatch(Field::isMasked));
        if (checked.blind()) {
            blindJoins.add(checked.number());
        }
        aliases.add(alias);
        sourcesByNumber.add(source);
        return checked;
    }

    private @Nullable ColumnOrigin at(String field, @Nullable String written) {
        if (written == null) {
            return sourcesByNumber
                    .get(0)
                    .dayOfRow()
                    .map(day -> new ColumnOrigin(0, day))
                    .orElse(null);
        }
        ColumnOrigin at = origin(field, written);
        if (!at.field().type().isTime()) {
            throw invalid(
                    field,
                    "%s is %s. Name a date, timestamp or instant column."
                            .formatted(written, at.field().type().word()));
        }
        return at;
    }

    private List<ColumnOrigin> on(String field, Source source, @Nullable Map<String, @Nullable String> on) {
        List<String> key = source.key().stream().map(Field::name).toList();
        String remedy = "Give a column to its left for each key column of %s: %s."
                .formatted(source.name(), String.join(", ", key));
        if (on == null) {
            throw invalid(field, remedy);
        }
        for (String name : on.keySet()) {
            if (!key.contains(name)) {
                throw invalid(field, "%s is not a key column. %s".formatted(MessageText.quote(name), remedy));
            }
        }
        List<ColumnOrigin> origins = new ArrayList<>();
        for (Field column : source.key()) {
            if (!on.containsKey(column.name())) {
                throw invalid(field, "It lacks %s. %s".formatted(column.name(), remedy));
            }
            String written = on.get(column.name());
            ColumnOrigin left = origin(field + "." + column.name(), written);
            ColumnType type = left.field().type();
            if (type != column.type()
                    && !type.widensTo(column.type())
                    && !column.type().widensTo(type)) {
                throw invalid(
                        field + "." + column.name(),
                        "%s.%s is %s, and %s is %s. Join columns of like types."
                                .formatted(
                                        source.name(),
                                        column.name(),
                                        column.type().word(),
                                        written,
                                        type.word()));
            }
            origins.add(left);
        }
        return origins;
    }

    private static List<Filter> filters(String field, Source source, @Nullable List<@Nullable String> written) {
        List<String> texts = written == null
                ? List.of()
                : written.stream().map(text -> requireNonNullElse(text, "")).toList();
        return NamedFields.of(source).filtersInDefinition(field, texts);
    }

    private List<ResolvedView.Output> outputs(@Nullable Map<String, @Nullable String> columns) {
        if (columns == null || columns.isEmpty()) {
            throw invalid(
                    "columns", "Give each column of the view its origin, such as {\"shop_id\": \"shops.shop_id\"}.");
        }
        List<ResolvedView.Output> outputs = new ArrayList<>();
        for (String name : columns.keySet()) {
            ColumnOrigin origin = origin("columns." + name, columns.get(name));
            if (origin.equals(EVENT_DATE) && name.equals(Field.EVENT_DATE.name()) && columns.size() > 1) {
                // A view of events shows it in any case.
                continue;
            }
            ColumnRules.checkName("columns", name);
            outputs.add(new ResolvedView.Output(withItsMask(origin).as(name, "v" + (outputs.size() + 1)), origin));
        }
        for (Field key : sourcesByNumber.get(0).key()) {
            if (outputs.stream().noneMatch(output -> output.origin().equals(new ColumnOrigin(0, key)))) {
                throw invalid(
                        "columns",
                        "The view has the key of %1$s, so add the column %1$s.%2$s."
                                .formatted(aliases.get(0), key.name()));
            }
        }
        return outputs;
    }

    /** All that comes through a join which tests a masked value is hidden, since the joined table would lead back to that value. */
    private Field withItsMask(ColumnOrigin origin) {
        return blindJoins.contains(origin.joinNumber()) ? origin.field().withMask(Mask.HIDE) : origin.field();
    }

    /** A column of the tables read so far. */
    private ColumnOrigin origin(String field, @Nullable String written) {
        String text = requireNonNullElse(written, "null");
        int dot = text.indexOf('.');
        int joinNumber = dot < 0 ? -1 : aliases.indexOf(text.substring(0, dot));
        if (joinNumber < 0) {
            throw invalid(
                    field,
                    "%s names no table that comes before it. Write table.column, with one of %s."
                            .formatted(MessageText.quote(text), String.join(", ", aliases)));
        }
        Source table = sourcesByNumber.get(joinNumber);
        return new ColumnOrigin(
                joinNumber, new NamedFields(table.name(), table.shown()).inDefinition(field, text.substring(dot + 1)));
    }
}
