package dev.lalian.admin.summary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.admin.browse.FormRefusals;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.summary.Aggregate;
import dev.lalian.warehouse.summary.Grain;
import dev.lalian.warehouse.summary.Summaries;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import dev.lalian.warehouse.summary.SummaryQueries;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSource;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/admin/summaries/{name}")
class SummaryPages {
    private final Summaries summaries;
    private final SummaryQueries queries;
    private final FigurePages pages;
    private final MessageSource messages;

    /** The last day is {@code to} under one tab and {@code asOf} under the other, and each takes over the other's. */
    record FiguresForm(
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            @Nullable LocalDate asOf,
            @Nullable String factsAsOf,
            @Nullable Grain grain,
            @Nullable String measure,
            @Nullable String windows,
            @Nullable String after) {
        @Nullable
        LocalDate lastDay() {
            return asOf != null ? asOf : to;
        }

        @Nullable
        LocalDate stoodOn() {
            return FigurePages.optionalDay(factsAsOf);
        }

        String writtenWindows() {
            return requireNonNullElse(windows, "7, 30, all");
        }

        List<String> listedWindows() {
            return Stream.of(writtenWindows().split("[,，、;；\\s\\p{Z}]+"))
                    .filter(word -> !word.isEmpty())
                    .toList();
        }
    }

    SummaryPages(Summaries summaries, SummaryQueries queries, FigurePages pages, MessageSource messages) {
        this.summaries = summaries;
        this.queries = queries;
        this.pages = pages;
        this.messages = messages;
    }

    @GetMapping
    ModelAndView rows(Caller caller, @PathVariable String name, FiguresForm form, Locale locale) {
        LocalDate lastDay = lastDay(caller, name, form);
        ShownDays spans = spans(caller, name, form, lastDay);
        Map<String, MeasureDefinition> measures = requireNonNull(
                summaries.definitionOf(summaries.readable(caller, name)).measures());
        ModelAndView view = pages.figures("summary-rows", WarehouseKind.SUMMARY, name, name, form.stoodOn())
                .addObject("spans", spans)
                .addObject("from", requireNonNullElse(form.from(), spans.from()))
                .addObject("to", lastDay);
        return FormRefusals.beside(view, () -> {
            AnswerPage page = queries.factsAsOf(form.stoodOn())
                    .rows(
                            caller,
                            name,
                            spans.from(),
                            spans.to(),
                            spans.grain(),
                            pages.page(form.after()).compose(spans::marking));
            List<String> numbers = page.heading().fields().stream()
                    .filter(field -> measures.containsKey(field.name())
                            && !field.isMasked()
                            && Aggregate.SUM.takes(field.type()))
                    .map(Field::name)
                    .toList();
            view.addObject("page", page).addObject("measures", numbers);
            if (!numbers.isEmpty() && !page.rows().isEmpty()) {
                // A link may name a measure that is masked for this visitor, which would be drawn as zeros.
                boolean masked = page.heading().fields().stream()
                        .anyMatch(field -> field.isMasked() && field.name().equals(form.measure()));
                String measure = requireNonNullElse(masked ? null : form.measure(), numbers.get(0));
                ShownDays drawn = spans.drawn();
                AnswerPage series = queries.factsAsOf(form.stoodOn())
                        .series(
                                caller,
                                name,
                                measure,
                                drawn.from(),
                                drawn.to(),
                                drawn.grain(),
                                ShownDays.LARGEST_GROUPS,
                                pages::all);
                boolean grouped = series.rows().stream().anyMatch(row -> row != null && row.value(2) != null);
                String rest = grouped ? messages.getMessage("summary.others", null, locale) : measure;
                view.addObject("measure", measure)
                        .addObject("drawn", drawn)
                        .addObject(
                                "chart",
                                drawn.chart(
                                        series,
                                        rest,
                                        value -> requireNonNull(
                                                Quotients.among(measures).shown(measure, false, value))));
            }
        });
    }

    @GetMapping(params = FigurePages.XLSX)
    void downloadRows(
            Caller caller,
            @PathVariable String name,
            FiguresForm form,
            HttpServletRequest request,
            HttpServletResponse response) {
        ShownDays spans = spans(caller, name, form, lastDay(caller, name, form));
        String fileName = name + "-by-" + spans.grain().word() + "-" + spans.from() + "-" + spans.to();
        queries.factsAsOf(form.stoodOn())
                .rows(
                        caller,
                        name,
                        spans.from(),
                        spans.to(),
                        spans.grain(),
                        pages.download(fileName, form.stoodOn(), request, response)
                                .compose(spans::marking));
    }

    @GetMapping("/totals")
    ModelAndView totals(Caller caller, @PathVariable String name, FiguresForm form) {
        summaries.readable(caller, name);
        LocalDate asOf = lastDay(caller, name, form);
        ModelAndView view = pages.figures("totals", WarehouseKind.SUMMARY, name, name, form.stoodOn())
                .addObject("asOf", asOf)
                .addObject("windows", form.writtenWindows());
        return FormRefusals.beside(
                view,
                () -> view.addObject(
                        "page",
                        queries.factsAsOf(form.stoodOn())
                                .totals(caller, name, asOf, form.listedWindows(), pages.page(form.after()))));
    }

    @GetMapping(path = "/totals", params = FigurePages.XLSX)
    void downloadTotals(
            Caller caller,
            @PathVariable String name,
            FiguresForm form,
            HttpServletRequest request,
            HttpServletResponse response) {
        LocalDate asOf = lastDay(caller, name, form);
        queries.factsAsOf(form.stoodOn())
                .totals(
                        caller,
                        name,
                        asOf,
                        form.listedWindows(),
                        pages.download(name + "-totals-" + asOf, form.stoodOn(), request, response));
    }

    @GetMapping("/definition")
    ModelAndView definition(Caller caller, @PathVariable String name) {
        return pages.definition(caller, summaries, name);
    }

    private LocalDate lastDay(Caller caller, String name, FiguresForm form) {
        return pages.orLastDay(form.lastDay(), caller, name, form.stoodOn());
    }

    private ShownDays spans(Caller caller, String name, FiguresForm form, LocalDate lastDay) {
        return ShownDays.of(
                form.from(),
                lastDay,
                requireNonNullElse(form.grain(), Grain.DAY),
                queries.factsAsOf(form.stoodOn()).loadedTo(caller, name).orElse(Source.OPEN_END),
                form.lastDay() == null ? lastDay : pages.orLastDay(null, caller, name, form.stoodOn()));
    }
}
