package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.query.source.StaleSource;
import dev.lalian.table.ColumnDefinition.Mask;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Defines views, and finds them for queries. */
@Service
public class Views extends DerivedService<ViewDefinition, ViewDescription> implements Sources.ViewFinder {
    /** Resolves what is already in the catalog. Whoever reads the result is checked then. */
    private static final Caller CATALOG = Caller.allPowerful("catalog");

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
        return StaleSource.retrying(() -> catalog.find(WarehouseKind.VIEW, name).map(this::sourceUnlessChanged));
    }

    @Override
    protected List<WarehouseName> check(Caller caller, String name, ViewDefinition definition) {
        if (definition.columns() != null && definition.columns().size() > limits.columns()) {
            throw LIMIT_EXCEEDED.refusal(
                    "The view has %d columns, and the limit is %d. Split it.",
                    definition.columns().size(), limits.columns());
        }
        ResolvedView view = ViewRules.resolve(definition, sources, caller);
        if (sources.findTable(name).isPresent()) {
            caller.require(Role.ADMIN, name);
            throw DEFINITION_CONFLICT.refusal(
                    "%s is a table, and tables and views share their names. Choose another name.", name);
        }
        return view.sources().stream().map(WarehouseName::of).toList();
    }

    @Override
    protected StoredDefinition<ViewDefinition> toStored(ViewDefinition checked) {
        return StoredViewDefinition.of(checked);
    }

    @Override
    protected ViewDescription describe(Caller caller, Derived view) {
        Source source = sourceUnlessChanged(view);
        List<String> key = source.key().stream().map(Field::name).toList();
        Map<String, Mask> masks = new LinkedHashMap<>();
        source.shown().stream()
                .filter(Field::isMasked)
                .forEach(field -> masks.put(field.name(), requireNonNull(field.mask())));
        return new ViewDescription(
                view.name(), shownDefinition(caller, view), key, view.tablesSeenBy(caller), view.version(), masks);
    }

    @Override
    protected void checkAgain(Derived view) {
        source(view);
    }

    @Override
    protected List<Comparison> comparisons(Derived view) {
        return ViewRules.resolve(definitionOf(view), sources, CATALOG).joins().stream()
                .flatMap(join -> join.filters().stream())
                .map(Comparison::of)
                .toList();
    }

    @Override
    protected void follow(Derived view) {
        sqlViews.put(source(view));
    }

    @Override
    protected ViewDefinition rewritten(ViewDefinition definition, Renaming renaming) {
        return ViewRewriter.rewrite(definition, renaming);
    }

    @Override
    protected void dropRelations(Derived view) {
        sqlViews.drop(view.name());
    }

    /** The view and its tables are read one after another, so both may have changed in between. */
    private Source sourceUnlessChanged(Derived view) {
        try {
            return source(view);
        } catch (Refusal unfit) {
            throw catalog.find(WarehouseKind.VIEW, view.name()).equals(Optional.of(view))
                    ? unfit
                    : new StaleSource(null);
        }
    }

    private Source source(Derived view) {
        return ViewSource.of(view, ViewRules.resolve(definitionOf(view), sources, CATALOG));
    }
}
