package dev.lalian.format.delimited;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.format.FaultList;
import dev.lalian.format.FileRecord;
import dev.lalian.format.ReadRequest;
import dev.lalian.format.ReadSettings;
import dev.lalian.format.WantedFields;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header and the separator in the first lines of a delimited text. */
final class HeaderSearch {
    private static final int SEARCHED_LINES = 20;

    private final ReadSettings settings;
    private final Limits limits;
    private final WantedFields fields;
    private final FaultList faults;
    private final List<Integer> lineStarts = new ArrayList<>(List.of(0));
    private long skippedCharacters;
    private String top = "";
    private @Nullable Refusal pastLimit;

    HeaderSearch(ReadRequest request) {
        settings = request.settings();
        limits = request.limits();
        fields = request.fields();
        faults = request.faults();
    }

    DelimitedHeader search(Reader text, @Nullable String knownSeparator) throws IOException {
        if (settings.hasHeader() && settings.namesFields()) {
            throw INVALID_REQUEST.refusal(
                    "The option columns is for text without a header. Add header=false, or leave columns out.");
        }
        readTop(text);
        return settings.hasHeader()
                ? written()
                : implied(knownSeparator == null ? Separators.candidates(settings) : List.of(knownSeparator));
    }

    /** Reads past the searched lines, since a quoted name may hold line ends. */
    private void readTop(Reader text) throws IOException {
        StringBuilder read = new StringBuilder();
        int previous = 0;
        for (int letter = skipLines(text);
                letter >= 0
                        && lineStarts.size() <= 2 * SEARCHED_LINES
                        && read.length() <= limits.rowSize().toBytes();
                letter = text.read()) {
            read.append((char) letter);
            if (letter == '\n' && previous == '\r') {
                lineStarts.set(lineStarts.size() - 1, read.length());
            } else if (letter == '\n' || letter == '\r') {
                lineStarts.add(read.length());
            }
            previous = letter;
        }
        top = read.toString();
    }

    /** Returns the first character after the lines that the options pass over. */
    private int skipLines(Reader text) throws IOException {
        int letter = text.read();
        for (int left = settings.skippedLines(); left > 0 && letter >= 0; skippedCharacters++) {
            int next = text.read();
            left -= letter == '\n' || (letter == '\r' && next != '\n') ? 1 : 0;
            letter = next;
        }
        return letter;
    }

    /** Hands over the searched lines above the header that have as many cells as a row. */
    void forTitles(DelimitedHeader header, Consumer<FileRecord> each) throws IOException {
        for (int line = 1; physical(line) < header.line(); line++) {
            FileRecord cells = split(line, header.separator());
            if (header.fits(cells)) {
                each.accept(cells);
            }
        }
    }

    /** The number in the file of a searched line. */
    private long physical(int line) {
        return (long) settings.skippedLines() + line;
    }

    private DelimitedHeader written() throws IOException {
        List<String> separators = Separators.candidates(settings, top);

        for (int line = 1; line <= Math.min(SEARCHED_LINES, lineStarts.size()); line++) {
            DelimitedHeader best = null;
            int mostKnown = 0;
            for (String separator : separators) {
                FileRecord cells = split(line, separator);
                List<String> names =
                        IntStream.range(0, cells.filled()).mapToObj(cells::text).toList();
                Set<Integer> known = names.stream()
                        .map(fields::find)
                        .filter(field -> field != WantedFields.NONE)
                        .collect(Collectors.toSet());
                if (fields.isHeader(names) && known.size() > mostKnown) {
                    mostKnown = known.size();
                    best = new DelimitedHeader(
                            separator,
                            physical(line),
                            skippedCharacters + lineStarts.get(line - 1),
                            names,
                            Math.max(cells.count(), names.size() + 1));
                }
            }
            if (best != null) {
                requireLineEnd(best);
                return best;
            }
        }
        throw pastLimit != null ? pastLimit : faults.fatal(1, null, noHeader());
    }

    /** Rows that lost their line ends would pass for a header with extra fields, and load nothing. */
    private void requireLineEnd(DelimitedHeader header) {
        if (lineStarts.size() == 1
                && header.names().stream().anyMatch(name -> fields.find(name) == WantedFields.NONE)) {
            throw faults.fatal(
                    1,
                    null,
                    "The extract is one line with fields that are no column, as if its line ends were lost. With curl, use --data-binary, not -d. If it is a header alone, add a line end.");
        }
    }

    private String noHeader() {
        if (top.isEmpty()) {
            return settings.skippedLines() > 0
                    ? "No header follows the lines that skipLines passes over. Lower it."
                    : "The extract is empty and has no header. To load no rows, send the header alone.";
        }
        if (top.indexOf('\0') >= 0) {
            return "The text holds NUL characters, as UTF-16 does. Name its charset, as in \"Content-Type: text/csv; charset=UTF-16\".";
        }
        if (top.stripLeading().startsWith("{") || top.stripLeading().startsWith("[")) {
            return "There is no header, and the text looks like JSON. Send it with \"Content-Type: application/json\".";
        }
        if (top.lines()
                .findFirst()
                .orElse("")
                .contains("." + fields.headerSigns().names().get(0))) {
            return "The header's names seem to start with a table's name. Remove it (in Hive, set hive.resultset.use.unique.column.names=false), or put each whole name in its column's source.";
        }
        return "None of the first " + SEARCHED_LINES + " lines is a header that names the "
                + fields.headerSigns().role() + " ("
                + fields.headerSigns().listed()
                + "). Add one or correct it, or say how the file is written: header=false, delimiter, dialect or skipLines.";
    }

    /** Without a header, the separator is the one that gives the first row its width. */
    private DelimitedHeader implied(List<String> separators) throws IOException {
        List<String> names = fields.order();
        List<DelimitedHeader> candidates = separators.stream()
                .map(separator ->
                        new DelimitedHeader(separator, physical(1), skippedCharacters, names, names.size() + 1))
                .toList();
        if (candidates.size() == 1 || names.size() == 1) {
            return candidates.get(0);
        }
        List<String> fewer = fields.orderWithoutSupplied();
        for (int line = 1; line <= Math.min(SEARCHED_LINES, lineStarts.size()); line++) {
            List<DelimitedHeader> fitting = new ArrayList<>();
            for (DelimitedHeader candidate : candidates) {
                FileRecord cells = split(line, candidate.separator());
                if (candidate.fits(cells)
                        || (fewer.size() > 1 && candidate.naming(fewer).fits(cells))) {
                    fitting.add(candidate);
                }
            }
            if (fitting.size() == 1) {
                return fitting.get(0);
            }
            if (fitting.size() > 1) {
                throw faults.fatal(
                        physical(line),
                        null,
                        "More than one separator fits this row. Name the right one with the option delimiter.");
            }
        }
        return candidates.get(0);
    }

    /** No cells if the line is malformed with this separator: it may be a title, or have another. */
    private FileRecord split(int line, String separator) throws IOException {
        FaultList discarded = new FaultList(limits);
        FileRecord cells = new FileRecord(limits, discarded);
        StringReader text = new StringReader(top);
        try {
            if (text.skip(lineStarts.get(line - 1)) < top.length()) {
                Splitter splitter = Splitter.of(
                        text, new Splitter.Syntax(separator, physical(line), settings, limits), cells, discarded);
                if (splitter.next() && splitter.isBroken()) {
                    cells.begin(physical(line));
                }
            }
        } catch (Refusal refusal) {
            if (refusal.code() == ErrorCode.LIMIT_EXCEEDED) {
                pastLimit = refusal;
            }
            cells.begin(line);
        }
        return cells;
    }
}
