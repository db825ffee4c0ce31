package dev.lalian.warehouse.view;

import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.PastState;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.VersionSource;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A checked definition, with its names resolved against the tables as they are. */
record ResolvedView(Source from, List<ResolvedJoin> joins, List<Output> outputs) {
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
                joins.stream().map(join -> join.knownAt(past)).toList(),
                outputs);
    }

    ResolvedView until(LocalDate day) {
        return new ResolvedView(
                from.until(day), joins.stream().map(join -> join.until(day)).toList(), outputs);
    }

    /** Its tables keep their masks, which have no say in how they are joined. */
    ResolvedView unmasked() {
        return new ResolvedView(
                from,
                joins.stream().map(ResolvedJoin::unmasked).toList(),
                outputs.stream()
                        .map(output -> new Output(output.field().unmasked(), output.origin()))
                        .toList());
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
        return tableOf(origin) instanceof VersionSource versions
                && versions.untracked().contains(origin.field());
    }

    private Source tableOf(ColumnOrigin origin) {
        return origin.joinNumber() == 0
                ? from
                : joins.get(origin.joinNumber() - 1).source();
    }

    /** Each field has the comment of its origin. */
    Map<String, String> comments() {
        Map<String, Map<String, String>> byTable = sources().stream().collect(toMap(Source::name, Source::comments));
        Map<String, String> comments = new LinkedHashMap<>();
        for (Output output : outputs) {
            String comment = byTable.getOrDefault(tableOf(output.origin()).name(), Map.of())
                    .get(output.origin().field().name());
            if (comment != null) {
                comments.put(output.field().name(), comment);
            }
        }
        return comments;
    }

    List<ResolvedJoin> joinsThroughTime() {
        return joins.stream().filter(ResolvedJoin::goesThroughTime).toList();
    }

    /** One for each table, however often it is joined. */
    List<Source> sources() {
        Map<String, Source> byName = new LinkedHashMap<>();
        byName.put(from.name(), from);
        joins.forEach(join -> byName.putIfAbsent(join.source().name(), join.source()));
        return List.copyOf(byName.values());
    }

    List<Table> tables() {
        return sources().stream().flatMap(source -> source.tables().stream()).toList();
    }

    /** The fields of a joined table that the view shows or that later joins start from. */
    Stream<Field> read(ResolvedJoin join) {
        Stream<ColumnOrigin> joinedOn =
                joins.stream().flatMap(later -> Stream.concat(later.on().stream(), Stream.ofNullable(later.at())));
        return Stream.concat(outputs.stream().map(Output::origin), joinedOn)
                .filter(origin -> origin.joinNumber() == join.number())
                .map(ColumnOrigin::field);
    }

    /** Those fields, with the table's key and its dates. */
    List<Field> used(ResolvedJoin join) {
        return Stream.concat(
                        Stream.concat(join.source().key().stream(), read(join)),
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
