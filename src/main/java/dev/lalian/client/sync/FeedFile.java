package dev.lalian.client.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.ColumnType;
import dev.lalian.format.DecimalDigits;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole answer of the feed in a temporary file, and what a first reading has found in it. */
final class FeedFile implements Closeable {

    /** The service has a limit on rows, and a buffer grows only as far as it must. */
    private static final int LONGEST_VALUE = 1 << 30;

    /** @param values one for each {@link FeedColumn}, as the API spells it */
    record Change(String kind, List<@Nullable String> values) {

        boolean isUpsert() {
            return kind.equals("upsert");
        }

        String versionId() {
            return requireNonNull(values.get(0));
        }
    }

    private final FileChannel file;
    private final List<FeedColumn> columns;
    private final DecimalDigits[] digits;
    private long upserts;
    private long deletes;

    FeedFile(FileChannel file, List<FeedColumn> columns) throws IOException {
        this.file = file;
        this.columns = columns;
        digits = new DecimalDigits[columns.size()];
        Arrays.fill(digits, DecimalDigits.NONE);
        try {
            changes().forEach(this::measure);
        } catch (CsvParseException malformed) {
            throw damaged();
        }
    }

    static CommandFailure damaged() {
        return CommandFailure.serviceAway(
                "The feed did not arrive as the service described it, so nothing was written. Run the command again, and check any proxy in between.");
    }

    private void measure(Change change) {
        if (!change.isUpsert()) {
            deletes++;
            return;
        }
        upserts++;
        for (int index = 0; index < digits.length; index++) {
            String value = change.values().get(index);
            if (value != null && columns.get(index).type() == ColumnType.DECIMAL) {
                BigDecimal number = new BigDecimal(value);
                digits[index] = digits[index].and(DecimalDigits.of(number.precision(), number.scale()));
            }
        }
    }

    /** From the first on. */
    Iterable<Change> changes() throws IOException {
        Iterator<Change> lines = CsvReader.builder()
                .maxBufferSize(LONGEST_VALUE)
                .allowUnclosedQuote(false)
                .build(new ChangeBuilder(), Channels.newInputStream(file.position(0)), UTF_8)
                .iterator();
        if (!lines.hasNext()
                || !lines.next()
                        .values()
                        .equals(columns.stream().map(FeedColumn::name).toList())) {
            throw damaged();
        }
        return () -> lines;
    }

    long upserts() {
        return upserts;
    }

    long deletes() {
        return deletes;
    }

    /** Those that the upserts' decimals are written with. */
    DecimalDigits digitsOf(FeedColumn column) {
        return digits[columns.indexOf(column)];
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static final class ChangeBuilder extends AbstractBaseCsvCallbackHandler<Change> {

        private String kind = "";
        private List<@Nullable String> values = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index == 0) {
                kind = new String(buffer, offset, length);
                values = new ArrayList<>(values.size());
            } else {
                values.add(length == 0 && !quoted ? null : new String(buffer, offset, length));
            }
        }

        @Override
        protected Change buildRecord() {
            return new Change(kind, values);
        }
    }
}
