package dev.lalian.history.storage;

import static java.util.stream.Collectors.joining;

import dev.lalian.common.ColumnType;
import dev.lalian.db.Sql;
import dev.lalian.history.StorageLayout;
import dev.lalian.table.Column;
import dev.lalian.table.TableSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The indexes that a definition asks for, on each relation that readers search. */
public record ColumnIndexes(TableSql sql) {
    /** An index entry has room for about 2,700 bytes, and a character takes up to four. */
    private static final int INDEXED_CHARACTERS = 200;

    private static final int INDEXED_COLUMNS = 3;

    /** What an index has of a value. Two values that are in order leave these in that order, or equal. */
    public static Sql entryFor(Sql value, ColumnType type) {
        return type.isText()
                ? Sql.of("left({value}, {characters})")
                        .with("value", value)
                        .with("characters", Integer.toString(INDEXED_CHARACTERS))
                : value;
    }

    /** Holds for two rows that are equal in the columns of a {@code unique} check, in a way that its index can serve. */
    public static Sql sameValues(List<Column> unique, String indexed, String other) {
        Function<Function<String, Sql>, Sql> equal =
                value -> Sql.join(" = ", List.of(value.apply(indexed), value.apply(other)));
        Stream<Sql> entries = inIndex(unique).stream()
                .filter(column -> column.type().isText())
                .map(column -> equal.apply(
                        alias -> entryFor(Sql.verbatim(alias + "." + StorageLayout.value(column)), column.type())));
        Stream<Sql> values = unique.stream()
                .map(column -> equal.apply(alias -> Sql.verbatim(alias + "." + StorageLayout.value(column))));
        return Sql.all(Stream.concat(entries, values).toList());
    }

    /** Makes those that are missing. */
    public void provide(String... roles) {
        RelationMaker maker = new RelationMaker(sql);
        for (String role : roles) {
            wanted(sql.schema(), role).forEach((suffix, entries) -> maker.provideIndex(role, suffix, entries));
        }
    }

    /** Drops those that only an earlier schema asked for. */
    public void dropUnwanted(TableSchema before) {
        unwanted(before, sql.schema())
                .forEach(index ->
                        sql.update(Sql.of("DROP INDEX IF EXISTS {index}").with("index", sql.relation(index))));
    }

    /** The names, within the table's storage, of those that only the earlier schema asks for. */
    public static List<String> unwanted(TableSchema before, TableSchema after) {
        return Stream.of("current", "closed", "journal")
                .flatMap(role -> wanted(before, role).keySet().stream()
                        .filter(suffix -> !wanted(after, role).containsKey(suffix))
                        .map(suffix -> role + "_" + suffix))
                .toList();
    }

    /** The entries of each, by the end of its name. */
    private static Map<String, String> wanted(TableSchema schema, String role) {
        Stream<List<Column>> unique =
                role.equals("current") ? schema.uniqueColumns().stream().map(ColumnIndexes::inIndex) : Stream.empty();
        Map<String, String> indexes = new LinkedHashMap<>();
        Stream.concat(schema.indexedColumns().stream().map(List::of), unique)
                .forEach(columns -> indexes.put(
                        columns.stream().map(StorageLayout::value).collect(joining("_")),
                        Sql.list(
                                columns,
                                column -> entryFor(Sql.verbatim(StorageLayout.value(column)), column.type())
                                        .text())));
        return indexes;
    }

    private static List<Column> inIndex(List<Column> unique) {
        return unique.subList(0, Math.min(unique.size(), INDEXED_COLUMNS));
    }
}
