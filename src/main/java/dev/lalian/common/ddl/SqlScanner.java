package dev.lalian.common.ddl;

import dev.lalian.common.ddl.SqlToken.Kind;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/** Cuts SQL into tokens. Its memory is bounded, however long a value or a statement is. */
final class SqlScanner {
    private static final int LONGEST_TAG = 64;

    /** Of all that MySQL writes as a comment for its older versions, only this bears on a definition. */
    private static final Pattern INVISIBLE = Pattern.compile("!\\d+ INVISIBLE ");

    /** As a Chinese keyboard types {@link #PLAIN_SIGNS}. */
    private static final String WIDE_SIGNS = "，（）";

    private static final String PLAIN_SIGNS = ",()";

    private final Reader source;
    private final SourceDatabase database;
    private final char[] buffer = new char[1 << 16];
    private final StringBuilder token = new StringBuilder();
    private final StringBuilder recorded = new StringBuilder();
    private int position;
    private int limit;
    private long line = 1;
    private long column = 1;
    private boolean recording;

    SqlScanner(Reader source, SourceDatabase database) {
        this.source = source;
        this.database = database;
    }

    /** Starts a statement's text with the token that was read last. */
    void recordFrom(SqlToken first) {
        recorded.setLength(0);
        recorded.append(first.text());
        recording = true;
    }

    /** What was recorded, up to one character more than a statement may have. */
    String stopRecording() {
        recording = false;
        return recorded.toString();
    }

    SqlToken next() throws IOException {
        while (true) {
            long startLine = line;
            long startColumn = column;
            token.setLength(0);
            int first = take();
            Kind kind;
            if (isBlank(first)) {
                continue;
            } else if (first == '\\' && peek(0) == 'n' && database.hasBackslashEscapes()) {
                // A line break, as the client mysql writes it into a file.
                take();
                continue;
            } else if ((first == '-' && peek(0) == '-') || (first == '#' && database.hasBackslashEscapes())) {
                restOfLine();
                continue;
            } else if (first == '/' && peek(0) == '*') {
                take();
                boolean isClosed = readThrough("*/");
                if (isClosed && !INVISIBLE.matcher(token).matches()) {
                    continue;
                }
                token.replace(0, token.length(), "invisible");
                kind = isClosed ? Kind.WORD : Kind.UNCLOSED;
            } else {
                kind = readToken(first);
            }
            return new SqlToken(kind, token.toString(), startLine, startColumn, recorded.length());
        }
    }

    /** Passes over the lines up to one that matches, and that too. Only the start of a long line is looked at. */
    void skipLinesThrough(String pattern) throws IOException {
        Pattern last = Pattern.compile(pattern);
        while (peek(0) >= 0 && !last.matcher(restOfLine()).matches()) {
            // The line is passed over.
        }
    }

    String restOfLine() throws IOException {
        token.setLength(0);
        for (int next = take(); next >= 0 && next != '\n' && next != '\r'; next = take()) {
            if (token.length() < LONGEST_TAG) {
                token.append((char) next);
            }
        }
        return token.toString();
    }

    private Kind readToken(int first) throws IOException {
        if (first < 0) {
            return Kind.END;
        }
        if (first == '\'' || first == '"' || first == '`') {
            return readQuoted(first, first != '`' && database.hasBackslashEscapes());
        }
        if (database == SourceDatabase.POSTGRESQL && (first == 'E' || first == 'e') && peek(0) == '\'') {
            return readQuoted(take(), true);
        }
        int tagLength = first == '$' && database != SourceDatabase.MYSQL ? lengthOfDollarTag() : -1;
        if (tagLength >= 0) {
            return readDollarQuoted(tagLength);
        }
        int wide = WIDE_SIGNS.indexOf(first);
        if (wide >= 0 || !isInWord(first)) {
            keep(wide < 0 ? first : PLAIN_SIGNS.charAt(wide));
            return Kind.SIGN;
        }
        keepInWord(first);
        while (isInWord(peek(0)) && !isAtWideBracketOfSql()) {
            keepInWord(take());
        }
        return Kind.WORD;
    }

    /** Those of {@code decimal（10，2）} are, and those of the name {@code 金额（元）} are not. */
    private boolean isAtWideBracketOfSql() throws IOException {
        return peek(0) == '（' ? Character.isDigit(peek(1)) : peek(0) == '）' && token.lastIndexOf("（") < 0;
    }

    /** A script's variable, such as <code>${db}</code>, is part of its word. */
    private void keepInWord(int character) throws IOException {
        keep(character);
        if (character == '$' && peek(0) == '{' && readThrough("}")) {
            keep('}');
        }
    }

    private Kind readQuoted(int quote, boolean hasEscapes) throws IOException {
        for (int next = take(); next >= 0; next = take()) {
            if (next == quote && peek(0) != quote) {
                return quote == '\'' ? Kind.TEXT : Kind.QUOTED;
            }
            keep(next == quote ? take() : next == '\\' && hasEscapes ? readEscape() : next);
            if (!recording && quote == '\'') {
                skipPlain(quote);
            }
        }
        return Kind.UNCLOSED;
    }

    /** Most of a dump is the values of its rows, of which only the end matters. */
    private void skipPlain(int quote) {
        int end = position;
        while (end < limit && buffer[end] != quote && buffer[end] != '\\' && buffer[end] != '\n') {
            end++;
        }
        column += end - position;
        position = end;
    }

    private int readEscape() throws IOException {
        int letter = take();
        if (letter == 'u' && database != SourceDatabase.MYSQL && isAtFourHexDigits()) {
            int code = 0;
            for (int digit = 0; digit < 4; digit++) {
                code = code * 16 + Character.digit(take(), 16);
            }
            return code;
        }
        int known = "0btnrZ".indexOf(letter);
        return known < 0 ? letter : "\0\b\t\n\r\032".charAt(known);
    }

    private boolean isAtFourHexDigits() throws IOException {
        for (int ahead = 0; ahead < 4; ahead++) {
            if (Character.digit(peek(ahead), 16) < 0) {
                return false;
            }
        }
        return true;
    }

    /** The letters up to the second $ of {@code $body$}, or -1. */
    private int lengthOfDollarTag() throws IOException {
        int length = 0;
        while (length < LONGEST_TAG && peek(length) != '$' && isInWord(peek(length))) {
            length++;
        }
        return peek(length) == '$' ? length : -1;
    }

    private Kind readDollarQuoted(int tagLength) throws IOException {
        StringBuilder tag = new StringBuilder("$");
        for (int index = 0; index <= tagLength; index++) {
            tag.append((char) take());
        }
        return readThrough(tag.toString()) ? Kind.TEXT : Kind.UNCLOSED;
    }

    private boolean readThrough(String closing) throws IOException {
        while (peek(0) >= 0) {
            int matched = 0;
            while (matched < closing.length() && peek(matched) == closing.charAt(matched)) {
                matched++;
            }
            if (matched == closing.length()) {
                for (int index = 0; index < matched; index++) {
                    take();
                }
                return true;
            }
            keep(take());
        }
        return false;
    }

    private static boolean isInWord(int character) {
        return character == '_'
                || character == '$'
                || Character.isLetterOrDigit(character)
                || (character > 127 && character != '，' && !isBlank(character));
    }

    /** Also the spaces of a statement that was copied from a web page. */
    private static boolean isBlank(int character) {
        return Character.isWhitespace(character)
                || character == '\u00A0'
                || character == '\u200B'
                || character == '\uFEFF';
    }

    private void keep(int character) {
        if (token.length() < TableStatement.MOST_CHARACTERS) {
            token.append((char) character);
        }
    }

    private int take() throws IOException {
        int next = peek(0);
        if (next >= 0) {
            position++;
            line += next == '\n' ? 1 : 0;
            column = next == '\n' ? 1 : column + 1;
            if (recording && recorded.length() <= TableStatement.MOST_CHARACTERS) {
                recorded.append((char) next);
            }
        }
        return next;
    }

    private int peek(int ahead) throws IOException {
        while (position + ahead >= limit) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
            int count = source.read(buffer, limit, buffer.length - limit);
            if (count < 0) {
                return -1;
            }
            limit += count;
        }
        return buffer[position + ahead];
    }
}
