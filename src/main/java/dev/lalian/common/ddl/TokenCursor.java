package dev.lalian.common.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads some tokens from left to right. After the last, it gives an end for ever. */
public final class TokenCursor {
    private final List<SqlToken> tokens;
    private final SqlToken end;
    private final SourceDatabase database;
    private int position;

    TokenCursor(List<SqlToken> tokens, SqlToken following, SourceDatabase database) {
        this.tokens = tokens;
        this.end = new SqlToken(SqlToken.Kind.END, "", following.line(), following.column(), following.end());
        this.database = database;
    }

    public SqlToken peek() {
        return peek(0);
    }

    /** A negative number looks back. */
    public SqlToken peek(int ahead) {
        return position + ahead >= 0 && position + ahead < tokens.size() ? tokens.get(position + ahead) : end;
    }

    public SqlToken next() {
        position++;
        return peek(-1);
    }

    public boolean isAtEnd() {
        return peek().isEnd();
    }

    /** Passes these words or signs if they all come next, in this order. */
    public boolean accept(String... phrase) {
        for (int index = 0; index < phrase.length; index++) {
            if (!peek(index).is(phrase[index])) {
                return false;
            }
        }
        position += phrase.length;
        return true;
    }

    /** As the database keeps it. */
    public String name() {
        SqlToken name = next();
        return database == SourceDatabase.POSTGRESQL && name.kind() == SqlToken.Kind.WORD
                ? name.text().toLowerCase(Locale.ROOT)
                : name.text();
    }

    /** The text that comes next, also after an equals sign, or after a charset as in {@code N'text'}. */
    public String text() {
        accept("=");
        if (!peek().isText() && peek(1).isText()) {
            next();
        }
        return next().text();
    }

    /** The parts of a name such as {@code mall.shops}. None if no name comes next. */
    public List<String> qualifiedName() {
        List<String> parts = new ArrayList<>();
        while ((parts.isEmpty() || accept(".")) && peek().isName()) {
            parts.add(name());
        }
        return parts;
    }

    /** Passes a token, or a bracket with all that is in it. */
    public void skip() {
        int depth = 0;
        do {
            depth += depthOf(next());
        } while (depth > 0 && !isAtEnd());
    }

    /** Passes the bracket that comes next, and gives what stands between its commas. */
    public List<TokenCursor> bracket() {
        next();
        List<TokenCursor> items = items();
        next();
        return items;
    }

    /** What stands between the commas, up to the end or to the end of the bracket that this is in. */
    public List<TokenCursor> items() {
        List<TokenCursor> items = new ArrayList<>();
        do {
            int start = Math.min(position, tokens.size());
            int angles = 0;
            while (!isAtEnd() && (angles > 0 || !peek().is(",")) && !peek().is(")")) {
                if (peek().is("<") && peek(-1).is("array", "map", "struct", "uniontype")) {
                    angles++;
                } else if (peek().is(">") && angles > 0) {
                    angles--;
                }
                skip();
            }
            items.add(new TokenCursor(tokens.subList(start, Math.min(position, tokens.size())), peek(), database));
        } while (accept(","));
        return items;
    }

    private static int depthOf(SqlToken token) {
        return token.is("(", "[") ? 1 : token.is(")", "]") ? -1 : 0;
    }
}
