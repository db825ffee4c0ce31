package dev.lalian.admin.loads;

import static java.util.Comparator.comparing;

import dev.lalian.access.Caller;
import dev.lalian.definition.TableDescriptions;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.present.PresentLoads;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.web.ListPage;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSource;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class TablePages {
    private static final int LOADS_ON_A_PAGE = 15;

    private final TableDescriptions descriptions;
    private final TableStandings standings;
    private final PresentLoads loads;
    private final DerivedCatalog warehouse;
    private final MessageSource messages;

    TablePages(
            TableDescriptions descriptions,
            TableStandings standings,
            PresentLoads loads,
            DerivedCatalog warehouse,
            MessageSource messages) {
        this.warehouse = warehouse;
        this.descriptions = descriptions;
        this.standings = standings;
        this.loads = loads;
        this.messages = messages;
    }

    @GetMapping("/admin")
    ModelAndView overview(Caller caller) {
        List<TableStandings.Standing> all = descriptions.all(caller).stream()
                .map(table -> standings.of(caller, table, null))
                .toList();
        return new ModelAndView("admin/loads/loads-overview", "standings", all)
                .addObject(
                        "stoppedLoads",
                        all.stream()
                                .flatMap(standing -> standing.stopped().stream())
                                .sorted(comparing(Receipt::receivedAt).reversed())
                                .toList())
                .addObject(
                        "derived",
                        warehouse.visibleTo(caller).stream().map(Derived::ref).toList());
    }

    @GetMapping("/admin/tables/{table}")
    ModelAndView table(
            Caller caller,
            @PathVariable String table,
            @RequestParam(required = false) @Nullable LocalDate until,
            @RequestParam(required = false) @Nullable LocalDate day,
            @RequestParam(required = false) @Nullable LoadStatus status,
            @RequestParam(required = false) @Nullable Long before,
            Locale locale) {
        TableStandings.Standing standing =
                standings.of(caller, descriptions.get(caller, table), until == null ? day : until);
        List<String> series = Stream.of("inserted", "updated", "deleted")
                .map(kind -> messages.getMessage("status." + kind, null, locale))
                .toList();
        LoadFilter filter = new LoadFilter(status, day, day, before);
        LoadWeeks weeks = standing.weeks();
        return new ModelAndView("admin/loads/table")
                .addObject("standing", standing)
                .addObject("chart", weeks == null ? null : weeks.chart(series))
                .addObject("beyond", weeks == null ? null : loads.around(caller, table, weeks.from(), weeks.to()))
                .addObject("filter", filter)
                .addObject(
                        "loads",
                        ListPage.of(
                                LOADS_ON_A_PAGE,
                                most -> loads.newestFirst(caller, table, filter, most),
                                load -> load.receipt().id()));
    }
}
