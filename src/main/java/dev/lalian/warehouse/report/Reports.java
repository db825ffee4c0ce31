package dev.lalian.warehouse.report;

import static dev.lalian.table.DefinitionRules.invalid;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.MessageText;
import dev.lalian.warehouse.Comparison;
import dev.lalian.warehouse.Dependants;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.DerivedCatalog;
import dev.lalian.warehouse.DerivedService;
import dev.lalian.warehouse.FigureViews;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.ViewedFigures;
import dev.lalian.warehouse.WarehouseKind;
import dev.lalian.warehouse.WarehouseName;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.Summaries;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Defines reports, for which no rows are stored. */
@Service
public class Reports extends DerivedService<ReportDefinition, Reports.Described> {
    private final DerivedCatalog catalog;
    private final Summaries summaries;
    private final FigureViews sqlViews;

    @Schema(
            name = "Report",
            description = "A report, and the tables beneath it. Only a token that has them all gets the definition.")
    public record Described(
            @Schema(description = "Its name.", example = "best_regions")
            String name,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            ReportDefinition definition,

            @Schema(description = "The tables that its summary reads, as far as the token may see them.")
            List<String> tables,

            @Schema(
                    description =
                            "Its SQL view, which has a twin without masks in `warehouse_clear`. If its name was taken there, `$report` follows it.",
                    example = "warehouse.best_regions")
            @Nullable
            String sqlView) {}

    Reports(DerivedCatalog catalog, Dependants dependants, Audit audit, Summaries summaries, FigureViews sqlViews) {
        super(WarehouseKind.REPORT, StoredReportDefinition.class, catalog, dependants, audit);
        this.catalog = catalog;
        this.summaries = summaries;
        this.sqlViews = sqlViews;
    }

    @Override
    protected List<WarehouseName> check(Caller caller, String name, ReportDefinition definition) {
        String named = definition.summary();
        if (named != null && catalog.find(WarehouseKind.SUMMARY, named).isEmpty()) {
            caller.require(Role.ADMIN, named);
        }
        Derived summary = summaryOf(definition);
        summary.requireTables(caller, Role.ADMIN);
        ResolvedReport.of(name, definition, summaries.resolve(summary).seenBy(caller))
                .requireUnmasked();
        return List.of(summary.ref());
    }

    @Override
    protected StoredDefinition<ReportDefinition> toStored(ReportDefinition checked) {
        return StoredReportDefinition.of(checked);
    }

    @Override
    protected Described describe(Caller caller, Derived report) {
        return new Described(
                report.name(),
                shownDefinition(caller, report),
                report.tablesSeenBy(caller),
                sqlViews.describedName(report));
    }

    @Override
    protected void checkAgain(Derived report) {
        resolve(report);
    }

    @Override
    protected List<Comparison> comparisons(Derived report) {
        ResolvedReport resolved = resolve(report);
        return Stream.concat(
                        resolved.filters().stream().map(Comparison::of),
                        resolved.order().stream().map(sort -> Comparison.ranking(sort.field())))
                .toList();
    }

    @Override
    protected void putSqlViews(Derived report) {
        ReportDefinition definition = definitionOf(report);
        ResolvedSummary summary = summaries.resolve(summaryOf(definition));
        sqlViews.put(report, summary.groupsOfVersionIds(), reader -> {
            ResolvedReport seen = ResolvedReport.of(report.name(), definition, summary.seenBy(reader));
            return seen.picksByMaskedValue()
                    ? new ViewedFigures.Withheld(seen.sqlViewFields(summary.seenBy(reader)))
                    : summaries.figures(reader, summary.name(), seen::forSqlView);
        });
    }

    @Override
    protected boolean showsMasks(Derived report) {
        return summaries.resolve(summaryOf(definitionOf(report))).hasMasks();
    }

    @Override
    protected void dropRelations(Derived report) {
        sqlViews.drop(report);
    }

    private ResolvedReport resolve(Derived report) {
        ReportDefinition definition = definitionOf(report);
        return ResolvedReport.of(report.name(), definition, summaries.resolve(summaryOf(definition)));
    }

    private Derived summaryOf(ReportDefinition definition) {
        String name = definition.summary();
        if (name == null) {
            throw invalid("summary", "Name the summary whose totals the report shows.");
        }
        return catalog.find(WarehouseKind.SUMMARY, name)
                .orElseThrow(() -> invalid(
                        "summary", "There is no summary %s. Create it first.".formatted(MessageText.quote(name))));
    }
}
