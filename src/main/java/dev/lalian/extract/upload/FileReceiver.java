package dev.lalian.extract.upload;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.Limits;
import dev.lalian.common.Refusal;
import dev.lalian.common.io.Bytes;
import dev.lalian.common.io.Spool;
import dev.lalian.extract.FileSignatures;
import dev.lalian.format.ContentType;
import dev.lalian.format.DataFile;
import dev.lalian.format.FileFormat;
import dev.lalian.format.RowLimit;
import dev.lalian.format.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Decompresses the files of one upload into its spool, one after the other, within one limit on their size. */
final class FileReceiver {
    private static final int BUFFER = 1 << 16;
    private static final int MOST_BYTES_A_BYTE = 4;
    private static final int ALWAYS_RECEIVED = 1 << 20;
    /** Rows with different keys never shrink so much, so only such a body pays for a search for an open quote. */
    private static final int SUSPECT_COMPRESSION = 200;

    record Received(DataFile part, String sha256) {}

    private final Spool spool;
    private final Limits limits;
    private final long mostBytes;
    private final byte[] buffer = new byte[BUFFER];

    FileReceiver(Spool spool, Limits limits) {
        this.spool = spool;
        this.limits = limits;
        this.mostBytes = limits.extractSize().toBytes();
    }

    Received take(@Nullable String name, ContentType type, ContentEncoding encoding, InputStream source)
            throws IOException {
        return take(name, type, encoding, source, false);
    }

    /** For a file that is of this type only if its bytes do not look like another. */
    Received takeUnlabelled(String name, ContentType assumed, ContentEncoding encoding, InputStream source)
            throws IOException {
        Received file = take(name, assumed, encoding, source, true);
        return new Received(FileSignatures.asItLooks(file.part()), file.sha256());
    }

    private Received take(
            @Nullable String name, ContentType type, ContentEncoding encoding, InputStream source, boolean isAssumed)
            throws IOException {
        FileFormat format = type.format();
        MessageDigest digest = Bytes.newSha256();
        long start = spool.size();
        long lastRowEnd = start;
        long nextLook = longestRow();
        BoundedInputStream packed =
                BoundedInputStream.builder().setInputStream(source).get();
        try (InputStream bytes = encoding.decompress(packed)) {
            int length;
            while ((length = bytes.readNBytes(buffer, 0, BUFFER)) > 0) {
                if (spool.size() + length > mostBytes) {
                    throw tooLarge();
                }
                if (isAssumed && spool.size() == start) {
                    format = FileSignatures.byStart(buffer, length).orElse(format);
                }
                digest.update(buffer, 0, length);
                spool.append(buffer, length);
                lastRowEnd = mayEndRow(format, length) ? spool.size() : lastRowEnd;
                requireShortRow(name, lastRowEnd - start, spool.size() - lastRowEnd);
                long size = spool.size() - start;
                if (size > nextLook
                        && format instanceof TextFormat text
                        && text.quotesSpanLines()
                        && size > SUSPECT_COMPRESSION * packed.getCount()) {
                    long opening = openQuote(start, size);
                    requireShortRow(name, opening, size - opening);
                    nextLook = size + size / 2;
                }
            }
        }
        long size = spool.size() - start;
        return new Received(
                new DataFile(name, type, size, () -> spool.open(start, size)),
                HexFormat.of().formatHex(digest.digest()));
    }

    private boolean mayEndRow(FileFormat format, int length) {
        return !(format instanceof TextFormat text)
                || text.recordEnds().chars().anyMatch(end -> Bytes.indexOf(buffer, 0, length, (byte) end) >= 0);
    }

    private long longestRow() {
        return MOST_BYTES_A_BYTE * limits.rowSize().toBytes() + ALWAYS_RECEIVED;
    }

    /** Where in the file a quote is left open, or else its size. */
    private long openQuote(long start, long size) throws IOException {
        long opening = size;
        try (InputStream file = spool.open(start, size)) {
            byte[] block = new byte[BUFFER];
            for (long position = 0; position < size; position += BUFFER) {
                int length = file.readNBytes(block, 0, BUFFER);
                for (int at = Bytes.indexOf(block, 0, length, (byte) '"');
                        at >= 0;
                        at = Bytes.indexOf(block, at + 1, length, (byte) '"')) {
                    opening = opening == size ? position + at : size;
                }
            }
        }
        return opening;
    }

    /** Stops a row that no charset or quoting could bring within the limit, before it fills the disk. The reader is exact. */
    private void requireShortRow(@Nullable String name, long firstByte, long bytes) {
        if (bytes > longestRow()) {
            throw LIMIT_EXCEEDED.refusal(
                    "%s, from about byte %,d: %s",
                    requireNonNullElse(name, "The body"), firstByte, RowLimit.ROW_SIZE.describe(limits));
        }
    }

    Refusal tooLarge() {
        return LIMIT_EXCEEDED.refusal(
                "The extract is larger than %,d bytes after decompression. Send a delta in batches, or raise lalian.limits.extract-size.",
                mostBytes);
    }

    /** Explains a failure to read the subject, which is the body or one of its files. */
    Refusal broken(String subject, ContentEncoding encoding, IOException cause) {

        if (encoding == ContentEncoding.IDENTITY) {
            return INVALID_EXTRACT.refusal(
                    "The upload was cut off after about %,d bytes. Nothing was applied: send it again.", spool.size());
        }
        return INVALID_EXTRACT.refusal(
                "%s is cut off, damaged or not %s. Nothing was applied: check the file and how it is compressed, and send it again.",
                subject, encoding.word());
    }
}
