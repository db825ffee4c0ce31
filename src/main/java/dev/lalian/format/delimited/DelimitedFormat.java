package dev.lalian.format.delimited;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.format.DataFile;
import dev.lalian.format.FaultList;
import dev.lalian.format.FileRecord;
import dev.lalian.format.OutputField;
import dev.lalian.format.OutputStatistics;
import dev.lalian.format.ReadRequest;
import dev.lalian.format.ReadSettings;
import dev.lalian.format.RecordReader;
import dev.lalian.format.RecordReader.Span;
import dev.lalian.format.RecordWriter;
import dev.lalian.format.TextFormat;
import dev.lalian.format.WritableFormat;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;

/** Lines of cells with a separator between them. */
public final class DelimitedFormat implements TextFormat, WritableFormat {
    @Override
    public List<String> mediaTypes() {
        // The last is what curl sends unless it is told otherwise.
        return List.of(
                "text/csv",
                "application/csv",
                "text/tab-separated-values",
                "text/plain",
                "application/x-www-form-urlencoded");
    }

    @Override
    public List<String> extensions() {
        return List.of("csv", "tsv", "txt");
    }

    @Override
    public RecordReader open(DataFile file, ReadRequest request) throws IOException {
        return new DelimitedReader(file, request);
    }

    @Override
    public RecordWriter.Start prepareWriter(List<OutputField> fields, OutputStatistics statistics) {
        return output -> new DelimitedWriter(fields, output);
    }

    @Override
    public String recordEnds() {
        return "\n\r";
    }

    @Override
    public boolean quotesSpanLines() {
        return true;
    }

    @Override
    public boolean endsWithLine() {
        return true;
    }

    @Override
    public Omitter omitting(List<Span> omitted, List<String> fields, ReadSettings settings) {
        return new LineOmitter(omitted, settings.quoting());
    }

    /** The separators that a text with these settings may have. */
    public List<String> separators(ReadSettings settings, String text) {
        return Separators.candidates(settings, text);
    }

    /** The cells of a text's first record; none if it is malformed with this separator. */
    public List<String> split(String text, String separator, ReadSettings settings, Limits limits) throws IOException {
        FaultList discarded = new FaultList(limits);
        FileRecord cells = new FileRecord(limits, discarded);
        try {
            Splitter.of(new StringReader(text), new Splitter.Syntax(separator, 1, settings, limits), cells, discarded)
                    .next();
        } catch (Refusal refusal) {
            if (refusal.code() == ErrorCode.LIMIT_EXCEEDED) {
                throw refusal;
            }
            return List.of();
        }
        return IntStream.range(0, cells.count()).mapToObj(cells::text).toList();
    }
}
