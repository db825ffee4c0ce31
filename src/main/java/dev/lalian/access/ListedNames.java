package dev.lalian.access;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The entries of a token's {@code tables}: each is a name, or the start of names and a {@code *}. */
final class ListedNames {
    private static final Pattern ENTRY = Pattern.compile("[a-z][a-z0-9_]{0,62}\\*?|\\*");

    private ListedNames() {}

    static boolean isEntry(@Nullable String text) {
        return text != null && ENTRY.matcher(text).matches();
    }

    /** For a name, or for another entry, which is covered if all of its names are. */
    static boolean cover(Set<String> entries, String name) {
        return entries.contains(name)
                || entries.stream()
                        .anyMatch(entry -> entry.endsWith("*") && name.regionMatches(0, entry, 0, entry.length() - 1));
    }

    static String asRegex(Set<String> entries) {
        return "^(" + String.join("|", entries).replace("*", ".*") + ")$";
    }
}
