package dev.lalian.client.load;

import dev.lalian.client.http.ApiCall;
import dev.lalian.format.FileFormats;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how files are read. The service judges their values. */
final class ReadingFlags {
    enum Format {
        CSV,
        JSON,
        NDJSON,
        PARQUET,
        ORC,
        XLSX;

        /** As it is typed and completed. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, json, ndjson, parquet, orc or xlsx. By default each file's name or bytes tell.")
    @Nullable
    Format format;

    @Option(names = "--charset", paramLabel = "NAME", description = "That of the text, such as GBK. By default UTF-8.")
    @Nullable
    Charset charset;

    @Option(
            names = "--dialect",
            paramLabel = "TOOL",
            description = "The tool that wrote the text: hive, sqoop, datax, mysql, mysql-outfile, postgres or spark.")
    @Nullable
    String dialect;

    @Option(
            names = "--header",
            negatable = true,
            description =
                    "Whether the text has a header. By default it has, unless --dialect or --columns says otherwise.")
    @Nullable
    Boolean header;

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            description = "The separator: itself, tab, or a code such as \\x01.")
    @Nullable
    String delimiter;

    @Option(names = "--columns", paramLabel = "A,B,C", description = "The fields of text without a header.")
    @Nullable
    String columns;

    @Option(names = "--null", paramLabel = "MARKER", description = "A cell that means null. It may be repeated.")
    List<String> nullMarkers = new ArrayList<>();

    @Option(
            names = "--trim",
            negatable = true,
            description = "Whether spaces around a cell are dropped. By default they are, except in a dialect.")
    @Nullable
    Boolean trim;

    @Option(names = "--skip-lines", paramLabel = "N", description = "Passes over the first lines of each file.")
    @Nullable
    Integer skipLines;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook.")
    @Nullable
    String sheet;

    @Option(
            names = "--rows-at",
            paramLabel = "POINTER",
            description = "Where the rows are in a JSON wrapper, such as /data.")
    @Nullable
    String rowsAt;

    @Mixin
    final ToleranceFlags tolerance = new ToleranceFlags();

    @Option(names = "--missing", paramLabel = "null", description = "Columns that the files lack are null.")
    @Nullable
    String missing;

    @Option(
            names = "--field-type",
            paramLabel = "NAME:TYPE",
            description = "The type of a column that the load adds, such as price:decimal. It may be repeated.")
    List<String> fieldTypes = new ArrayList<>();

    @Option(
            names = "--waive",
            paramLabel = "RULE",
            description = "A rule of reading that does not fit this source. It may be repeated.")
    List<String> waive = new ArrayList<>();

    @Option(
            names = "--envelope",
            paramLabel = "TOOL",
            description = "The tool whose change messages the files have: debezium, canal or maxwell.")
    @Nullable
    String envelope;

    @Option(names = "--source-table", paramLabel = "NAME", description = "The table whose change messages are read.")
    @Nullable
    String sourceTable;

    @Option(
            names = "--from",
            paramLabel = "TOOL",
            description = "The tool that kept an imported history: dbt, dlt or fivetran.")
    @Nullable
    String from;

    @Option(
            names = "--start-field",
            paramLabel = "NAME",
            description = "The field in which an imported version starts.")
    @Nullable
    String startField;

    @Option(names = "--end-field", paramLabel = "NAME", description = "The field in which an imported version ends.")
    @Nullable
    String endField;

    @Option(
            names = "--end-exclusive",
            negatable = true,
            description = "Whether that end is the first moment after the version.")
    @Nullable
    Boolean endExclusive;

    @Option(names = "--repair", description = "Mends imported versions that overlap or are inverted.")
    boolean repair;

    ApiCall addTo(ApiCall call) {
        return tolerance
                .addTo(call)
                .with("dialect", dialect)
                .with("header", header)
                .with("delimiter", delimiter)
                .with("columns", columns)
                .with("null", nullMarkers)
                .with("trim", trim)
                .with("skipLines", skipLines)
                .with("sheet", sheet)
                .with("rowsAt", rowsAt)
                .with("missing", missing)
                .with("fieldType", fieldTypes)
                .with("waive", waive)
                .with("envelope", envelope)
                .with("sourceTable", sourceTable)
                .with("from", from)
                .with("startField", startField)
                .with("endField", endField)
                .with("endExclusive", endExclusive)
                .withFlag("repair", repair);
    }

    /** Of each file. */
    ContentType contentType() {
        String mediaType = format == null
                ? ContentType.APPLICATION_OCTET_STREAM.getMimeType()
                : FileFormats.withExtension(format.toString()).orElseThrow().mediaType();
        return ContentType.create(mediaType, charset);
    }
}
