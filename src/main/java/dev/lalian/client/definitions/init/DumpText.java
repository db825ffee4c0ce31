package dev.lalian.client.definitions.init;

import dev.lalian.client.shell.Printer;
import dev.lalian.common.ddl.SourceDatabase;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** The text of a dump, plain or gzipped. It streams, and remembers only its start and its end. */
final class DumpText extends Reader {
    private static final int HEAD_LENGTH = 1 << 16;
    private static final int TAIL_LENGTH = 1 << 10;
    private static final Pattern OF_POSTGRESQL = Pattern.compile("(?m)^-- PostgreSQL database (cluster )?dump");
    private static final Pattern OF_MYSQL = Pattern.compile("(?m)^-- (MySQL|MariaDB) dump ");
    private static final Pattern LIKE_MYSQL = Pattern.compile("(?i)/\\*M?!\\d|\\bengine\\s*=|\\bauto_increment\\b");
    private static final Pattern LIKE_POSTGRESQL = Pattern.compile(
            "(?i)\\bcomment on \\w+ \\S+ is\\b|\\bwithout time zone\\b|\\w (jsonb|timestamptz|(big)?serial)\\b|'::\\w");
    private static final Pattern LAST_LINE = Pattern.compile("-- Dump completed|dump complete");

    private final BufferedReader text;
    private final String head;
    private final StringBuilder tail = new StringBuilder();
    private final Printer printer;
    private long characters;

    /** Bytes that do not decode are let through: those of a binary column are no text in any charset. */
    DumpText(InputStream file, Charset charset, Printer printer) throws IOException {
        this.printer = printer;
        InputStream bytes = new BufferedInputStream(file, HEAD_LENGTH);
        bytes.mark(2);
        byte[] signature = bytes.readNBytes(2);
        bytes.reset();
        BOMInputStream content = BOMInputStream.builder()
                .setInputStream(
                        GzipCompressorInputStream.matches(signature, signature.length)
                                ? new GzipCompressorInputStream(bytes, true)
                                : bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        text = new BufferedReader(new InputStreamReader(
                content, content.hasBOM() ? Charset.forName(content.getBOMCharsetName()) : charset));
        text.mark(HEAD_LENGTH + 1);
        char[] start = new char[HEAD_LENGTH];
        head = new String(start, 0, IOUtils.read(text, start));
        text.reset();
    }

    /** Hive's SQL has no mark of its own, and its rules also read a plain statement of MySQL's. */
    SourceDatabase apparentDatabase() {
        if (OF_POSTGRESQL.matcher(head).find()) {
            return SourceDatabase.POSTGRESQL;
        }
        if (OF_MYSQL.matcher(head).find() || LIKE_MYSQL.matcher(head).find()) {
            return SourceDatabase.MYSQL;
        }
        return LIKE_POSTGRESQL.matcher(head).find() ? SourceDatabase.POSTGRESQL : SourceDatabase.HIVE;
    }

    boolean isArchiveOfPgDump() {
        return head.startsWith("PGDMP") || head.startsWith("toc.dat");
    }

    /** Once it has been read: whether it starts as a dump does, and lacks the comment with which that ends. */
    boolean isCutOff() {
        return (OF_POSTGRESQL.matcher(head).find() || OF_MYSQL.matcher(head).find())
                && !LAST_LINE.matcher(tail).find();
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        int count = text.read(target, offset, length);
        if (count > 0) {
            int kept = Math.min(count, TAIL_LENGTH);
            tail.append(target, offset + count - kept, kept).delete(0, Math.max(0, tail.length() - TAIL_LENGTH));
            characters += count;
            printer.progress("Read %,d MB", characters >> 20);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
