package dev.lalian.client.load.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lalian.client.shell.CommandFailure;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** Chooses what of an extract goes to the service for a suggestion, which reads only its first rows. */
final class SampleChoice {
    /** More than the 8 million characters that a suggestion reads, in any charset. */
    private static final long ENOUGH_BYTES = 40 << 20;

    private static final int BLOCK = 1 << 20;
    private static final String GZIP = ".gz";

    private static final Pattern JSON_START = Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*+[\\[{]");
    private static final Pattern OBJECT_END = Pattern.compile("}\\r?\\n(?=\\{)");
    private static final Pattern LINE_END = Pattern.compile("\\n");

    private SampleChoice() {}

    /** The first files, and one more for each directory name in which the others differ, since that makes it a column. */
    static List<ExtractFile> among(List<ExtractFile> files) {
        List<ExtractFile> chosen = new ArrayList<>();
        Set<String> differing = new HashSet<>();
        long bytes = 0;
        for (ExtractFile file : files) {
            if (file.size() > 0) {
                Map<String, String> ofFirst = (chosen.isEmpty() ? file : chosen.get(0)).partitions();
                boolean differsAnew = differing.addAll(file.partitions().entrySet().stream()
                        .filter(partition -> !ofFirst.entrySet().contains(partition))
                        .map(Map.Entry::getKey)
                        .toList());
                if (differsAnew || bytes < ENOUGH_BYTES) {
                    chosen.add(file);
                    bytes += file.size();
                }
            }
        }
        return chosen.isEmpty() ? files.subList(0, 1) : chosen;
    }

    /** Of a long text, plain or in gzip, only the first lines. Any other file can only be read whole. */
    static void addStart(ExtractFile file, String name, FileForm form) throws IOException {
        long length = file.size() > ENOUGH_BYTES ? lengthOfFirstLines(file) : 0;
        if (length == 0) {
            form.add(name, file.size(), file::copyTo);
            return;
        }
        form.add(name.endsWith(GZIP) ? name.substring(0, name.length() - GZIP.length()) : name, length, target -> {
            try (InputStream text = openUnpacked(file)) {
                if (IOUtils.copyLarge(text, target, 0, length) < length) {
                    throw file.state().changed();
                }
            }
        });
    }

    /** 0 if there is no place to cut it. A byte 0 shows a file that is no text, and JSON can be cut only between objects outside any array. */
    private static long lengthOfFirstLines(ExtractFile file) throws IOException {
        try (InputStream text = openUnpacked(file)) {
            String start = new String(text.readNBytes(BLOCK), ISO_8859_1);
            if (start.indexOf(0) >= 0) {
                return 0;
            }
            text.skipNBytes(ENOUGH_BYTES - 2L * BLOCK);
            Matcher lineEnd = (JSON_START.matcher(start).lookingAt() ? OBJECT_END : LINE_END)
                    .matcher(new String(text.readNBytes(BLOCK), ISO_8859_1));
            return lineEnd.find() ? ENOUGH_BYTES - BLOCK + lineEnd.end() : 0;
        } catch (ZipException | EOFException damaged) {
            throw CommandFailure.refusal("%s is cut off, damaged or not gzip. Write the file again.", file.path());
        }
    }

    private static InputStream openUnpacked(ExtractFile file) throws IOException {
        return file.name().endsWith(GZIP) ? new GZIPInputStream(file.open(), BLOCK) : file.open();
    }
}
