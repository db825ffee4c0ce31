package dev.lalian.client.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.shell.CommandFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/** The formats of an export, each named as its files end. */
enum ExportFormat {
    CSV,
    NDJSON,
    /** One document, which is put together here: the service's JSON is only a page. */
    JSON,
    PARQUET,
    XLSX;

    static ExportFormat ofFileName(String name) {
        String ending =
                FilenameUtils.getExtension(name.replaceFirst("(?i)\\.gz$", "")).toLowerCase(Locale.ROOT);
        return switch (ending) {
            case "", "csv" -> CSV;
            case "ndjson", "jsonl" -> NDJSON;
            case "json" -> JSON;
            case "parquet" -> PARQUET;
            case "xlsx" -> XLSX;
            default ->
                throw CommandFailure.usage(
                        "The name %s tells no format. End it in .csv, .ndjson, .json, .parquet or .xlsx, or give --format.",
                        name);
        };
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What the service is asked for. */
    String parameter() {
        return (this == JSON ? NDJSON : this).word();
    }

    boolean isBinary() {
        return this == PARQUET || this == XLSX;
    }

    void write(InputStream answer, long revision, OutputStream file) throws IOException {
        if (this != JSON) {
            IOUtils.copy(answer, file, ExportDownload.BUFFER_BYTES);
            return;
        }
        BufferedReader rows = new BufferedReader(new InputStreamReader(answer, UTF_8), ExportDownload.BUFFER_BYTES);
        Writer document = new OutputStreamWriter(file, UTF_8);
        document.write("{\"revision\":" + revision + ",\"rows\":[");
        String separator = "\n";
        for (String row; (row = rows.readLine()) != null; separator = ",\n") {
            document.write(separator);
            document.write(row);
        }
        document.write("\n]}\n");
        document.flush();
    }
}
