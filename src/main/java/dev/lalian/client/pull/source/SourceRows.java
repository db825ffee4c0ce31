package dev.lalian.client.pull.source;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Some rows of the source.
 *
 * @param from what follows FROM in a statement
 * @param values those of the marks in it
 */
public record SourceRows(String from, List<Object> values) {
    private static final Pattern QUERY = Pattern.compile("(?is)(\\(|--|/\\*|(select|with|values|table)[\\s(*]).*");

    /** The text is the user's own SQL, and runs with the user's own rights. */
    public static SourceRows of(String tableOrQuery) {
        String text = tableOrQuery.strip().replaceFirst("[;\\s]+$", "");
        // The query may end in a comment.
        return new SourceRows(isQuery(text) ? "(" + text + "\n) source_rows" : text, List.of());
    }

    public static boolean isQuery(String tableOrQuery) {
        return QUERY.matcher(tableOrQuery.strip()).matches();
    }

    public SourceRows where(String condition, List<Object> marked) {
        return new SourceRows(from + " WHERE " + condition, marked);
    }

    public String selectingNone() {
        return "SELECT * FROM " + from + " WHERE 1 = 0";
    }
}
