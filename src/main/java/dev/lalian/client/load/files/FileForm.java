package dev.lalian.client.load.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hc.client5.http.entity.mime.AbstractContentBody;
import org.apache.hc.client5.http.entity.mime.ContentBody;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.client5.http.entity.mime.MultipartPartBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.net.PercentCodec;

/** Files as {@code multipart/form-data}. */
final class FileForm {
    private final ContentType type;
    // The library's own boundary is always the same, and so a file might hold it.
    private final MultipartEntityBuilder form = MultipartEntityBuilder.create()
            .setContentType(ContentType.create("multipart/form-data"))
            .setBoundary("lalian-" + UUID.randomUUID());

    FileForm(ContentType type) {
        this.type = type;
    }

    /** The name is percent-encoded, since a quoted one has no escapes on which all agree. */
    void add(String name, long bytes, IOConsumer<OutputStream> writer) {
        ContentBody content = new AbstractContentBody(type) {
            @Override
            public String getFilename() {
                return name;
            }

            @Override
            public long getContentLength() {
                return bytes;
            }

            @Override
            public void writeTo(OutputStream target) throws IOException {
                writer.accept(target);
            }
        };
        form.addPart(MultipartPartBuilder.create(content)
                .addHeader(
                        "Content-Disposition",
                        "form-data; name=\"file\"; filename*=UTF-8''" + PercentCodec.encode(name, UTF_8))
                .addHeader(HttpHeaders.CONTENT_TYPE, type.toString())
                .build());
    }

    HttpEntity build() {
        return form.build();
    }
}
