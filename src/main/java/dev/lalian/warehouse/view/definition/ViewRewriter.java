package dev.lalian.warehouse.view.definition;

import static java.util.Objects.requireNonNull;

import dev.lalian.table.calendar.BuiltInCalendar;
import dev.lalian.warehouse.Renaming;
import dev.lalian.warehouse.view.definition.ViewDefinition.ViewJoin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a checked view with the new names of a table and its columns. The view's own columns keep theirs. */
public final class ViewRewriter {

    private final Renaming renaming;
    private final Map<String, String> tablesByAlias = new HashMap<>();

    private ViewRewriter(Renaming renaming) {
        this.renaming = renaming;
    }

    /** The view, with the full name in each of its joins of the built-in calendar. It must read no table or view of the short one. */
    public static ViewDefinition withFullNameOfCalendar(ViewDefinition view) {
        if (view.joins() == null) {
            return view;
        }
        List<@Nullable ViewJoin> joins = new ArrayList<>();
        for (ViewJoin join : view.joins()) {
            joins.add(
                    join != null && BuiltInCalendar.NAME.equals(join.table())
                            ? new ViewJoin(
                                    BuiltInCalendar.FULL_NAME,
                                    join.as(),
                                    join.on(),
                                    join.filter(),
                                    join.at(),
                                    join.beforeFirst())
                            : join);
        }
        return new ViewDefinition(view.from(), joins, view.filter(), view.columns());
    }

    public static ViewDefinition rewrite(ViewDefinition view, Renaming renaming) {
        return new ViewRewriter(renaming).view(view);
    }

    private ViewDefinition view(ViewDefinition view) {
        String from = requireNonNull(view.from());
        List<ViewJoin> joins = view.joins() == null
                ? List.of()
                : view.joins().stream().map(join -> requireNonNull(join)).toList();
        tablesByAlias.put(from, from);
        for (ViewJoin join : joins) {
            tablesByAlias.put(join.alias(), requireNonNull(join.table()));
        }
        return new ViewDefinition(
                renaming.table(from),
                view.joins() == null
                        ? null
                        : new ArrayList<>(joins.stream().map(this::join).toList()),
                view.filter() == null
                        ? null
                        : new ArrayList<>(view.filter().stream()
                                .map(filter -> rowFilter(view, requireNonNull(filter)))
                                .toList()),
                origins(requireNonNull(view.columns()), name -> name));
    }

    /** A bare name means the view's own column first, so a column of its first table that comes to have such a name is qualified. */
    private String rowFilter(ViewDefinition view, String filter) {
        Set<String> own = requireNonNull(view.columns()).keySet();
        String from = requireNonNull(view.from());
        String name = filter.substring(0, filter.indexOf(':'));
        String condition = filter.substring(name.length());
        if (name.contains(".")) {
            return origin(name) + condition;
        }
        if (own.contains(name)) {
            return filter;
        }
        String renamed = renaming.field(from, name);
        return (own.contains(renamed) ? origin(from + "." + name) : renamed) + condition;
    }

    private ViewJoin join(ViewJoin join) {
        String table = requireNonNull(join.table());
        List<@Nullable String> filters = null;
        if (join.filter() != null) {
            filters = new ArrayList<>();
            for (String filter : join.filter()) {
                filters.add(renaming.filter(table, requireNonNull(filter)));
            }
        }
        String alias = alias(join.alias());
        boolean needsNoAs = join.as() == null && (alias.equals(join.alias()) || alias.equals(renaming.table(table)));
        return new ViewJoin(
                renaming.table(table),
                needsNoAs ? null : alias,
                origins(requireNonNull(join.on()), key -> renaming.field(table, key)),
                filters,
                join.at() == null ? null : origin(join.at()),
                join.beforeFirst());
    }

    private Map<String, @Nullable String> origins(Map<String, @Nullable String> written, UnaryOperator<String> naming) {
        Map<String, @Nullable String> origins = new LinkedHashMap<>();
        for (String name : written.keySet()) {
            origins.put(naming.apply(name), origin(requireNonNull(written.get(name))));
        }
        return origins;
    }

    private String origin(String written) {
        int dot = written.indexOf('.');
        String alias = written.substring(0, dot);
        return alias(alias) + "."
                + renaming.field(requireNonNull(tablesByAlias.get(alias)), written.substring(dot + 1));
    }

    /** Where the table goes by its own name, a join that is called like its new one makes way. */
    private String alias(String old) {
        if (!renaming.from().equals(tablesByAlias.get(renaming.from()))) {
            return old;
        }
        if (old.equals(renaming.from())) {
            return renaming.to();
        }
        String free = old;
        for (int number = 2; old.equals(renaming.to()) && tablesByAlias.containsKey(free); number++) {
            free = old + "_" + number;
        }
        return free;
    }
}
