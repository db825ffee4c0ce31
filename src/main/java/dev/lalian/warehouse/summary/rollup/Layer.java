package dev.lalian.warehouse.summary.rollup;

import static java.util.stream.Collectors.joining;

import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.warehouse.summary.Grain;
import dev.lalian.warehouse.summary.ResolvedSummary;
import dev.lalian.warehouse.summary.measure.DayColumn;
import dev.lalian.warehouse.summary.measure.DistinctCount;
import java.util.List;
import java.util.function.Supplier;

/** A query of {@code day}, a summary's groups and some fields. Layers with different fields are rolled up together. */
public record Layer(Sql rows, List<Field> fields) {
    public static Layer of(Sql rows, List<DayColumn> columns) {
        return new Layer(rows, columns.stream().map(DayColumn::field).toList());
    }

    /** The rows {@code d} of a relation that meet a condition. */
    public static Layer of(Sql relation, Sql condition, List<DayColumn> columns) {
        return of(rowsOf(relation, condition), columns);
    }

    /** What each sighting {@code d} that meets a condition adds to its day. */
    public static Layer ofSightings(ResolvedSummary summary, Sql sightings, Sql condition) {
        List<DistinctCount> counts = summary.formulas().distinctCounts();
        List<Sql> values = counts.stream()
                .map(distinct -> Sql.of(
                                "({owns} AND previous IS DISTINCT FROM day)::int AS {onDay}, ({owns} AND previous IS NULL)::int AS {firsts}")
                        .with("owns", distinct.owns())
                        .with("onDay", distinct.onDay().name())
                        .with("firsts", distinct.firsts().name()))
                .toList();
        return of(
                Sql.of("SELECT day{groups}, {values} FROM {sightings} d WHERE {condition}")
                        .with("groups", summary.groupsAfterCommas())
                        .with("values", Sql.join(", ", values))
                        .with("sightings", sightings)
                        .with("condition", condition),
                counts.stream().flatMap(distinct -> distinct.columns().stream()).toList());
    }

    /** One relation with the rows of all layers, each of which has nulls for the fields of the others. */
    public static Sql union(ResolvedSummary summary, List<Layer> layers) {
        List<Field> all = layers.stream()
                .flatMap(layer -> layer.fields.stream())
                .distinct()
                .toList();
        List<Sql> padded = layers.stream()
                .map(layer -> Sql.of("SELECT day{groups}{fields} FROM ({rows}) l")
                        .with("groups", summary.groupsAfterCommas())
                        .with(
                                "fields",
                                all.stream()
                                        .map(field -> ", " + layer.orNull(field))
                                        .collect(joining()))
                        .with("rows", layer.rows))
                .toList();
        return Sql.of("({layers})").with("layers", Sql.join(" UNION ALL ", padded));
    }

    /** The day, the groups and some columns, for each span of days and each group in a relation. */
    public static Sql combined(ResolvedSummary summary, Sql relation, List<DayColumn> columns, Grain grain) {
        List<Sql> values = columns.stream()
                .map(column -> Sql.of(", {value} AS {name}")
                        .with("value", column.combined(Sql.of("true")))
                        .with("name", column.name()))
                .toList();
        return Sql.of("SELECT {start} AS day{groups}{values} FROM {relation} d GROUP BY 1{groups}")
                .with("start", grain.start())
                .with("groups", summary.groupsAfterCommas())
                .with("values", Sql.join("", values))
                .with("relation", relation);
    }

    /** The daily rows that some tallies make together with those sightings that meet a condition. */
    public static Sql days(ResolvedSummary summary, Layer tallies, Supplier<Sql> sightings, Sql condition) {
        List<Layer> layers = summary.formulas().distinctCounts().isEmpty()
                ? List.of(tallies)
                : List.of(tallies, ofSightings(summary, sightings.get(), condition));
        return combined(summary, union(summary, layers), summary.formulas().columns(), Grain.DAY);
    }

    public static Sql rowsOf(Sql relation, Sql condition) {
        return Sql.of("SELECT * FROM {relation} d WHERE {condition}")
                .with("relation", relation)
                .with("condition", condition);
    }

    /** Makes a relation of a query. */
    public static Sql relationOf(Sql query) {
        return Sql.of("({query})").with("query", query);
    }

    private String orNull(Field field) {
        return fields.contains(field)
                ? field.sqlName()
                : "NULL::" + field.type().sql() + " AS " + field.sqlName();
    }
}
