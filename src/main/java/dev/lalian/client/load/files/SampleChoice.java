package dev.lalian.client.load.files;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.io.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** Chooses what of an extract goes to the service for a suggestion, which reads only its first rows. */
final class SampleChoice {
    /** More than the 8 million characters that a suggestion reads, in any charset. */
    private static final long ENOUGH_BYTES = 40 << 20;

    private static final int BLOCK = 1 << 20;
    private static final String GZIP = ".gz";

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

    /** 0 for a file that is no text, as a byte 0 shows. Otherwise it ends at a line end, unless the last line is very long. */
    private static long lengthOfFirstLines(ExtractFile file) throws IOException {
        try (InputStream text = openUnpacked(file)) {
            byte[] block = text.readNBytes(BLOCK);
            if (Bytes.indexOf(block, 0, block.length, (byte) 0) >= 0) {
                return 0;
            }
            text.skipNBytes(ENOUGH_BYTES - 2L * BLOCK);
            block = text.readNBytes(BLOCK);
            return ENOUGH_BYTES - BLOCK + Bytes.indexOf(block, 0, block.length, (byte) '\n') + 1;
        } catch (ZipException | EOFException damaged) {
            throw CommandFailure.refusal("%s is cut off, damaged or not gzip. Write the file again.", file.path());
        }
    }

    private static InputStream openUnpacked(ExtractFile file) throws IOException {
        return file.name().endsWith(GZIP) ? new GZIPInputStream(file.open(), BLOCK) : file.open();
    }
}
