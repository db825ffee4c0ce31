package dev.lalian.admin.summary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.admin.browse.FilterChip;
import dev.lalian.admin.browse.FormRefusals;
import dev.lalian.admin.navigation.PageAddress;
import dev.lalian.query.AnswerPage;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.report.ReportDefinition;
import dev.lalian.warehouse.report.ReportQueries;
import dev.lalian.warehouse.report.Reports;
import dev.lalian.warehouse.summary.SummaryQueries;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/admin/reports/{name}")
class ReportPages {
    private final Reports reports;
    private final ReportQueries reportQueries;
    private final SummaryQueries summaryQueries;
    private final FigurePages pages;

    record ReportForm(
            @Nullable LocalDate asOf,
            @Nullable String factsAsOf,
            @Nullable String after) {

        @Nullable
        LocalDate stoodOn() {
            return FigurePages.optionalDay(factsAsOf);
        }
    }

    ReportPages(Reports reports, ReportQueries reportQueries, SummaryQueries summaryQueries, FigurePages pages) {
        this.reports = reports;
        this.reportQueries = reportQueries;
        this.summaryQueries = summaryQueries;
        this.pages = pages;
    }

    @GetMapping
    ModelAndView rows(Caller caller, @PathVariable String name, ReportForm form) {
        ReportDefinition report = reports.definitionOf(reports.readable(caller, name));
        String summary = requireNonNull(report.summary());
        LocalDate asOf = pages.orLastDay(form.asOf(), caller.withoutLimitToTables(), summary, form.stoodOn());
        List<String> filters = requireNonNullElse(report.filter(), List.of());
        ModelAndView view = pages.figures("report", WarehouseKind.REPORT, name, summary, form.stoodOn())
                .addObject("asOf", asOf)
                .addObject("report", report)
                .addObject("seesSummary", pages.seesSummary(caller, summary))
                .addObject("chips", filters.stream().map(FilterChip::of).toList())
                .addObject(
                        "unfiltered",
                        PageAddress.of("/admin/summaries/" + summary + "/totals")
                                .with("asOf", asOf)
                                .with("factsAsOf", form.stoodOn())
                                .with("windows", report.windows() == null ? null : String.join(",", report.windows()))
                                .toString());
        return FormRefusals.beside(view, () -> {
            AnswerPage page = reportQueries.rows(caller, name, asOf, null, form.stoodOn(), pages.page(form.after()));
            boolean filteredOut = page.rows().isEmpty()
                    && form.after() == null
                    && !summaryQueries
                            .factsAsOf(form.stoodOn())
                            .totals(caller.withoutLimitToTables(), summary, asOf, report.windows(), pages.page(null))
                            .rows()
                            .isEmpty();
            view.addObject("page", page).addObject("filteredOut", filteredOut);
        });
    }

    @GetMapping(params = FigurePages.XLSX)
    void download(
            Caller caller,
            @PathVariable String name,
            ReportForm form,
            HttpServletRequest request,
            HttpServletResponse response) {
        LocalDate asOf = pages.orLastDay(
                form.asOf(),
                caller.withoutLimitToTables(),
                requireNonNull(
                        reports.definitionOf(reports.readable(caller, name)).summary()),
                form.stoodOn());
        reportQueries.rows(
                caller,
                name,
                asOf,
                null,
                form.stoodOn(),
                pages.download(name + "-report-" + asOf, form.stoodOn(), request, response));
    }

    @GetMapping("/definition")
    ModelAndView definition(Caller caller, @PathVariable String name) {
        return pages.definition(caller, reports, name);
    }
}
