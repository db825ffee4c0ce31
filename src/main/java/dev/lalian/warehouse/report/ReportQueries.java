package dev.lalian.warehouse.report;

import static java.util.Objects.requireNonNull;

import dev.lalian.access.Caller;
import dev.lalian.commit.KnownAt;
import dev.lalian.db.Sql;
import dev.lalian.query.source.Listing;
import dev.lalian.query.source.StaleSource;
import dev.lalian.warehouse.Derived;
import dev.lalian.warehouse.summary.SummaryQueries;
import dev.lalian.warehouse.summary.SummarySql;
import java.time.LocalDate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Runs reports. Call it outside any transaction: if a definition changes meanwhile, it starts again. */
@Service
public class ReportQueries {
    private final Reports reports;
    private final SummaryQueries summaries;

    ReportQueries(Reports reports, SummaryQueries summaries) {
        this.reports = reports;
        this.summaries = summaries;
    }

    /** Without {@code asOf}, the windows end on {@link SummaryQueries#lastDay}. */
    public <T> T rows(
            Caller caller,
            String name,
            @Nullable LocalDate asOf,
            @Nullable KnownAt point,
            @Nullable LocalDate factsAsOf,
            Function<Listing, T> reading) {
        return StaleSource.retrying(() -> {
            Derived saved = reports.readable(caller, name);
            if (point != null) {
                point.requireInstant(name);
            }
            ReportDefinition definition = reports.definitionOf(saved);
            SummarySql answers = summaries
                    .knownAt(point)
                    .factsAsOf(factsAsOf)
                    .upToDate(caller.withoutLimitToTables(), requireNonNull(definition.summary()));
            ResolvedReport report = ResolvedReport.of(name, definition, answers.summary());
            Sql revision = answers.revisionFrom(saved.revisionBase() + saved.version());
            return reading.apply(report.listing(answers.totals(asOf, report.windows()), revision));
        });
    }
}
