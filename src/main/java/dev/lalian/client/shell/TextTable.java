package dev.lalian.client.shell;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** Rows in aligned columns, for people. Numbers stand to the right, and a Chinese character takes two places. */
public final class TextTable {
    private static final String GAP = "  ";

    private final List<List<String>> rows = new ArrayList<>();
    private final boolean[] hasNumbers;

    public TextTable(String... headings) {
        hasNumbers = new boolean[headings.length];
        add((Object[]) headings);
    }

    /** A null is an empty cell. */
    public TextTable add(@Nullable Object... cells) {
        List<String> row = new ArrayList<>();
        for (Object cell : cells) {
            hasNumbers[row.size()] |= cell instanceof Number;
            row.add(
                    cell == null
                            ? ""
                            : Printer.printable(
                                    cell instanceof BigDecimal number ? number.toPlainString() : cell.toString()));
        }
        rows.add(row);
        return this;
    }

    List<String> lines() {
        int[] widths = IntStream.range(0, hasNumbers.length)
                .map(column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElseThrow())
                .toArray();
        return rows.stream().map(row -> line(row, widths)).toList();
    }

    private String line(List<String> row, int[] widths) {
        StringJoiner line = new StringJoiner(GAP);
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            line.add(hasNumbers[column] ? padding + cell : cell + padding);
        }
        return line.toString().stripTrailing();
    }

    /** picocli would take an @ for the start of its markup. */
    private static int width(String text) {
        return Ansi.OFF.text(text.replace('@', ' ')).getCJKAdjustedLength();
    }
}
