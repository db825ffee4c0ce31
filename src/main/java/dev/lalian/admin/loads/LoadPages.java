package dev.lalian.admin.loads;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.admin.browse.Differences;
import dev.lalian.admin.browse.Events;
import dev.lalian.history.LoadReview;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.Receipts;
import dev.lalian.load.present.PresentLoad;
import dev.lalian.load.present.PresentLoads;
import dev.lalian.query.Field;
import dev.lalian.query.Queries;
import dev.lalian.query.source.Source;
import dev.lalian.table.row.LoadMode;
import dev.lalian.web.ExtractDownload;
import dev.lalian.web.RejectPages;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/admin/tables/{table}/loads/{id}")
class LoadPages {
    private static final int KEYS_ON_A_PAGE = 25;
    private static final int REJECTS_ON_A_PAGE = 50;

    private final Receipts receipts;
    private final PresentLoads loads;
    private final TableStandings standings;
    private final Queries queries;
    private final Events events;

    LoadPages(Receipts receipts, PresentLoads loads, TableStandings standings, Queries queries, Events events) {
        this.receipts = receipts;
        this.loads = loads;
        this.standings = standings;
        this.queries = queries;
        this.events = events;
    }

    @GetMapping
    ModelAndView load(
            Caller caller,
            @PathVariable String table,
            @PathVariable long id,
            @RequestParam(defaultValue = "0") long afterReject,
            HttpServletRequest request) {
        PresentLoad present = loads.get(caller, table, id);
        Receipt load = present.receipt();
        long shown = requireNonNull(load.id());
        // Spring's binding would split a key at its commas.
        List<String> after = List.of(requireNonNullElse(request.getParameterValues("after"), new String[0]));
        ModelAndView view = new ModelAndView("admin/loads/load", "load", load)
                .addObject("present", present)
                .addObject("holder", loads.holderOfSlot(caller, load).orElse(null));
        if (present.isActive()) {
            view.addObject(
                    "mishap",
                    standings
                            .startOfMishap(caller, table, load.date())
                            .filter(first -> first.date().isBefore(load.date()))
                            .orElse(null));
            if (events.areIn(table)) {
                view.addObject(
                        "eventPage",
                        events.ofLoad(caller, table, shown, KEYS_ON_A_PAGE, after.isEmpty() ? null : after.get(0)));
            } else if (load.mode() != LoadMode.HISTORY && present.hasExtract()) {
                addChanges(view, caller, load, after);
            }
        }
        boolean showsQuotes = receipts.showsQuotes(caller, table);
        view.addObject("showsQuotes", showsQuotes);
        if (showsQuotes
                && caller.role().includes(Role.LOADER)
                && (present.hasExtract() || load.counts().rejected() == 0)) {
            view.addObject(
                    "rejects",
                    RejectPages.of(receipts, caller, table, shown, afterReject, REJECTS_ON_A_PAGE, "afterReject"));
        }
        return view;
    }

    @GetMapping("/extract")
    void extract(Caller caller, @PathVariable String table, @PathVariable long id, HttpServletResponse response)
            throws IOException {
        ExtractDownload.send(receipts.extract(caller, table, id), table, id, response);
    }

    private void addChanges(ModelAndView view, Caller caller, Receipt load, List<String> after) {
        Source source = queries.source(caller, load.table());
        List<Field> fields = Field.withFingerprints(source.shown()).stream()
                .filter(field -> !field.equals(Field.START_DATE) && !field.equals(Field.END_DATE))
                .toList();
        LoadReview.Page page = loads.changedKeys(
                caller,
                load,
                fields.stream()
                        .<LoadReview.ShownValue>map(field -> field::textIn)
                        .toList(),
                after,
                KEYS_ON_A_PAGE);
        view.addObject("differences", Differences.madeByLoad(page.keys(), fields, source.key()))
                .addObject("lastKey", page.lastKey());
    }
}
