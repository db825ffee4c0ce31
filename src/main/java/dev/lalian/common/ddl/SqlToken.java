package dev.lalian.common.ddl;

/**
 * A word, a quoted name, a text or a sign of SQL.
 *
 * @param text without its quotes and escapes
 * @param end where it ends in its statement's text
 */
public record SqlToken(Kind kind, String text, long line, long column, int end) {
    public enum Kind {
        /** A number too. */
        WORD,
        /** In backticks, or in double quotes, which MySQL and Hive also put around a text. */
        QUOTED,
        TEXT,
        SIGN,
        /** A quote or a comment that is never closed. */
        UNCLOSED,
        END
    }

    /** Whether it is one of these keywords or signs. */
    public boolean is(String... words) {
        if (kind == Kind.WORD || kind == Kind.SIGN) {
            for (String word : words) {
                if (word.equalsIgnoreCase(text)) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.QUOTED;
    }

    public boolean isEnd() {
        return kind == Kind.END || kind == Kind.UNCLOSED;
    }
}
