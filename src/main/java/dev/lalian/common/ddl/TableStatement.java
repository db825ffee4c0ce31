package dev.lalian.common.ddl;

import java.util.List;

/**
 * A statement that makes a table, or adds to what is known of it.
 *
 * @param table its name, after that of its schema or database if the script gives one
 * @param text cut off after one character more than {@link #MOST_CHARACTERS}
 * @param rest stands after the table's name
 */
public record TableStatement(Kind kind, List<String> table, long line, String text, TokenCursor rest) {
    public static final int MOST_CHARACTERS = 1 << 20;

    public enum Kind {
        CREATE_TABLE,
        ALTER_TABLE,
        CREATE_UNIQUE_INDEX,
        COMMENT_ON_TABLE,
        /** Its rest starts with the column's name. */
        COMMENT_ON_COLUMN,
        /** Makes the table a partition of another. */
        PARTITION
    }
}
