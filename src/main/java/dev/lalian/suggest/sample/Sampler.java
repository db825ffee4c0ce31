package dev.lalian.suggest.sample;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;

import dev.lalian.common.ColumnType;
import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.extract.Extract;
import dev.lalian.extract.ExtractReader;
import dev.lalian.extract.ExtractScan;
import dev.lalian.extract.FileSignatures;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.extract.supplied.DirectoryFields;
import dev.lalian.extract.value.ValueReader;
import dev.lalian.format.BadValue;
import dev.lalian.format.CellKind;
import dev.lalian.format.DataFile;
import dev.lalian.format.DeclaredField;
import dev.lalian.format.FileFormats;
import dev.lalian.format.ReadSettings;
import dev.lalian.format.ReadingRule;
import dev.lalian.format.TextDecoding;
import dev.lalian.format.TextFormat;
import dev.lalian.table.Column;
import dev.lalian.table.Definition;
import dev.lalian.table.HistoryPolicy;
import dev.lalian.table.Partition;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import dev.lalian.table.row.ReadReport;
import dev.lalian.table.row.RejectedRow;
import dev.lalian.table.row.Row;
import dev.lalian.table.row.RowSink;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks into an extract that has no table yet, with the readers and the rules of a load. What is asked about a file is
 * answered for the first one; {@link #files} leads to the others.
 */
public final class Sampler {
    private static final LocalDate AFTER_EVERY_ROW = LocalDate.of(9998, 12, 31);
    private static final Definition BLANK = Definition.of(null, null);

    private final Limits limits;
    private final ReadingOptions options;
    private final ReadSettings settings;
    private final Extract extract;
    private final DataFile part;
    private final Set<String> jsonFields;
    private final List<String> directoryFields;

    public Sampler(Extract extract, ReadingOptions options, Limits limits) {
        this(
                extract,
                options,
                limits,
                options.settings().follows(ReadingRule.DIRECTORY_FIELDS)
                        ? DirectoryFields.differingAmong(extract.parts())
                        : List.of(),
                Set.of());
    }

    private Sampler(
            Extract extract,
            ReadingOptions options,
            Limits limits,
            List<String> directoryFields,
            Set<String> jsonFields) {
        this.directoryFields = directoryFields;
        this.jsonFields = jsonFields;
        this.limits = limits;
        this.options = options;
        this.settings = options.settings();
        this.extract = extract;
        this.part = extract.parts().stream()
                .findFirst()
                .orElseThrow(() -> INVALID_EXTRACT.refusal("The sample has no file with content. Send one."));
    }

    /** One for each file, in their order. */
    public List<Sampler> files() {
        return extract.parts().stream()
                .map(file -> new Sampler(new OneFile(extract, file), options, limits, directoryFields, Set.of()))
                .toList();
    }

    /** Those that tell the sample's files apart. One that all share, such as the date, is no column. */
    List<String> directoryFields() {
        return directoryFields.stream()
                .filter(DirectoryFields.of(part.name())::containsKey)
                .toList();
    }

    public boolean isDelimited() {
        return part.type().format().equals(FileFormats.DELIMITED);
    }

    public boolean isJson() {
        return part.type().format() instanceof TextFormat && !isDelimited() && !isChangeLog();
    }

    public boolean isChangeLog() {
        return options.isChangeLog();
    }

    public boolean isSheet() {
        return part.type().format().equals(FileFormats.XLSX);
    }

    /** Empty unless the file declares the types of its fields. */
    Optional<List<DeclaredField>> declaredFields() {
        try {
            FileSignatures.check(part);
            return part.type().format().declaredFields(part, limits);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the bytes 0 and 1 are values, as in MySQL's exports of a bit(1). */
    boolean readsBits() {
        return isDelimited() && settings.quoting().isMysql() && settings.follows(ReadingRule.BITS);
    }

    /** Takes every row for values, titles and header too. */
    Sampler withoutHeader() {
        return new Sampler(extract, options.withoutHeader(), limits, directoryFields, Set.of());
    }

    /** Gives the cells of these fields as JSON text. */
    Sampler readingAsJson(Set<String> fields) {
        return new Sampler(extract, options, limits, directoryFields, fields);
    }

    @Nullable
    String rowsAt() {
        return settings.rowsAt();
    }

    boolean hasHeader() {
        return settings.hasHeader();
    }

    /** Whether the sender said so, and it is not just the default. */
    boolean isSureOfHeader() {
        return options.header() != null || options.dialect() != null;
    }

    int skippedLines() {
        return settings.skippedLines();
    }

    Reader openText() throws IOException {
        return TextDecoding.strictly(part);
    }

    List<String> separators(String text) {
        return FileFormats.DELIMITED.separators(settings, text);
    }

    /** The start of a text. */
    public String text(int mostCharacters) {
        try (Reader text = openText()) {
            StringBuilder read = new StringBuilder();
            int letter;
            while (read.length() < mostCharacters && (letter = text.read()) >= 0) {
                read.append((char) letter);
            }
            return read.toString();
        } catch (CharacterCodingException e) {
            throw INVALID_EXTRACT.refusal("%s", FileSignatures.whyNotText(part));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The cells of the text's first row; none if it is malformed with this separator. */
    List<String> split(String text, String separator) {
        try {
            return FileFormats.DELIMITED.split(text, separator, settings, limits);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The fields of a format that names them itself. */
    public List<String> fields() {
        return read(keyless(List.of(), Set.of()), RowSink.NOWHERE).ignoredFields();
    }

    /** The values of these fields in the first rows. Bits are spelt true and false. */
    public SampledRows cells(List<String> fields) {
        CellCollector rows = new CellCollector(fields.size());
        read(
                keyless(
                        fields,
                        readsBits() ? BitFields.of(part, keyless(fields, Set.of()), options, limits) : Set.of()),
                rows);
        return rows.collected();
    }

    /** What a load would make of the cells; empty if it would refuse one. */
    public Optional<List<@Nullable Object>> values(
            List<@Nullable String> cells, ColumnType type, @Nullable String format) {
        return values(cells, column(1, "", type, format));
    }

    /** The same for times, in a column that drops what is finer than a microsecond. */
    public Optional<List<@Nullable Object>> truncatedValues(List<@Nullable String> cells, ColumnType type) {
        return values(cells, column(1, "", type, null).truncating());
    }

    private Optional<List<@Nullable Object>> values(List<@Nullable String> cells, Column column) {
        ValueReader reader = new ValueReader(column, null, settings, limits.numberDigits());
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (String cell : cells) {
                values.add(cell == null ? null : reader.read(cell, CellKind.STRING));
            }
        } catch (BadValue bad) {
            return Optional.empty();
        }
        return Optional.of(values);
    }

    /**
     * Reads the first rows of the files as a load under this definition would.
     *
     * @throws Refusal if the load would be refused
     */
    public void tryLoading(Definition definition, ReadingOptions reading, LoadMode mode, long mostRows) {
        new ExtractReader(limits)
                .read(
                        extract,
                        TableSchema.first(definition),
                        reading,
                        AFTER_EVERY_ROW,
                        mode,
                        Partition.WHOLE,
                        new RowCounter(mostRows));
    }

    /** Hands over the file's reader, which looks for these fields. */
    void scan(List<String> fields, ExtractScan.ScanJob job) {
        try (ExtractScan scan =
                new ExtractScan(keyless(fields, Set.of()), options, LoadMode.DELTA, Partition.WHOLE, limits)) {
            scan.read(part, null, false, reader -> job.run(scan, reader));
        }
    }

    private ReadReport read(TableSchema schema, RowSink sink) {
        return new ExtractReader(limits)
                .read(
                        new OneFile(extract, part),
                        schema,
                        options,
                        LocalDate.EPOCH,
                        LoadMode.DELTA,
                        Partition.WHOLE,
                        sink);
    }

    private TableSchema keyless(List<String> fields, Set<String> bits) {
        List<Column> columns = new ArrayList<>();
        for (String field : fields) {
            ColumnType type = jsonFields.contains(field) ? ColumnType.JSON : ColumnType.TEXT;
            columns.add(column(columns.size() + 1, field, bits.contains(field) ? ColumnType.BOOLEAN : type, null));
        }
        return new TableSchema(1, BLANK, columns, List.of(), List.of(), null);
    }

    private static Column column(int id, String field, ColumnType type, @Nullable String format) {
        return new Column(id, field, type, HistoryPolicy.TRACK, false, field, format, null, false, false);
    }

    private static final class RowCounter implements RowSink {
        private long left;

        RowCounter(long mostRows) {
            this.left = mostRows;
        }

        @Override
        public void accept(Row row) {
            left--;
        }

        @Override
        public boolean wantsMore() {
            return left > 0;
        }

        @Override
        public void reject(RejectedRow reject) {
            // The reader refuses once there are more than maxRejects allows.
        }
    }

    private record OneFile(Extract whole, DataFile part) implements Extract {
        @Override
        public String sha256() {
            return whole.sha256();
        }

        @Override
        public List<DataFile> parts() {
            return List.of(part);
        }
    }
}
