package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.Limits;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.ColumnDefinition.Mask;
import dev.lalian.table.calendar.BuiltInCalendar;
import dev.lalian.warehouse.Comparison;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.Renaming;
import dev.lalian.warehouse.SqlViews;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.WarehouseName;
import dev.lalian.warehouse.view.definition.StoredViewDefinition;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import dev.lalian.warehouse.view.definition.ViewRewriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Defines views, and finds them for queries. */
@Service
public class Views extends DerivedService<ViewDefinition, ViewDescription> implements Sources.ViewFinder {

    private final DerivedCatalog catalog;
    private final Sources sources;
    private final SqlViews sqlViews;
    private final Limits limits;

    Views(
            DerivedCatalog catalog,
            Dependants dependants,
            Audit audit,
            Sources sources,
            SqlViews sqlViews,
            Limits limits) {
        super(WarehouseKind.VIEW, StoredViewDefinition.class, catalog, dependants, audit);
        this.catalog = catalog;
        this.sources = sources;
        this.sqlViews = sqlViews;
        this.limits = limits;
    }

    @Override
    public Optional<Source> find(String name) {
        return StaleSource.retrying(() -> catalog.find(WarehouseKind.VIEW, name).map(resolver()::sourceUnlessChanged));
    }

    @Override
    protected List<WarehouseName> check(Caller caller, String name, ViewDefinition definition) {
        if (definition.columns() != null && definition.columns().size() > limits.columns()) {
            throw LIMIT_EXCEEDED.refusal(
                    "The view has %d columns, and the limit is %d. Split it.",
                    definition.columns().size(), limits.columns());
        }

        if (sources.findTable(name).isPresent()) {
            caller.require(Role.ADMIN, name);
            throw DEFINITION_CONFLICT.refusal(
                    "%s is a table, and tables and views share their names. Choose another name.", name);
        }
        ResolvedView view = ViewRules.resolve(name, definition, resolver(), caller);
        makeWayFor(name);
        return view.sources().stream().map(WarehouseName::of).toList();
    }

    /** Once a table or a view is called calendar, that name means it. The views that joined the built-in one go on by its full name. */
    @Override
    protected void makeWayFor(String name) {
        if (!name.equals(BuiltInCalendar.NAME)) {
            return;
        }
        catalog.lock(joiningCalendarByShortName().stream().map(Derived::id).toList());
        // Read again: a table's rename may have rewritten them while this waited.
        for (Derived view : joiningCalendarByShortName()) {
            catalog.rewrite(
                    view,
                    toStored(ViewRewriter.withFullNameOfCalendar(definitionOf(view)))
                            .json());
        }
    }

    private List<Derived> joiningCalendarByShortName() {
        return catalog.all(WarehouseKind.VIEW).stream()
                .filter(view ->
                        view.reads().stream().noneMatch(read -> read.name().equals(BuiltInCalendar.NAME)))
                .filter(view ->
                        !ViewRewriter.withFullNameOfCalendar(definitionOf(view)).equals(definitionOf(view)))
                .toList();
    }

    @Override
    protected StoredDefinition<ViewDefinition> toStored(ViewDefinition checked) {
        return StoredViewDefinition.of(checked);
    }

    @Override
    protected ViewDescription describe(Caller caller, Derived view) {
        Source source = resolver().sourceUnlessChanged(view);
        List<String> key = source.key().stream().map(Field::name).toList();
        Map<String, Mask> masks = new LinkedHashMap<>();
        source.shown().stream()
                .filter(Field::isMasked)
                .forEach(field -> masks.put(field.name(), requireNonNull(field.mask())));
        return new ViewDescription(
                view.name(),
                shownDefinition(caller, view),
                key,
                view.tablesSeenBy(caller),
                view.version(),
                masks,
                sqlViews.describedName(view.ref()));
    }

    @Override
    protected void checkAgain(Derived view) {
        resolver().source(view);
    }

    @Override
    protected List<Comparison> comparisons(Derived view) {
        return resolver().source(view).view().allFilters().map(Comparison::of).toList();
    }

    @Override
    protected void putSqlViews(Derived view) {
        sqlViews.put(resolver().source(view));
    }

    @Override
    protected boolean showsMasks(Derived view) {
        Source source = resolver().source(view);
        return !source.unmasked().equals(source);
    }

    @Override
    protected ViewDefinition rewritten(ViewDefinition definition, Renaming renaming) {
        return ViewRewriter.rewrite(definition, renaming);
    }

    @Override
    protected void dropRelations(Derived view) {
        sqlViews.drop(view.ref());
    }

    private ViewResolver resolver() {
        return new ViewResolver(catalog, sources);
    }
}
