package dev.lalian.suggest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.lalian.common.ColumnType;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.suggest.statement.CreateTable;
import dev.lalian.suggest.statement.DeclaredColumn;
import dev.lalian.table.Comments;
import dev.lalian.table.Definition;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts a table from a CREATE TABLE statement. */
final class StatementDraft {
    /** What Hive prints for each column that a SerDe has described. */
    private static final String PLACEHOLDER = "from deserializer";

    private StatementDraft() {}

    /** @param database named for a table that is read as it is, and so is never a zipper table */
    static Draft of(CreateTable table, @Nullable SourceDatabase database, List<String> notes) {
        List<String> names = names(table);
        List<List<String>> keys = table.keys();
        // A zipper table is often partitioned by its end. A key without either day allows no second version.
        Optional<Validity> validity = Validity.among(
                        Stream.concat(names.stream(), table.partitions().stream())
                                .toList(),
                        days -> keys.isEmpty()
                                || keys.stream().flatMap(List::stream).anyMatch(days::has))
                .filter(days -> database == null && !names.stream().allMatch(days::has));
        validity.ifPresent(days -> notes.add(days.note()));
        Set<String> invisible = table.columns().stream()
                .filter(column -> database != null && column.has(DeclaredColumn.Trait.INVISIBLE))
                .map(DeclaredColumn::name)
                .collect(toCollection(LinkedHashSet::new));
        invisible.forEach(name -> notes.add(name + " is invisible, so SELECT * lacks it, and it is left out."));
        Set<String> kept = names.stream()
                .filter(name -> !invisible.contains(name))
                .filter(name -> validity.filter(days -> days.has(name)).isEmpty())
                .collect(toCollection(LinkedHashSet::new));
        if (kept.isEmpty()) {
            throw CreateTable.lacksColumns();
        }
        if (!table.partitions().isEmpty()) {
            notes.add("The partition columns are left out, because Hive's files do not hold them.");
        }
        DeclaredTypes types = new DeclaredTypes(database, notes);
        List<DraftField> fields = table.columns().stream()
                .filter(column -> kept.contains(column.name()))
                .map(types::field)
                .toList();
        List<String> key = keys.stream()
                .map(parts -> parts.stream().filter(kept::contains).distinct().toList())
                .filter(parts -> !parts.isEmpty())
                .findFirst()
                .orElseGet(() -> {
                    notes.add(
                            "The statement has no primary key, and no unique key without nulls, so the key is a guess. Check it.");
                    List<String> plain = fields.stream()
                            .filter(field -> field.type() != ColumnType.JSON)
                            .map(DraftField::name)
                            .toList();
                    return List.of(Hints.likelyKey(plain.isEmpty() ? List.copyOf(kept) : plain));
                });
        return new Draft(fields, key, validity.orElse(null));
    }

    /** The fields of the table's files. A zipper table's days are left out if they come last, where an import looks for them by itself. */
    static List<String> fieldOrder(CreateTable table, Draft draft) {
        List<String> all = names(table);
        List<String> drafted = draft.fields().stream().map(DraftField::name).toList();
        return all.subList(0, drafted.size()).equals(drafted) ? drafted : all;
    }

    /** @param drafted has the statement's names as its columns' sources */
    static Definition withComments(Definition drafted, CreateTable table) {
        Map<String, @Nullable String> byField = new HashMap<>();
        table.columns().forEach(column -> byField.put(column.name(), column.comment()));
        return Comments.replaced(
                drafted,
                fitted(table.comment()),
                column -> fitted(byField.get(requireNonNullElse(column.source(), column.name()))));
    }

    private static @Nullable String fitted(@Nullable String comment) {
        return comment == null || comment.equals(PLACEHOLDER) ? null : Comments.fitted(comment);
    }

    private static List<String> names(CreateTable table) {
        return table.columns().stream().map(DeclaredColumn::name).toList();
    }
}
