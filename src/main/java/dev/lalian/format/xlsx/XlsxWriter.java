package dev.lalian.format.xlsx;

import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;

import dev.lalian.common.ColumnType;
import dev.lalian.common.IsoTimes;
import dev.lalian.format.OutputField;
import dev.lalian.format.OutputStatistics;
import dev.lalian.format.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A workbook of one sheet. Strings are inline, since shared ones would be held until the end. */
final class XlsxWriter implements RecordWriter {
    private static final int MOST_ROWS = Worksheet.MAX_ROWS - 1;
    private static final int MOST_CHARACTERS = 32_767;
    private static final int EXACT_DIGITS = 15;
    private static final int LARGEST_SCALE = 300;
    private static final int MILLISECOND_LENGTH = "2020-09-02T14:30:00.123".length();
    private static final int COLUMN_WIDTH = 20;
    private static final int BATCH_CHARACTERS = 1 << 15;

    /** An escape's closing underscore is not asked for, since escaping the next character can supply one. */
    private static final Pattern TO_ESCAPE = Pattern.compile(
            "[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4}.)", Pattern.DOTALL);

    private final List<OutputField> fields;
    private final Workbook workbook;
    private final Worksheet sheet;

    /** For each column, the number format of its latest cells and their first row. Formatting each cell alone is slow. */
    private final String[] runFormats;

    private final int[] runStarts;
    private int row;
    private int unflushed;

    XlsxWriter(List<OutputField> fields, OutputStream output) {
        this.fields = fields;
        workbook = new Workbook(output, "Lalian", null);
        workbook.setCompressionLevel(Deflater.BEST_SPEED);
        sheet = workbook.newWorksheet("Sheet1");
        sheet.freezePane(0, 1);
        runFormats = new String[fields.size()];
        runStarts = new int[fields.size()];
        for (int column = 0; column < fields.size(); column++) {
            sheet.width(column, COLUMN_WIDTH);
            runFormats[column] = set(column, ColumnType.TEXT, fields.get(column).name());
        }
        row++;
    }

    static void requireFit(OutputStatistics statistics) {
        OutputStatistics.Sizes sizes = statistics.sizes(MOST_CHARACTERS);
        if (sizes.records() > MOST_ROWS) {
            throw LIMIT_EXCEEDED.refusal(
                    "The result has %,d rows, and a sheet holds %,d below its header. Add a filter or a limit, or use format=csv or parquet.",
                    sizes.records(), MOST_ROWS);
        }
        if (!sizes.tooLong().isEmpty()) {
            OutputStatistics.Length text = sizes.tooLong().get(0);
            throw LIMIT_EXCEEDED.refusal(
                    "A value of %s has %,d characters, and a cell holds %,d. Leave the column out with select, or use format=csv or parquet.",
                    text.field().name(), text.characters(), MOST_CHARACTERS);
        }
    }

    @Override
    public void write(List<@Nullable String> values) throws IOException {
        for (int column = 0; column < fields.size(); column++) {
            String value = values.get(column);
            String format =
                    value == null ? "" : set(column, fields.get(column).type(), fitted(fields.get(column), value));
            if (!format.equals(runFormats[column])) {
                endRun(column);
                runFormats[column] = format;
            }
            unflushed += value == null ? 1 : 1 + value.length();
        }
        row++;
        if (unflushed > BATCH_CHARACTERS) {
            flush();
        }
    }

    @Override
    public void finish() throws IOException {
        flush();
        workbook.finish();
    }

    private void flush() throws IOException {
        IntStream.range(0, fields.size()).forEach(this::endRun);
        sheet.flush();
        unflushed = 0;
    }

    private void endRun(int column) {
        if (runStarts[column] < row && !runFormats[column].isEmpty()) {
            sheet.range(runStarts[column], column, row - 1, column)
                    .style()
                    .format(runFormats[column])
                    .set();
        }
        runStarts[column] = row;
    }

    /** Returns the cell's number format, which is empty if it needs none. */
    private String set(int column, ColumnType type, String value) {
        ColumnType written = keepsItsValue(type, value) ? type : ColumnType.TEXT;
        switch (written) {
            // A sheet's times have no offset, which alone tells the two passes of a repeated hour apart.
            case TEXT, JSON, INSTANT -> setText(column, escaped(value));
            case BOOLEAN -> sheet.value(row, column, value.equals("true"));
            case INTEGER, DECIMAL -> sheet.value(row, column, new BigDecimal(value));
            case DATE -> sheet.value(row, column, IsoTimes.date(value));
            case TIMESTAMP -> sheet.value(row, column, IsoTimes.timestamp(value));
        }
        return switch (written) {
            case TEXT, JSON, INSTANT -> "@";
            case BOOLEAN, DECIMAL -> "";
            case INTEGER -> "0";
            case DATE -> "yyyy\\-mm\\-dd";
            case TIMESTAMP -> "yyyy\\-mm\\-dd\\ hh:mm:ss";
        };
    }

    /** A quotient is of more use as a number than with all its digits. */
    private static String fitted(OutputField field, String value) {
        return field.rounded()
                ? new BigDecimal(value).round(new MathContext(EXACT_DIGITS)).toString()
                : value;
    }

    /** Excel rounds long numbers, and counts time in milliseconds from 1900. */
    private static boolean keepsItsValue(ColumnType type, String value) {
        return switch (type) {
            case INTEGER, DECIMAL -> value.length() <= EXACT_DIGITS || isExact(new BigDecimal(value));
            case DATE, TIMESTAMP -> value.compareTo("1900") >= 0 && value.length() <= MILLISECOND_LENGTH;
            case TEXT, JSON, INSTANT, BOOLEAN -> true;
        };
    }

    private static boolean isExact(BigDecimal number) {
        return number.precision() <= EXACT_DIGITS && number.scale() <= LARGEST_SCALE;
    }

    private void setText(int column, String text) {
        if (text.equals(text.trim())) {
            sheet.inlineString(row, column, text);
        } else {
            // Only for rich text does the library ask a reader to keep the spaces at the ends.
            sheet.inlineString(row, column, RichText.builder().run(text).end().build());
        }
    }

    /** The library drops the characters that XML cannot hold, and leaves text that only looks like their escapes. */
    private static String escaped(String text) {
        if (text.chars().noneMatch(letter -> letter < ' ' || letter == '_' || letter >= 0xFFFE)) {
            return text;
        }
        return TO_ESCAPE
                .matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    }
}
