package dev.lalian.warehouse.view;

import static java.util.Objects.requireNonNull;

import dev.lalian.access.Caller;
import dev.lalian.common.Refusal;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.Sources;
import dev.lalian.query.source.StaleSource;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.view.definition.StoredViewDefinition;
import dev.lalian.warehouse.view.definition.ViewDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Resolves a view and those beneath it, as the catalog has them. It reads each name once, so that two joins cannot see two definitions of it. */
final class ViewResolver {
    /** Resolves what is already in the catalog. Whoever reads the result is checked then. */
    private static final Caller CATALOG = Caller.allPowerful("catalog");

    private final DerivedCatalog catalog;
    private final Sources sources;
    private final Map<String, Optional<Source>> found = new HashMap<>();
    private final List<Derived> viewsRead = new ArrayList<>();

    ViewResolver(DerivedCatalog catalog, Sources sources) {
        this.catalog = catalog;
        this.sources = sources;
    }

    /** The view and what it reads are looked up one after another, so any of them may have changed in between. */
    ViewSource sourceUnlessChanged(Derived view) {
        try {
            return source(view);
        } catch (Refusal unfit) {
            boolean unchanged = viewsRead.stream()
                    .allMatch(read ->
                            catalog.find(WarehouseKind.VIEW, read.name()).equals(Optional.of(read)));
            throw unchanged ? unfit : new StaleSource(null);
        }
    }

    ViewSource source(Derived view) {
        if (viewsRead.stream().anyMatch(read -> read.name().equals(view.name()))) {
            // The catalog has no cycles, but definitions from before and after a change can make one.
            throw new StaleSource(null);
        }
        viewsRead.add(view);
        ViewDefinition definition = StoredDefinition.read(view.definition(), StoredViewDefinition.class);
        return ViewSource.of(view, ViewRules.resolve(view.name(), definition, this, CATALOG));
    }

    /** The table or view of this name. */
    Optional<Source> find(String name) {
        if (!found.containsKey(name)) {
            found.put(
                    name,
                    sources.findTable(name)
                            .or(() -> catalog.find(WarehouseKind.VIEW, name).map(this::source)));
        }
        return requireNonNull(found.get(name));
    }
}
