package dev.lalian.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The comments of a table and its columns. They are for people, and have no say in how anything is read or stored. */
public final class Comments {

    /** In characters. It is the most that MySQL allows, for a table. */
    public static final int LONGEST = 2_048;

    /** PostgreSQL stores no NUL, and UTF-8 has no half of a surrogate pair. */
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private Comments() {}

    /** Of a definition whose columns have been checked. */
    static void check(Definition definition) {
        check("comment", definition.comment());
        List<ColumnDefinition> columns = requireNonNull(definition.columns());
        for (int index = 0; index < columns.size(); index++) {
            check("columns[" + index + "].comment", columns.get(index).comment());
        }
    }

    private static void check(String field, @Nullable String comment) {
        if (comment != null
                && (length(comment) > LONGEST || UNSTORABLE.matcher(comment).find())) {
            throw DefinitionRules.invalid(
                    field, "A comment has up to %d characters of Unicode, and no NUL.".formatted(LONGEST));
        }
    }

    /** As much of a text as a comment can hold. Null if that is blank. */
    public static @Nullable String fitted(String text) {
        String storable = UNSTORABLE.matcher(text).replaceAll("").strip();
        return storable.isEmpty()
                ? null
                : storable.substring(0, storable.offsetByCodePoints(0, Math.min(LONGEST, length(storable))));
    }

    /** By the names of the columns that have one. */
    public static Map<String, String> ofColumns(Definition definition) {
        return requireNonNull(definition.columns()).stream()
                .filter(column -> column.comment() != null)
                .collect(toMap(ColumnDefinition::name, column -> requireNonNull(column.comment())));
    }

    /** The definition with these comments in place of its own. */
    public static Definition replaced(
            Definition definition, @Nullable String ofTable, Function<ColumnDefinition, @Nullable String> ofColumn) {
        return new Definition(
                definition.kind(),
                definition.key(),
                requireNonNull(definition.columns()).stream()
                        .map(column -> column.withComment(ofColumn.apply(column)))
                        .toList(),
                definition.changedAt(),
                definition.deleteWhen(),
                definition.duplicates(),
                definition.period(),
                definition.eventTime(),
                definition.timeZone(),
                definition.maxDeletePercent(),
                definition.retentionDays(),
                definition.partitionBy(),
                definition.newFields(),
                definition.ignoreFields(),
                ofTable,
                definition.checks(),
                definition.maxNullPercent(),
                definition.due());
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
