package dev.lalian.access.walk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.support.Answer;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/**
 * All that an answer tells, as text.
 *
 * @param format the end of its content type, or "cursor" for what its links have encoded
 */
record AnswerText(String format, String text) {
    private static final Pattern ENCODED = Pattern.compile("after(?:=|%3D|\": ?\")([\\w-]+)");

    static List<AnswerText> of(Answer answer, Path scratch) throws IOException {
        String format = String.valueOf(answer.header("Content-Type"))
                .replaceFirst(";.*", "")
                .replaceFirst(".*\\W", "");
        String text = answer.allHeaders()
                + answer.text()
                + switch (format) {
                    case "parquet" -> parquetRows(Files.write(scratch, answer.bytes()));
                    case "sheet", "zip" -> unzipped(Files.write(scratch, answer.bytes()));
                    default -> "";
                };
        StringBuilder cursors = new StringBuilder();
        ENCODED.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(cursor -> cursor.length() % 4 != 1)
                .forEach(cursor ->
                        cursors.append(new String(Base64.getUrlDecoder().decode(cursor), UTF_8)));
        return List.of(new AnswerText(format, text), new AnswerText("cursor", cursors.toString()));
    }

    private static String unzipped(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                text.append(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return text.toString();
    }

    private static String parquetRows(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ParquetFileReader reader = ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new SnappyPages())
                        .build())) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                RecordReader<Group> rows = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(group, new GroupRecordConverter(schema));
                for (long row = 0; row < group.getRowCount(); row++) {
                    text.append(rows.read());
                }
            }
        }
        return text.toString();
    }

    /** The library's own codecs need Hadoop's runtime. */
    private static final class SnappyPages
            implements CompressionCodecFactory, CompressionCodecFactory.BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput packed, int size) throws IOException {
            byte[] bytes = packed.toInputStream().readAllBytes();
            byte[] page = new byte[size];
            new SnappyDecompressor().decompress(bytes, 0, bytes.length, page, 0, size);
            return BytesInput.from(page);
        }

        @Override
        public void decompress(ByteBuffer packed, int packedSize, ByteBuffer page, int size) {
            throw new UnsupportedOperationException();
        }

        @Override
        public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
            return this;
        }

        @Override
        public BytesInputCompressor getCompressor(CompressionCodecName codec) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void release() {}
    }
}
