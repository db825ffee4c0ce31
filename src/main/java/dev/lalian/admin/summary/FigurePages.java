package dev.lalian.admin.summary;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.Listings;
import dev.lalian.query.Selection;
import dev.lalian.query.source.Listing;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.SqlViewNames;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.WarehouseName;
import dev.lalian.warehouse.summary.Summaries;
import dev.lalian.warehouse.summary.SummaryDefinition;
import dev.lalian.warehouse.summary.SummaryQueries;
import dev.lalian.web.answer.AnswerFormat;
import dev.lalian.web.answer.QueryResponse;
import dev.lalian.web.binding.ValueSyntax;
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
    private final SqlViewNames sqlViews;
    private final JsonMapper json;

    FigurePages(
            Summaries summaries,
            SummaryQueries queries,
            Listings listings,
            DerivedCatalog catalog,
            SqlViewNames sqlViews,
            JsonMapper json) {
        this.summaries = summaries;
        this.queries = queries;
        this.listings = listings;
        this.catalog = catalog;
        this.sqlViews = sqlViews;
        this.json = json;
    }

    /** A page of figures that the caller may read, from a summary, which may be the thing that is named or the one that it reads. */
    ModelAndView figures(
            String template, WarehouseKind kind, String name, String summary, @Nullable LocalDate factsAsOf) {
        SummaryDefinition definition = summaries.definitionOf(catalog.get(WarehouseKind.SUMMARY, summary));
        return view(template, kind, name)
                .addObject("groups", requireNonNullElse(definition.groupBy(), List.of()))
                .addObject("quotients", Quotients.among(requireNonNull(definition.measures())))
                .addObject("live", LiveMeasures.among(requireNonNull(definition.measures())))
                .addObject("factsAsOf", factsAsOf);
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

    /** A form sends a field that was left empty, which binding would refuse as a day. */
    static @Nullable LocalDate optionalDay(@Nullable String text) {
        return text == null || text.isEmpty()
                ? null
                : (LocalDate) ValueSyntax.of(LocalDate.class)
                        .flatMap(syntax -> syntax.read(text))
                        .orElseThrow(() -> INVALID_REQUEST.refusal(
                                "The day of the facts cannot be read. Choose one, or leave it empty."));
    }

    boolean seesSummary(Caller caller, String summary) {
        return catalog.get(WarehouseKind.SUMMARY, summary).isVisibleTo(caller);
    }

    LocalDate orLastDay(@Nullable LocalDate day, Caller caller, String summary, @Nullable LocalDate factsAsOf) {
        return day != null
                ? day
                : queries.factsAsOf(factsAsOf)
                        .lastDay(caller, summary)
                        .orElseGet(() -> requireNonNullElse(factsAsOf, LocalDate.now(ZoneOffset.UTC)));
    }

    Function<Listing, AnswerPage> page(@Nullable String after) {
        return listing -> listings.page(listing, selection(ROWS_ON_A_PAGE, after));
    }

    /** For a listing that is known to be short. */
    AnswerPage all(Listing listing) {
        return listings.page(listing, selection(null, null));
    }

    Function<Listing, Listing> download(
            String name, @Nullable LocalDate factsAsOf, HttpServletRequest request, HttpServletResponse response) {
        String fileName = factsAsOf == null ? name : name + "-as-it-stood-" + factsAsOf;
        return listing -> listings.export(
                listing,
                selection(null, null),
                new QueryResponse(request, response).export(fileName, AnswerFormat.XLSX));
    }

    private static Selection selection(@Nullable Long limit, @Nullable String after) {
        return new Selection(List.of(), List.of(), List.of(), limit, after, null);
    }

    private ModelAndView view(String template, WarehouseKind kind, String name) {
        return new ModelAndView("admin/summary/" + template)
                .addObject("kind", kind)
                .addObject("name", name)
                .addObject("sqlView", sqlViews.described(new WarehouseName(kind, name)));
    }
}
