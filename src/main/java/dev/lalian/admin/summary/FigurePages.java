package dev.lalian.admin.summary;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Listings;
import dev.lalian.query.Selection;
import dev.lalian.query.source.Listing;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.summary.Summaries;
import dev.lalian.warehouse.summary.SummaryQueries;
import dev.lalian.web.answer.AnswerFormat;
import dev.lalian.web.answer.QueryResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

/** What the pages of summaries and reports share. */
@Component
class FigurePages {
    static final String XLSX = "format=xlsx";
    private static final long ROWS_ON_A_PAGE = 50;

    private final Summaries summaries;
    private final SummaryQueries queries;
    private final Listings listings;
    private final DerivedCatalog catalog;
    private final JsonMapper json;

    FigurePages(
            Summaries summaries, SummaryQueries queries, Listings listings, DerivedCatalog catalog, JsonMapper json) {
        this.summaries = summaries;
        this.queries = queries;
        this.listings = listings;
        this.catalog = catalog;
        this.json = json;
    }

    /** A page of figures that the caller may read, from a summary, which may be the thing that is named or the one that it reads. */
    ModelAndView figures(String template, WarehouseKind kind, String name, String summary) {
        return view(template, kind, name)
                .addObject(
                        "groups",
                        requireNonNullElse(
                                summaries
                                        .definitionOf(catalog.get(WarehouseKind.SUMMARY, summary))
                                        .groupBy(),
                                List.of()));
    }

    ModelAndView definition(Caller caller, DerivedService<?, ?> service, String name) {
        Derived derived = service.readable(caller, name);
        return view("summary-definition", service.kind(), name)
                .addObject("reads", catalog.beneath(caller, derived))
                .addObject("readers", catalog.above(caller, List.of(derived.ref())))
                .addObject(
                        "json",
                        derived.showsDefinitionTo(caller)
                                ? json.writerWithDefaultPrettyPrinter()
                                        .writeValueAsString(service.definitionOf(derived))
                                : null);
    }

    boolean seesSummary(Caller caller, String summary) {
        return catalog.get(WarehouseKind.SUMMARY, summary).isVisibleTo(caller);
    }

    LocalDate orLastDay(@Nullable LocalDate day, Caller caller, String summary) {
        return day != null ? day : queries.lastDay(caller, summary).orElseGet(() -> LocalDate.now(ZoneOffset.UTC));
    }

    Function<Listing, AnswerPage> page(@Nullable String after) {
        return listing -> listings.page(listing, selection(ROWS_ON_A_PAGE, after));
    }

    /** For a listing that is known to be short. */
    AnswerPage all(Listing listing) {
        return listings.page(listing, selection(null, null));
    }

    Function<Listing, Listing> download(String fileName, HttpServletRequest request, HttpServletResponse response) {
        return listing -> listings.export(
                listing,
                selection(null, null),
                new QueryResponse(request, response).export(fileName, AnswerFormat.XLSX));
    }

    private static Selection selection(@Nullable Long limit, @Nullable String after) {
        return new Selection(List.of(), List.of(), List.of(), limit, after, null);
    }

    private static ModelAndView view(String template, WarehouseKind kind, String name) {
        return new ModelAndView("admin/summary/" + template)
                .addObject("kind", kind)
                .addObject("name", name);
    }
}
