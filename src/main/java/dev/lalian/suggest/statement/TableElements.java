package dev.lalian.suggest.statement;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.common.ddl.SqlToken;
import dev.lalian.common.ddl.TokenCursor;
import dev.lalian.suggest.statement.DeclaredColumn.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a table's columns and keys, from its CREATE TABLE and the statements that follow it. */
final class TableElements {
    private static final String[] CONSTRAINTS = {"primary", "unique", "foreign", "check", "exclude", "not", "default"};

    private final Map<String, DeclaredColumn> columns = new LinkedHashMap<>();
    private final List<List<String>> primaryKeys = new ArrayList<>();
    private final List<List<String>> uniqueKeys = new ArrayList<>();

    /** One item of a column list, or what follows ADD. */
    void add(TokenCursor element) {
        if (!element.peek().isName() && !element.peek().isText()) {
            throw CreateTable.malformed(element.peek());
        }
        boolean isNamed = element.accept("constraint");
        if (isNamed && !element.peek().is(CONSTRAINTS)) {
            element.next();
        }
        if (isNamed ? !element.peek().is(CONSTRAINTS) : isColumnNamedUnique(element)) {
            throw CreateTable.malformed(element.peek());
        }
        if (element.accept("primary", "key")) {
            addPrimaryKey(element);
        } else if (element.accept("unique")) {
            addUniqueKey(element);
        } else if (element.peek().is("like", "select")) {
            throw CreateTable.borrowsColumns();
        } else if (!isNamed && !isOtherConstraint(element)) {
            addColumn(DeclaredColumn.read(element));
        }
    }

    void addPrimaryKey(TokenCursor key) {
        primaryKeys.add(keyParts(key));
    }

    void dropPrimaryKey() {
        primaryKeys.clear();
    }

    /** One with a condition leaves rows out. */
    void addUniqueKey(TokenCursor key) {
        List<String> parts = keyParts(key);
        while (!key.isAtEnd() && !key.peek().is("where")) {
            key.skip();
        }
        if (key.isAtEnd()) {
            uniqueKeys.add(parts);
        }
    }

    void replace(DeclaredColumn column) {
        columns.replace(folded(column.name()), column);
    }

    void comment(String column, @Nullable String comment) {
        columns.computeIfPresent(folded(column), (name, declared) -> declared.withComment(comment));
    }

    List<DeclaredColumn> columns() {
        return List.copyOf(columns.values());
    }

    /** The primary key, then the unique keys that are never null. None has a part that is no column. */
    List<List<String>> keys() {
        return Stream.concat(
                        resolved(primaryKeys),
                        resolved(uniqueKeys).filter(key -> key.stream().allMatch(column -> column.has(Trait.NOT_NULL))))
                .map(key -> key.stream().map(DeclaredColumn::name).toList())
                .toList();
    }

    private Stream<List<DeclaredColumn>> resolved(List<List<String>> keys) {
        return keys.stream()
                .filter(parts -> !parts.isEmpty() && columns.keySet().containsAll(parts))
                .map(parts -> parts.stream().map(columns::get).toList());
    }

    private void addColumn(DeclaredColumn column) {
        if (column.name().isBlank() || column.type().isEmpty()) {
            throw INVALID_REQUEST.refusal(
                    "Column %d of the statement needs a name and a type. Add them.", columns.size() + 1);
        }
        if (columns.put(folded(column.name()), column) != null) {
            throw INVALID_REQUEST.refusal("The statement has two columns named %s. Rename one.", column.name());
        }
        if (column.has(Trait.PRIMARY_KEY) || column.has(Trait.UNIQUE)) {
            (column.has(Trait.PRIMARY_KEY) ? primaryKeys : uniqueKeys).add(List.of(folded(column.name())));
        }
    }

    /** A part may have a length, as {@code name(10)} has. An expression is no column. */
    private static List<String> keyParts(TokenCursor key) {
        while (!key.isAtEnd() && !key.peek().is("(")) {
            key.next();
        }
        return key.bracket().stream()
                .map(part -> part.peek().isName() && !(part.peek(1).is("(") && !isNumber(part.peek(2)))
                        ? folded(part.name())
                        : "")
                .toList();
    }

    /** Outside MySQL, key and index may name a column. The bracket of an index has names, where that of a type has sizes or texts. */
    private static boolean isOtherConstraint(TokenCursor element) {
        SqlToken first = element.peek();
        if (first.is("key", "index", "fulltext", "spatial", "vector")) {
            int bracket = element.peek(1).is("(") ? 1 : 2;
            return element.peek(1).is("key", "index", "using")
                    || element.peek(2).is("using")
                    || (element.peek(bracket).is("(")
                            && !isNumber(element.peek(bracket + 1))
                            && element.peek(bracket + 1).kind() != SqlToken.Kind.TEXT);
        }
        return (first.is("foreign", "global", "local", "clustered")
                        && element.peek(1).is("key", "index"))
                || (first.is("check", "exclude") && element.peek(1).is("(", "using"))
                || (first.is("period") && element.peek(1).is("for"));
    }

    /** No database allows that without quotes, and as a key it would be lost without a word. */
    private static boolean isColumnNamedUnique(TokenCursor element) {
        return element.peek().is("unique")
                && (element.peek(2).isEnd()
                        || element.peek(2).is("comment")
                        || (element.peek(2).is("(") && isNumber(element.peek(3))));
    }

    private static boolean isNumber(SqlToken token) {
        return token.kind() == SqlToken.Kind.WORD && token.text().matches("\\d+");
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
