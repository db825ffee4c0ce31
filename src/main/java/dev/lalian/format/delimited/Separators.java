package dev.lalian.format.delimited;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.common.Texts;
import dev.lalian.format.ReadSettings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Separators {
    private static final List<String> USUAL = List.of(",", ";", "\t", "|", "\u0001");
    private static final int LONGEST = 8;
    private static final Pattern CODE = Pattern.compile("\\\\(?:(?:x|u00)(\\p{XDigit}{2})|([0-3][0-7]{2}))");

    private Separators() {}

    /** The separators that a text with these options may have. */
    static List<String> candidates(ReadSettings settings) {
        if (settings.delimiter() != null) {
            return List.of(named(settings.delimiter()));
        }
        return settings.dialect() == null ? USUAL : List.of(settings.dialect().separator);
    }

    /** Without those that are not worth a try: all separators that a text lacks split it alike, so the first stands for them. */
    static List<String> candidates(ReadSettings settings, String text) {
        List<String> all = candidates(settings);
        String lacking = all.stream()
                .filter(separator -> !text.contains(separator))
                .findFirst()
                .orElse(null);
        return all.stream()
                .filter(separator -> separator.equals(lacking) || text.contains(separator))
                .toList();
    }

    private static String named(String delimiter) {
        String separator = delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t") ? "\t" : delimiter;
        Matcher code = CODE.matcher(separator);
        if (code.matches()) {
            separator = Character.toString(
                    code.group(1) == null ? Integer.parseInt(code.group(2), 8) : Integer.parseInt(code.group(1), 16));
        }
        if (separator.isEmpty()
                || separator.length() > LONGEST
                || separator.chars().anyMatch(letter -> "\r\n\"\\\0".indexOf(letter) >= 0)) {
            throw INVALID_REQUEST.refusal(
                    "\"%s\" cannot be a delimiter. Give tab, a code such as \\x01, or 1 to %d characters without line ends, quotes or backslashes.",
                    Texts.shorten(delimiter), LONGEST);
        }
        return separator;
    }
}
