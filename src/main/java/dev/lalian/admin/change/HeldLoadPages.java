package dev.lalian.admin.change;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.correction.JointCorrections;
import dev.lalian.definition.TableDescriptions;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.Receipts;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.check.Overruling;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
@RequestMapping("/admin/held")
class HeldLoadPages {
    /** Their ids must fit an address. */
    private static final int MOST_LISTED = 200;

    private final JointCorrections corrections;
    private final TableDescriptions descriptions;
    private final Receipts receipts;
    private final ConfirmFlow flow;

    record Choice(
            @Nullable List<Long> load,
            @Nullable Boolean allowGap,
            @Nullable Double maxDeletePercent) {
        public List<Long> ids() {
            return requireNonNullElse(load, List.of());
        }
    }

    HeldLoadPages(JointCorrections corrections, TableDescriptions descriptions, Receipts receipts, ConfirmFlow flow) {
        this.corrections = corrections;
        this.descriptions = descriptions;
        this.receipts = receipts;
        this.flow = flow;
    }

    @GetMapping
    ModelAndView choose(Caller caller, Choice choice) {
        ModelAndView page = page(caller, choice);
        return choice.ids().isEmpty() ? page : flow.preview(caller, activating(caller, choice), page);
    }

    @PostMapping
    ModelAndView activate(Caller caller, Choice choice, Confirmation confirmation, RedirectAttributes next) {
        ModelAndView page = page(caller, choice);
        return choice.ids().isEmpty()
                ? page
                : flow.confirm(caller, activating(caller, choice), confirmation, page, next);
    }

    @GetMapping("/result")
    ModelAndView result(Caller caller, Choice choice) {
        return new ModelAndView("admin/change/activated", "loads", receipts.ofAnyTables(caller, choice.ids()));
    }

    private ModelAndView page(Caller caller, Choice choice) {
        caller.require(Role.LOADER);
        LoadFilter held = new LoadFilter(LoadStatus.HELD, null, null, null);
        List<Receipt> loads = descriptions.all(caller).stream()
                .flatMap(table -> receipts.newestFirst(caller, table.name(), held, Integer.MAX_VALUE).stream())
                .sorted(comparing((Receipt load) -> !load.verdict().stops())
                        .thenComparing(Receipt::date)
                        .thenComparing(Receipt::table)
                        .thenComparing(Receipt::batch))
                .toList();
        return new ModelAndView("admin/change/held", "choice", choice)
                .addObject("loads", loads.subList(0, Math.min(loads.size(), MOST_LISTED)))
                .addObject("unlisted", Math.max(0, loads.size() - MOST_LISTED));
    }

    private Activating activating(Caller caller, Choice choice) {
        return new Activating(
                corrections,
                receipts.ofAnyTables(caller, choice.ids()),
                new StoredLoads.Waivers(
                        Boolean.TRUE.equals(choice.allowGap()), choice.maxDeletePercent(), Overruling.ALL));
    }
}
