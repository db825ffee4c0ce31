package dev.lalian.common.ddl;

import dev.lalian.common.ddl.TableStatement.Kind;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements about tables in a script or a dump, as it streams by. Rows, routines and all else are passed over. A table's
 * statement needs no semicolon before the next, since SHOW CREATE TABLE prints none.
 */
public final class TableStatements {
    private static final String[] BEFORE_TABLE = {
        "or",
        "replace",
        "external",
        "managed",
        "transactional",
        "unlogged",
        "foreign",
        "temporary",
        "temp",
        "global",
        "local"
    };

    /** What the client mysql writes into a file between the heading of SHOW CREATE TABLE and the statement. */
    private static final Pattern HEADING = Pattern.compile("Create Table\\R[^\\t\\n(]+\\tCREATE");

    private final SqlScanner scanner;
    private final SourceDatabase database;
    private SqlToken current;
    private List<String> usedDatabase = List.of();

    public TableStatements(Reader script, SourceDatabase database) throws IOException {
        this.scanner = new SqlScanner(script, database);
        this.database = database;
        this.current = scanner.next();
    }

    /** The parts of one name, such as {@code mall."Shops"}. */
    public static List<String> partsOf(String name, SourceDatabase database) throws IOException {
        return new TableStatements(new StringReader(name), database)
                .readStatement()
                .qualifiedName();
    }

    /** Null at the end. */
    public @Nullable TableStatement next() throws IOException {
        while (!current.isEnd()) {
            if (current.is("create", "alter", "comment")) {
                long line = current.line();
                scanner.recordFrom(current);
                TokenCursor tokens = readStatement();
                TableStatement statement = recognised(tokens, line, scanner.stopRecording());
                if (statement != null) {
                    return statement;
                }
            } else {
                skipOther();
            }
        }
        return null;
    }

    /** The quote or comment in which the script has ended, if it has. */
    public Optional<SqlToken> unclosed() {
        return Optional.of(current).filter(last -> last.kind() == SqlToken.Kind.UNCLOSED);
    }

    private TokenCursor readStatement() throws IOException {
        List<SqlToken> tokens = new ArrayList<>();
        int depth = 0;
        do {
            depth += current.is("(") ? 1 : current.is(")") ? -1 : 0;
            // Beeline draws a frame around what it prints. No other | says anything about a column.
            if (tokens.isEmpty() || (!current.is("|") && current.end() <= TableStatement.MOST_CHARACTERS)) {
                tokens.add(current);
            }
            current = scanner.next();
        } while (!current.isEnd() && !current.is(";") && !(depth <= 0 && current.is("create")));
        return new TokenCursor(tokens, current, database);
    }

    private @Nullable TableStatement recognised(TokenCursor tokens, long line, String recorded) {
        Kind kind = kindOf(tokens);
        if (kind == null || HEADING.matcher(recorded).matches()) {
            return null;
        }
        List<String> name = kind == Kind.COMMENT_ON_COLUMN ? tableOfColumn(tokens) : tokens.qualifiedName();
        if (tokens.accept("attach", "partition")) {
            kind = Kind.PARTITION;
            name = tokens.qualifiedName();
        } else if (kind == Kind.CREATE_TABLE && tokens.accept("partition", "of")) {
            kind = Kind.PARTITION;
        }
        if (name.size() == 1 && database == SourceDatabase.HIVE) {
            // Hive quotes a database and a table as one name.
            name = List.of(name.get(0).split("\\.", 2));
        }
        if (name.size() == 1) {
            name = Stream.concat(usedDatabase.stream(), name.stream()).toList();
        }
        boolean hasNext = !current.isEnd() && recorded.length() <= TableStatement.MOST_CHARACTERS;
        String text = hasNext
                ? recorded.substring(0, recorded.length() - current.text().length())
                : recorded;
        return name.isEmpty() ? null : new TableStatement(kind, name, line, text, tokens);
    }

    /** Moves on to the table's name. */
    private static @Nullable Kind kindOf(TokenCursor tokens) {
        if (tokens.accept("comment", "on", "column")) {
            return Kind.COMMENT_ON_COLUMN;
        }
        if (tokens.accept("comment", "on", "table") || tokens.accept("comment", "on", "foreign", "table")) {
            return Kind.COMMENT_ON_TABLE;
        }
        if (tokens.accept("alter", "table")) {
            tokens.accept("if", "exists");
            tokens.accept("only");
            return Kind.ALTER_TABLE;
        }
        if (tokens.accept("create", "unique", "index")) {
            while (!tokens.isAtEnd() && !tokens.accept("on")) {
                tokens.next();
            }
            tokens.accept("only");
            return Kind.CREATE_UNIQUE_INDEX;
        }
        if (!tokens.accept("create")) {
            return null;
        }
        while (tokens.peek().is(BEFORE_TABLE)) {
            tokens.next();
        }
        if (!tokens.accept("table")) {
            return null;
        }
        tokens.accept("if", "not", "exists");
        return Kind.CREATE_TABLE;
    }

    private static List<String> tableOfColumn(TokenCursor tokens) {
        List<String> parts = new ArrayList<>();
        while (tokens.peek(1).is(".")) {
            parts.add(tokens.name());
            tokens.next();
        }
        return parts;
    }

    /** Passes a statement, a command of the database's client or, up to a CREATE, what that client has printed. */
    private void skipOther() throws IOException {
        if (current.is("\\")) {
            scanner.restOfLine();
        } else if (current.is("delimiter")) {
            // Only the bodies of routines and triggers need another one.
            if (!scanner.restOfLine().strip().equals(";")) {
                scanner.skipLinesThrough("(?i)\\s*delimiter\\s+;\\s*");
            }
        } else if (current.is("use")) {
            current = scanner.next();
            usedDatabase = List.of(current.text());
            return;
        } else if (skipStatement()) {
            return;
        }
        current = scanner.next();
    }

    /** Whether it has stopped before the semicolon. */
    private boolean skipStatement() throws IOException {
        boolean copies = current.is("copy");
        SqlToken last = current;
        while (!current.is(";")) {
            if (current.isEnd() || (current.is("create") && !last.is("show", "grant", "revoke", ","))) {
                return true;
            }
            last = current;
            current = scanner.next();
        }
        if (copies && last.is("stdin")) {
            scanner.skipLinesThrough("\\\\\\.\\s*");
        }
        return false;
    }
}
