package dev.lalian.client.load.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.io.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;

/** The files of one load, in their order. */
public final class LoadFiles {
    private final List<ExtractFile> files;
    private final int sharedDepth;

    LoadFiles(List<ExtractFile> files) {
        Map<Object, Path> seen = new HashMap<>();
        Path shared = Objects.requireNonNull(files.get(0).absolutePath().getParent());
        for (ExtractFile file : files) {
            Path earlier = seen.put(file.state().identity(), file.path());
            if (earlier != null) {
                throw CommandFailure.refusal(
                        "%s and %s are the same file, whose rows would come twice. Leave one out.",
                        earlier, file.path());
            }
            while (!file.absolutePath().startsWith(shared) && shared.getParent() != null) {
                shared = shared.getParent();
            }
        }
        this.files = files;
        this.sharedDepth = shared.getNameCount();
    }

    public long bytes() {
        return files.stream().mapToLong(ExtractFile::size).sum();
    }

    /** It opens one file at a time. If any has changed by the end of the last, it breaks off, and the service takes none of it. */
    public HttpEntity body(ContentType type) {
        FileForm form = new FileForm(type);
        ExtractFile last = files.get(files.size() - 1);
        for (ExtractFile file : files) {
            form.add(nameOf(file), file.size(), target -> {
                file.copyTo(target);
                if (file.equals(last)) {
                    requireUnchanged();
                }
            });
        }
        return form.build();
    }

    /** As much of the files as a suggestion reads. */
    public HttpEntity sample(ContentType type) throws IOException {
        FileForm form = new FileForm(type);
        for (ExtractFile file : SampleChoice.among(files)) {
            SampleChoice.addStart(file, nameOf(file), form);
        }
        return form.build();
    }

    /** Of the files' names and bytes, and of a text that says how they are sent. */
    public String digest(String sentAs) throws IOException {
        MessageDigest digest = Bytes.newSha256();
        try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            sink.write(sentAs.getBytes(UTF_8));
            for (ExtractFile file : files) {
                sink.write(("\0" + nameOf(file) + "\0" + file.size() + "\0").getBytes(UTF_8));
                file.copyTo(sink);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** A directory changes when a file comes or goes. */
    public void requireUnchanged() throws IOException {
        for (FileState state : files.stream()
                .flatMap(file -> Stream.concat(Stream.of(file.state()), Stream.ofNullable(file.directory())))
                .distinct()
                .toList()) {
            state.requireUnchanged();
        }
    }

    /** With the directories that give fields, and those that tell the files apart in a fault. The others may differ in a retry. */
    private String nameOf(ExtractFile file) {
        Path path = file.absolutePath();
        return IntStream.range(0, path.getNameCount())
                .filter(depth -> depth >= sharedDepth
                        || JobNames.isPartition(path.getName(depth).toString()))
                .mapToObj(depth -> path.getName(depth).toString())
                .collect(Collectors.joining("/"));
    }
}
