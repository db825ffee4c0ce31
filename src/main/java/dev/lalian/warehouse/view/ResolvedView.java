package dev.lalian.warehouse.view;

import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.plan.Filter;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A checked definition, with its names resolved against the tables as they are. */
record ResolvedView(Source from, List<JoinStep> steps, ViewFilter filter, List<Output> outputs) {
    record Output(Field field, ColumnOrigin origin) {}

    /** The view's fields for the key of its first table. */
    List<Field> key() {
        return from.key().stream()
                .map(key -> outputs.stream()
                        .filter(output -> output.origin().equals(new ColumnOrigin(0, key)))
                        .findFirst()
                        .orElseThrow()
                        .field())
                .toList();
    }

    ResolvedView knownAt(Function<Table, PastState> past) {
        return new ResolvedView(
                from.knownAt(past),
                steps.stream().map(step -> step.knownAt(past)).toList(),
                filter,
                outputs);
    }

    ResolvedView until(LocalDate day) {
        return new ResolvedView(
                from.until(day), steps.stream().map(step -> step.until(day)).toList(), filter, outputs);
    }

    ResolvedView unmasked() {
        return new ResolvedView(
                from.unmasked(),
                steps.stream().map(JoinStep::unmasked).toList(),
                filter.unmasked(),
                outputs.stream()
                        .map(output -> new Output(
                                output.field().unmasked(), output.origin().unmasked()))
                        .toList());
    }

    /** The joins of tables and views, without those of the calendar. */
    List<ResolvedJoin> joins() {
        return steps.stream()
                .filter(ResolvedJoin.class::isInstance)
                .map(ResolvedJoin.class::cast)
                .toList();
    }

    /** What stands behind a source that is a view. */
    static Optional<ResolvedView> behind(Source source) {
        return source instanceof ViewSource inner ? Optional.of(inner.view()) : Optional.empty();
    }

    private Stream<ResolvedView> viewsRead() {
        return sources().stream().flatMap(source -> behind(source).stream());
    }

    /** Whether it is, at any depth, without what a blind join would have found. That has a say in where the unmasked versions start and end. */
    boolean hasBlindJoin() {
        return steps.stream().anyMatch(JoinStep::blind) || viewsRead().anyMatch(ResolvedView::hasBlindJoin);
    }

    /** Whether it has no rows for a reader who sees masks. */
    boolean isWithheld() {
        return filter.withholds()
                || behind(from).filter(ResolvedView::isWithheld).isPresent();
    }

    boolean readsView(String name) {
        return sources().stream()
                        .anyMatch(source -> source.isView() && source.name().equals(name))
                || viewsRead().anyMatch(inner -> inner.readsView(name));
    }

    /** The layers of views, with its own. */
    int depth() {
        return 1 + viewsRead().mapToInt(ResolvedView::depth).max().orElse(0);
    }

    /** Its joins, with those of each view beneath as often as that is read. */
    int joinCount() {
        return steps.size()
                + Stream.concat(Stream.of(from), joins().stream().map(ResolvedJoin::source))
                        .flatMap(source -> behind(source).stream())
                        .mapToInt(ResolvedView::joinCount)
                        .sum();
    }

    /** Those of its joins, then its own. */
    Stream<Filter> allFilters() {
        return Stream.concat(
                steps.stream().flatMap(step -> step.filters().stream()),
                filter.conditions().stream().map(ViewFilter.Condition::filter));
    }

    Optional<ColumnOrigin> originOf(Field field) {
        return outputs.stream()
                .filter(output -> output.field().equals(field))
                .map(Output::origin)
                .findFirst();
    }

    /** Empty for a column of the first table. */
    Optional<JoinStep> stepOf(ColumnOrigin origin) {
        return origin.joinNumber() == 0 ? Optional.empty() : Optional.of(steps.get(origin.joinNumber() - 1));
    }

    List<Field> fields() {
        return outputs.stream().map(Output::field).toList();
    }

    List<Field> outsideKey() {
        List<Field> key = key();
        return fields().stream().filter(field -> !key.contains(field)).toList();
    }

    /** The fields whose origins have no history in their tables. */
    List<Field> untracked() {
        return outputs.stream()
                .filter(output -> isUntracked(output.origin()))
                .map(Output::field)
                .toList();
    }

    private boolean isUntracked(ColumnOrigin origin) {
        if (stepOf(origin).orElse(null) instanceof CalendarJoin calendar) {
            return isUntracked(calendar.time());
        }
        return tableOf(origin).orElseThrow() instanceof VersionSource versions
                && versions.untracked().contains(origin.field());
    }

    /** Empty for a column of the calendar. */
    Optional<Source> tableOf(ColumnOrigin origin) {
        if (origin.joinNumber() == 0) {
            return Optional.of(from);
        }
        return steps.get(origin.joinNumber() - 1) instanceof ResolvedJoin join
                ? Optional.of(join.source())
                : Optional.empty();
    }

    /** Each field has the comment of its origin. */
    Map<String, String> comments() {
        Map<String, Map<String, String>> byTable = sources().stream().collect(toMap(Source::name, Source::comments));
        Map<String, String> comments = new LinkedHashMap<>();
        for (Output output : outputs) {
            tableOf(output.origin())
                    .map(table -> byTable.getOrDefault(table.name(), Map.of())
                            .get(output.origin().field().name()))
                    .ifPresent(comment -> comments.put(output.field().name(), comment));
        }
        return comments;
    }

    List<ResolvedJoin> joinsThroughTime() {
        return joins().stream().filter(ResolvedJoin::goesThroughTime).toList();
    }

    /** One for each table or view that it names, however often it is joined. */
    List<Source> sources() {
        Map<String, Source> byName = new LinkedHashMap<>();
        byName.put(from.name(), from);
        joins().forEach(join -> byName.putIfAbsent(join.source().name(), join.source()));
        return List.copyOf(byName.values());
    }

    /** Every table beneath it, each once, and its first table first. */
    List<Table> tables() {
        Map<Long, Table> byId = new LinkedHashMap<>();
        sources().forEach(source -> source.tables().forEach(table -> byId.putIfAbsent(table.id(), table)));
        return List.copyOf(byId.values());
    }

    /** The fields of one of its tables that the view shows, filters by or joins on. The first table has the number 0. */
    Stream<Field> read(int joinNumber) {
        return Stream.of(
                        outputs.stream().map(Output::origin), steps.stream().flatMap(JoinStep::inputs), filter.inputs())
                .flatMap(origins -> origins)
                .filter(origin -> origin.joinNumber() == joinNumber)
                .map(ColumnOrigin::field);
    }

    /** Those fields, with the table's key and its dates. */
    List<Field> used(ResolvedJoin join) {
        return Stream.concat(
                        Stream.concat(join.source().key().stream(), read(join.number())),
                        Stream.of(Field.START_DATE, Field.END_DATE))
                .distinct()
                .toList();
    }

    String selectList() {
        return Sql.list(
                outputs,
                output -> output.origin().sql() + " AS " + output.field().sqlName());
    }

    /** The condition that a row of the first table has the key of a row of the view. */
    String sameKey(String ofTable, String ofView) {
        List<Field> key = key();
        List<String> conditions = new ArrayList<>();
        for (int index = 0; index < key.size(); index++) {
            conditions.add(
                    from.key().get(index).in(ofTable) + " = " + key.get(index).in(ofView));
        }
        return String.join(" AND ", conditions);
    }
}
