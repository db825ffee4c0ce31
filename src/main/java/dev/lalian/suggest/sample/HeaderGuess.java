package dev.lalian.suggest.sample;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the field names of delimited text from the widths of its first lines, since no key is known to look for. */
final class HeaderGuess {
    private static final int LINES = 50;
    private static final int CHARACTERS = 1 << 20;
    private static final Pattern LINE_START = Pattern.compile("(?md)^|(?<=\r)(?!\n)");
    private static final Pattern JSON = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");
    private static final Pattern VALUE = Pattern.compile("[./: -]*+\\d[\\d.,/: -]*+");
    private static final Pattern NUL_IN_WORD = Pattern.compile("\\w\\x00|\\x00\\w");

    private final Sampler sampler;
    private final String text;
    private final Cut best;

    /** The lines as one separator cuts them, and those of them that have the commonest width. */
    private record Cut(String separator, List<List<String>> lines, List<List<String>> usual) {
        int width() {
            return usual.isEmpty() ? 0 : usual.get(0).size();
        }

        /** One line that holds the separator by chance does not make a table. */
        int support() {
            return width() > 1 && usual.size() >= Math.min(2, lines.size()) ? usual.size() : 0;
        }
    }

    HeaderGuess(Sampler sampler) {
        this.sampler = sampler;
        this.text = sampler.text(CHARACTERS);
        List<Integer> starts = LINE_START
                .matcher(text)
                .results()
                .skip(sampler.skippedLines())
                .limit(LINES)
                .map(match -> match.start())
                .toList();
        this.best = sampler.separators(text).stream()
                .map(separator -> cut(sampler, text, starts, separator))
                .max(Comparator.comparingInt(Cut::support).thenComparingInt(Cut::width))
                .orElseThrow();
    }

    String separator() {
        return best.separator();
    }

    List<String> names(List<String> notes) {
        refuseOtherText();
        if (!sampler.hasHeader()) {
            notes.add("The sample has no header, so the columns are numbered. Rename them, and keep their order.");
            return numbered(best.width());
        }
        int filled = best.usual().stream().mapToInt(HeaderGuess::filled).max().orElse(0);
        List<String> header = best.lines().stream()
                .filter(line -> filled(line) >= filled)
                .findFirst()
                .orElse(List.of());
        refuseValues(sampler, header);
        return header.stream().filter(name -> !name.isBlank()).toList();
    }

    /** A row that is taken for the header is lost, and so is every row above it. */
    static void refuseValues(Sampler sampler, Collection<String> header) {
        if (!sampler.isSureOfHeader() && header.stream().anyMatch(VALUE.asMatchPredicate())) {
            throw INVALID_EXTRACT.refusal(
                    "The line that would be the header has a number or a date, as a row has. Send header=false or a dialect if there is no header, and header=true if these are names.");
        }
    }

    static List<String> numbered(int width) {
        return IntStream.rangeClosed(1, width)
                .mapToObj(number -> "column_" + number)
                .toList();
    }

    private void refuseOtherText() {
        // A bit is a cell of its own, while UTF-16 has a NUL beside each Latin letter.
        if (sampler.readsBits() ? NUL_IN_WORD.matcher(text).find() : text.indexOf('\0') >= 0) {
            throw INVALID_EXTRACT.refusal(
                    "The sample holds NUL characters. Name its format in Content-Type, or its charset, as in \"text/csv; charset=UTF-16\".");
        }
        if (JSON.matcher(text).lookingAt()) {
            throw INVALID_EXTRACT.refusal(
                    "The sample looks like JSON. Send it with \"Content-Type: application/json\".");
        }
    }

    private static Cut cut(Sampler sampler, String text, List<Integer> starts, String separator) {
        List<List<String>> lines = starts.stream()
                .map(start -> sampler.split(text.substring(start), separator))
                .filter(line -> filled(line) > 0)
                .toList();
        Map<Integer, List<List<String>>> byWidth = lines.stream().collect(Collectors.groupingBy(List::size));
        // Titles can outnumber the rows of a short sample, but they are rarely cut into cells.
        Comparator<List<List<String>>> likelier = Comparator.<List<List<String>>, Boolean>comparing(
                        group -> group.size() > 1 && group.get(0).size() > 1)
                .thenComparingInt(List::size)
                .thenComparingInt(group -> group.get(0).size());
        return new Cut(separator, lines, byWidth.values().stream().max(likelier).orElse(List.of()));
    }

    private static int filled(List<String> line) {
        int filled = line.size();
        while (filled > 0 && line.get(filled - 1).isBlank()) {
            filled--;
        }
        return filled;
    }
}
