package dev.lalian.extract.upload;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.UNSUPPORTED_FORMAT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.common.Limits;
import dev.lalian.common.Texts;
import dev.lalian.common.io.Bytes;
import dev.lalian.common.io.Spool;
import dev.lalian.extract.Upload;
import dev.lalian.extract.supplied.DirectoryFields;
import dev.lalian.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.tomcat.util.http.fileupload.FileItemHeaders;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.MultipartStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.util.StreamUtils;

/** Takes in the files of one {@code multipart/form-data} body. */
final class MultipartReceiver {
    private static final int BUFFER = 1 << 16;
    private static final int MOST_HEADER_BYTES = 4096;

    private final FileUpload headerParser = new FileUpload();
    private final Spool spool;
    private final Limits limits;
    private final FileReceiver intake;
    private final String contentType;
    private final @Nullable Charset charset;
    private final List<DataFile> parts = new ArrayList<>();
    private final MessageDigest digest = Bytes.newSha256();
    private @Nullable String emptyFile;

    MultipartReceiver(Spool spool, Limits limits, String contentType) {
        this.spool = spool;
        this.limits = limits;
        this.intake = new FileReceiver(spool, limits);
        this.contentType = contentType;
        this.charset = mediaType(contentType).getCharset();
    }

    Upload receive(InputStream body, ContentEncoding encoding) {
        // What is skipped is bounded too, since it may come from a decompressor.
        long mostBytes = limits.extractSize().toBytes() + (long) limits.parts() * MOST_HEADER_BYTES;
        try (BoundedInputStream bytes = BoundedInputStream.builder()
                .setInputStream(encoding.decompress(body))
                .setMaxCount(mostBytes)
                .setOnMaxCount((most, count) -> {
                    throw intake.tooLarge();
                })
                .get()) {
            readParts(bytes);
            // A compressed body's checksum comes last.
            bytes.transferTo(OutputStream.nullOutputStream());
            if (parts.isEmpty()) {
                keepEmptyFile();
            }
        } catch (IOException e) {
            throw encoding == ContentEncoding.IDENTITY
                    ? INVALID_EXTRACT.refusal(
                            "The multipart body is cut off or malformed. Nothing was applied: send it again, with its closing boundary.")
                    : intake.broken("The body", encoding, e);
        }
        return new Upload(spool, HexFormat.of().formatHex(digest.digest()), parts);
    }

    /** Tomcat's iterator over this stream would pass over a part without a field name in silence. */
    private void readParts(InputStream body) throws IOException {
        byte[] boundary = headerParser.getBoundary(contentType);
        if (boundary == null || boundary.length > MOST_HEADER_BYTES) {
            throw INVALID_REQUEST.refusal(
                    "The Content-Type names no usable boundary. Let the client set the header, as curl -F file=@name does.");
        }
        MultipartStream stream = new MultipartStream(body, boundary, BUFFER, null);
        stream.setHeaderEncoding(UTF_8.name());
        stream.setPartHeaderSizeMax(MOST_HEADER_BYTES);
        int count = 0;
        for (boolean more = stream.skipPreamble(); more; more = stream.readBoundary()) {
            if (++count > limits.parts()) {
                throw LIMIT_EXCEEDED.refusal(
                        "The extract has more than %,d parts. Join some of the files, or raise lalian.limits.parts.",
                        limits.parts());
            }
            FileItemHeaders headers = headerParser.getParsedHeaders(stream.readHeaders());
            InputStream content = stream.newInputStream();
            readPart(headers, new PushbackInputStream(StreamUtils.nonClosing(content)));
            content.transferTo(OutputStream.nullOutputStream());
        }
    }

    private void readPart(FileItemHeaders headers, PushbackInputStream content) throws IOException {
        String name = headerParser.getFileName(headers);
        if (name == null) {
            throw INVALID_REQUEST.refusal(
                    "The part \"%s\" is a form field, not a file. Put options in the URL, and send files as curl -F file=@name does.",
                    Texts.shorten(Objects.toString(headerParser.getFieldName(headers), "")));
        }
        if (PartLabel.isBookkeeping(name)) {
            return;
        }
        String shown = DirectoryFields.of(name).isEmpty() ? Texts.shorten(name) : Texts.storable(name);
        if (PartLabel.isUnfinished(name)) {
            throw INVALID_EXTRACT.refusal(
                    "%s is in the work directory of a job that is running or has failed. Check that the job has ended, and leave that directory out.",
                    shown);
        }
        int first = content.read();
        if (first < 0 && PartLabel.needsBytes(name)) {
            throw INVALID_EXTRACT.refusal(
                    "%s has no bytes, and even an empty file has some once it is compressed. Nothing was applied: write the file again.",
                    shown);
        }
        if (first < 0) {
            emptyFile = shown;
            return;
        }
        content.unread(first);
        String transfer = headers.getHeader("Content-Transfer-Encoding");
        if (transfer != null && !transfer.matches("(?i)binary|[78]bit")) {
            throw UNSUPPORTED_FORMAT.refusal("%s has a Content-Transfer-Encoding. Send its bytes as they are.", shown);
        }
        PartLabel label = new PartLabel(name, mediaType(headers.getHeader(HttpHeaders.CONTENT_TYPE)));
        String declared = headers.getHeader(HttpHeaders.CONTENT_ENCODING);
        ContentEncoding encoding = declared == null ? label.encoding() : ContentEncoding.parse(declared);
        FileReceiver.Received file;
        try {
            file = label.tellsFormat()
                    ? intake.take(shown, label.type(charset), encoding, content)
                    : intake.takeUnlabelled(shown, label.type(charset), encoding, content);
        } catch (IOException e) {
            throw intake.broken(shown, encoding, e);
        }
        if (file.part().bytes() == 0) {
            emptyFile = shown;
        } else {
            keep(file);
        }
    }

    /** An export of no rows leaves only empty files. One stands for them all, as a file without rows. */
    private void keepEmptyFile() throws IOException {
        if (emptyFile == null) {
            throw INVALID_EXTRACT.refusal(
                    "The multipart body has no data file. Send each as curl -F file=@name does, and check the boundary.");
        }
        keep(intake.take(emptyFile, ContentTypes.parse(null), ContentEncoding.IDENTITY, InputStream.nullInputStream()));
    }

    /** Names stay out of the digest, because DataX and Spark make up new ones in each run. */
    private void keep(FileReceiver.Received file) {
        parts.add(file.part());
        digest.update((file.sha256() + " " + file.part().type().header() + "\n").getBytes(UTF_8));
    }

    private static MediaType mediaType(@Nullable String header) {
        if (header == null || header.isBlank()) {
            return MediaType.APPLICATION_OCTET_STREAM;
        }
        try {
            // Clients leave boundaries unquoted that hold characters such as "=".
            return MediaType.parseMediaType(header.replaceFirst("(?i);\\s*boundary=[^;]*", ""));
        } catch (InvalidMediaTypeException e) {
            throw UNSUPPORTED_FORMAT.refusal(
                    "Content-Type \"%s\" is malformed or names an unknown charset. Name one such as charset=GBK.",
                    Texts.shorten(header));
        }
    }
}
