package dev.lalian.suggest.statement;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ddl.TableStatement.MOST_CHARACTERS;

import dev.lalian.common.Refusal;
import dev.lalian.common.ddl.SourceDatabase;
import dev.lalian.common.ddl.SqlToken;
import dev.lalian.common.ddl.TableStatement;
import dev.lalian.common.ddl.TableStatement.Kind;
import dev.lalian.common.ddl.TableStatements;
import dev.lalian.common.ddl.TokenCursor;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table as its CREATE TABLE and the statements after it declare it.
 *
 * @param name without its database
 * @param keys those that are never null, the primary one first
 * @param partitions the names of Hive's partition columns
 * @param clauses the text of each ALTER TABLE … SET, the latest first, and then that after the columns
 */
public record CreateTable(
        String name,
        List<DeclaredColumn> columns,
        List<List<String>> keys,
        @Nullable String comment,
        List<String> partitions,
        String clauses) {
    private static final Pattern START = Pattern.compile(
            "(?is)(?:[\\s;]++|(?:--|#)[^\\n]*+|/\\*.*?\\*/|(?:drop|use|set)\\s[^;]*+;)*+create\\s++(?:\\w++\\s++){0,3}table[\\s`]");

    public static boolean begins(String text) {
        return START.matcher(text).lookingAt();
    }

    public static CreateTable parse(String sql, SourceDatabase database) {
        List<TableStatement> statements = statementsIn(sql, database);
        List<TableStatement> creations = statements.stream()
                .filter(each -> each.kind() == Kind.CREATE_TABLE)
                .toList();
        if (creations.isEmpty()) {
            throw INVALID_REQUEST.refusal("The SQL has no CREATE TABLE statement. Send one.");
        }
        if (creations.size() > 1) {
            throw INVALID_REQUEST.refusal("The SQL creates more than one table. Send one statement at a time.");
        }
        TableStatement creation = creations.get(0);
        TableElements elements = new TableElements();
        TokenCursor rest = creation.rest();
        if (rest.peek().is("(") && !rest.peek(1).is(")")) {
            List<TokenCursor> list = rest.bracket();
            if (rest.peek(-1).isEnd()) {
                throw malformed(rest.peek());
            }
            // A comma after the last column is forgiven.
            list.subList(0, list.size() - (list.get(list.size() - 1).isAtEnd() ? 1 : 0))
                    .forEach(elements::add);
        }
        Deque<String> clauses =
                new ArrayDeque<>(List.of(creation.text().substring(rest.peek(-1).end())));
        List<String> partitions = new ArrayList<>();
        String comment = readClauses(rest, partitions, elements);
        for (TableStatement later : statements) {
            if (nameOf(later).equals(nameOf(creation))) {
                comment = later.kind() == Kind.COMMENT_ON_TABLE ? textAfterIs(later.rest()) : comment;
                if (later.kind() == Kind.ALTER_TABLE && later.rest().peek().is("set")) {
                    clauses.addFirst(later.text());
                }
                follow(later, elements);
            }
        }
        if (elements.columns().isEmpty()) {
            throw lacksColumns();
        }
        return new CreateTable(
                nameOf(creation), elements.columns(), elements.keys(), comment, partitions, String.join("\n", clauses));
    }

    static Refusal malformed(SqlToken near) {
        return INVALID_REQUEST.refusal(
                "The SQL cannot be read near line %d, column %d. Correct it, or send what SHOW CREATE TABLE prints.",
                near.line(), near.column());
    }

    public static Refusal lacksColumns() {
        return INVALID_REQUEST.refusal(
                "The statement lists no columns. Send what SHOW CREATE TABLE prints for the table.");
    }

    static Refusal borrowsColumns() {
        return INVALID_REQUEST.refusal("The statement takes columns from another table. List them all in it.");
    }

    private static List<TableStatement> statementsIn(String sql, SourceDatabase database) {
        if (sql.length() > MOST_CHARACTERS) {
            throw LIMIT_EXCEEDED.refusal(
                    "The SQL is longer than %,d characters. Send one CREATE TABLE statement.", MOST_CHARACTERS);
        }
        try {
            TableStatements script = new TableStatements(new StringReader(sql), database);
            List<TableStatement> statements = new ArrayList<>();
            for (TableStatement next = script.next(); next != null; next = script.next()) {
                statements.add(next);
            }
            if (script.unclosed().isPresent()) {
                throw malformed(script.unclosed().orElseThrow());
            }
            return statements;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static String nameOf(TableStatement statement) {
        return statement.table().get(statement.table().size() - 1);
    }

    /** Gives the table's comment. One in brackets is a partition's, but older Hive keeps the table's among its properties. */
    private static @Nullable String readClauses(TokenCursor clauses, List<String> partitions, TableElements elements) {
        List<String> comments = new ArrayList<>();
        while (!clauses.isAtEnd()) {
            if (clauses.accept("partitioned", "by")) {
                clauses.bracket().forEach(column -> partitions.add(column.name()));
            } else if (clauses.accept("tblproperties")) {
                clauses.bracket().stream()
                        .filter(property -> property.peek().text().equals("comment"))
                        .forEach(property -> comments.add(property.peek(2).text()));
            } else if (clauses.accept("comment")) {
                comments.add(clauses.text());
            } else if (clauses.peek().is("primary", "unique", "aggregate")
                    && clauses.peek(1).is("key")
                    && clauses.peek(2).is("(")) {
                // Doris and StarRocks keep one row for each such key.
                elements.addPrimaryKey(clauses);
            } else if (clauses.accept("inherits")) {
                throw borrowsColumns();
            } else {
                clauses.skip();
            }
        }
        return comments.isEmpty() ? null : comments.get(0);
    }

    private static void follow(TableStatement statement, TableElements elements) {
        TokenCursor rest = statement.rest();
        switch (statement.kind()) {
            case ALTER_TABLE -> rest.items().forEach(new AlterActions(elements)::follow);
            case CREATE_UNIQUE_INDEX -> elements.addUniqueKey(rest);
            case COMMENT_ON_COLUMN -> elements.comment(rest.name(), textAfterIs(rest));
            case CREATE_TABLE, COMMENT_ON_TABLE, PARTITION -> {}
        }
    }

    private static @Nullable String textAfterIs(TokenCursor comment) {
        return comment.accept("is") && comment.peek().isText() ? comment.peek().text() : null;
    }
}
