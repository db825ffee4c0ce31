package dev.lalian.client.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;

/** A successful answer whose body is still arriving. */
public final class ApiDownload {
    /** Takes a whole answer. After a lost connection it is called again with a new one, and must start afresh. */
    @FunctionalInterface
    public interface Receiver<T, E extends Exception> {
        T receive(ApiDownload download) throws IOException, E;
    }

    private final ClassicHttpResponse response;

    ApiDownload(ClassicHttpResponse response) {
        this.response = response;
    }

    public int status() {
        return response.getCode();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
    }

    /** It ends only if the body is whole. Its failure is unchecked, and so told from that of a file which the receiver writes. */
    public InputStream body() throws IOException {
        InputStream body = response.getEntity() == null
                ? InputStream.nullInputStream()
                : response.getEntity().getContent();
        return new ProxyInputStream(body) {
            @Override
            protected void handleIOException(IOException failure) {
                throw ServiceUnreached.after(failure);
            }

            /** Closing would read the rest. The sender drops the connection instead. */
            @Override
            public void close() {}
        };
    }
}
