package dev.lalian.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** What the JDK lacks for the text in cells. */
public final class Texts {
    private static final int LONGEST_SHOWN = 100;

    private Texts() {}

    public static boolean isSpace(char letter) {
        return letter == ' '
                || letter == '\t'
                || (letter >= '\u00A0' && letter <= '\u3000' && Character.isSpaceChar(letter));
    }

    public static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    /** Unlike {@link String#strip}, this drops no-break spaces and keeps control characters. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** ASCII for the full-width forms of Chinese input methods, and for the typographic minus. */
    public static String narrow(String text) {
        char[] letters = text.replace('−', '-').toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= '！' && letters[i] <= '～') {
                letters[i] = (char) (letters[i] - '！' + '!');
            }
        }
        return new String(letters);
    }

    public static long utf8Length(String text) {
        long bytes = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            bytes += letter < 0x80 ? 1 : letter < 0x800 || Character.isSurrogate(letter) ? 2 : 3;
        }
        return bytes;
    }

    /** As many of its first characters as fit into so many bytes of UTF-8. */
    public static String withinBytes(String text, int bytes) {
        CharBuffer rest = CharBuffer.wrap(text);
        UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(bytes), true);
        return text.substring(0, rest.position());
    }

    /** The text with a replacement character for each that PostgreSQL cannot store. */
    public static String storable(String text) {
        StringBuilder stored = new StringBuilder(text.length());
        text.codePoints()
                .map(point -> point == 0 || Character.getType(point) == Character.SURROGATE ? '\uFFFD' : point)
                .forEach(stored::appendCodePoint);
        return stored.toString();
    }

    /** Users' text, made short and fit for a response and for PostgreSQL. */
    public static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_SHOWN
                ? storable(text)
                : storable(text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN))) + "…";
    }
}
