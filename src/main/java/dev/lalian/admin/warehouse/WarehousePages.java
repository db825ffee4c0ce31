package dev.lalian.admin.warehouse;

import dev.lalian.access.Caller;
import dev.lalian.query.source.Source;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.WarehouseName;
import dev.lalian.warehouse.view.ViewDescription;
import dev.lalian.warehouse.view.Views;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

@Controller
class WarehousePages {
    private final DerivedCatalog catalog;
    private final Views views;
    private final JsonMapper json;

    /** Something derived, with what reads it directly. */
    record Entry(Derived derived, List<WarehouseName> reads, List<WarehouseName> readers) {}

    WarehousePages(DerivedCatalog catalog, Views views, JsonMapper json) {
        this.catalog = catalog;
        this.views = views;
        this.json = json;
    }

    @GetMapping("/admin/warehouse")
    ModelAndView warehouse(Caller caller) {
        List<Derived> visible = catalog.visibleTo(caller);
        Map<WarehouseKind, List<Entry>> layers = new EnumMap<>(WarehouseKind.class);
        Map<String, List<WarehouseName>> affected = new TreeMap<>();
        for (Derived derived : visible) {
            List<WarehouseName> readers = visible.stream()
                    .filter(other -> other.reads().contains(derived.ref()))
                    .map(Derived::ref)
                    .toList();
            layers.computeIfAbsent(derived.kind(), kind -> new ArrayList<>())
                    .add(new Entry(derived, catalog.beneath(caller, derived), readers));
            derived.tablesSeenBy(caller)
                    .forEach(table -> affected.computeIfAbsent(table, name -> new ArrayList<>())
                            .add(derived.ref()));
        }
        return new ModelAndView("admin/warehouse/warehouse-overview")
                .addObject("layers", layers)
                .addObject("affected", affected);
    }

    @GetMapping({"/admin/views/{view}", "/admin/views/{view}/definition"})
    ModelAndView definition(Caller caller, @PathVariable String view) {
        ViewDescription described = views.get(caller, view);
        return new ModelAndView("admin/warehouse/view")
                .addObject("space", "views")
                .addObject("described", described)
                .addObject("comments", views.find(view).map(Source::comments).orElse(Map.of()))
                .addObject("reads", catalog.beneath(caller, views.readable(caller, view)))
                .addObject("readers", catalog.above(caller, List.of(new WarehouseName(WarehouseKind.VIEW, view))))
                .addObject(
                        "json",
                        described.definition() == null
                                ? null
                                : json.writerWithDefaultPrettyPrinter().writeValueAsString(described.definition()));
    }
}
