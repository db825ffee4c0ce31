package dev.lalian.warehouse.report;

import static dev.lalian.table.DefinitionRules.invalid;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.plan.NamedFields;
import dev.lalian.query.source.Listing;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.SummaryRules;
import dev.lalian.warehouse.summary.SummarySql;
import dev.lalian.warehouse.summary.TotalsWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked report.
 *
 * @param filters on the summary's totals
 */
public record ResolvedReport(
        String name,
        List<TotalsWindow> windows,
        List<Filter> filters,
        List<Sort> order,
        @Nullable Long limit) {
    private static final Field RANK = new Field("_rank", ColumnType.INTEGER, "_rank");
    private static final Field AS_OF = new Field("_as_of", ColumnType.DATE, "_as_of");

    record Sort(Field field, boolean descending) {
        String sql() {
            return field.in("v") + (descending ? " DESC" : "") + " NULLS LAST";
        }
    }

    public static ResolvedReport of(String name, ReportDefinition definition, ResolvedSummary summary) {
        List<TotalsWindow> windows = TotalsWindow.read(definition.windows(), reason -> invalid("windows", reason));
        NamedFields columns = new NamedFields(summary.name(), summary.totals(windows));
        List<String> orderBy = requireNonNullElse(definition.orderBy(), List.of());
        List<Sort> order = new ArrayList<>();
        for (int index = 0; index < orderBy.size(); index++) {
            String written = String.valueOf(orderBy.get(index));
            boolean descending = written.startsWith("-");
            String field = "orderBy[" + index + "]";
            Field column = columns.inDefinition(field, written.substring(descending ? 1 : 0));
            if (order.stream().anyMatch(sort -> sort.field().equals(column))) {
                throw invalid(field, "%s is named twice. Name it once.".formatted(column.name()));
            }
            order.add(new Sort(column, descending));
        }
        if (definition.limit() != null && definition.limit() < 1) {
            throw invalid("limit", "Give 1 or more, or leave it out for all rows.");
        }
        return new ResolvedReport(
                name, windows, SummaryRules.filters(columns, "filter", definition.filter()), order, definition.limit());
    }

    /** Refuses a report that picks or orders its rows by what its reader may not see. */
    void requireUnmasked() {
        pickingFields().forEach(Field::requireUnmasked);
    }

    boolean picksByMaskedValue() {
        return pickingFields().anyMatch(Field::isMasked);
    }

    private Stream<Field> pickingFields() {
        return Stream.concat(filters.stream().map(Filter::field), order.stream().map(Sort::field));
    }

    List<Field> sqlViewFields(ResolvedSummary summary) {
        return Field.concat(summary.totals(windows), RANK, AS_OF);
    }

    /** Its rows in order, up to the day that a call without {@code asOf} would take. */
    Listing forSqlView(SummarySql answers) {
        Sql asOf = Sql.of("(SELECT day FROM as_of)");
        Listing totals = answers.totalsUpTo(asOf, windows);
        Sql rows = Sql.of("""
                        WITH as_of AS MATERIALIZED (SELECT {lastDay} AS day)
                        SELECT v.*, {asOf} AS _as_of FROM ({ranked}) v ORDER BY _rank""")
                .with("lastDay", answers.lastDaySql())
                .with("asOf", asOf)
                .with("ranked", listing(totals, totals.revision()).rows());
        return new Listing(
                name,
                sqlViewFields(answers.summary()),
                List.of(RANK),
                rows,
                totals.revision(),
                totals.relations(),
                totals.tables());
    }

    /** Ties keep the order that the totals have. */
    Listing listing(Listing totals, Sql revision) {
        requireUnmasked();
        Stream<String> sortKey = Stream.concat(
                order.stream().map(Sort::sql), totals.order().stream().map(field -> field.in("v")));
        Sql ranked = Sql.of(
                        "SELECT {fields}, row_number() OVER (ORDER BY {order}) AS _rank FROM ({totals}) v WHERE {filters}")
                .with("fields", Sql.list(totals.shown(), Field::sqlName))
                .with("order", sortKey.collect(joining(", ")))
                .with("totals", totals.rows())
                .with("filters", Filter.sql(filters, "v"));
        Sql rows = limit == null
                ? ranked
                : Sql.of("SELECT * FROM ({ranked}) v WHERE _rank <= :limit::bigint")
                        .with("ranked", ranked)
                        .bind("limit", limit);
        return new Listing(name, totals.shown(), List.of(RANK), rows, revision, totals.relations(), totals.tables());
    }
}
