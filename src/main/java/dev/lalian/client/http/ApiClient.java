package dev.lalian.client.http;

import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.security.InvalidAlgorithmParameterException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.util.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Sends calls to the service, and sends them again while it is away or busy. A refusal is an {@link ApiRefusal}. Threads may share it. */
public final class ApiClient implements Closeable {
    /** Longer than the service takes for a page, or than a command asks it to wait for a load. */
    private static final Timeout LONGEST_SILENCE = Timeout.ofSeconds(90);

    private static final Set<Integer> PASSING = Set.of(429, 502, 503, 504);

    private final ServiceAddress address;
    private final Duration retryFor;
    private final Printer printer;
    private final CloseableHttpClient http = HttpConnections.open();

    public ApiClient(ServiceAddress address, Duration retryFor, Printer printer) {
        this.address = address;
        this.retryFor = retryFor;
        this.printer = printer;
    }

    public String url() {
        return address.url();
    }

    public ApiReply send(ApiCall call) throws IOException {
        return download(call, answer -> new ApiReply(answer.status(), readJson(answer)));
    }

    /** One try, for a caller that has another way to go on. Empty if the service is away or busy, or its answer is lost. */
    public Optional<ApiReply> sendOnce(ApiCall call) throws IOException {
        try {
            return Optional.of(tryOnce(call, answer -> new ApiReply(answer.status(), readJson(answer)), false));
        } catch (ServiceUnreached failure) {
            return Optional.empty();
        }
    }

    /** The entries of a list, from all its pages. */
    public List<JsonNode> listAll(ApiCall firstPage, String field) throws IOException {
        List<JsonNode> entries = new ArrayList<>();
        for (ApiCall call = firstPage; ; ) {
            JsonNode page = send(call).json();
            page.required(field).forEach(entries::add);
            if (!page.hasNonNull("next")) {
                return entries;
            }
            call = ApiCall.following(page.get("next").asString());
        }
    }

    public <T, E extends Exception> T download(ApiCall call, ApiDownload.Receiver<T, E> receiver)
            throws IOException, E {
        RetryPauses pauses = new RetryPauses(address.url(), retryFor, printer);
        boolean answerWasLost = false;
        while (true) {
            try {
                return tryOnce(call, receiver, answerWasLost);
            } catch (ServiceUnreached failure) {
                answerWasLost |= failure.mayHaveArrived();
                pauses.waitAfter(failure);
            }
        }
    }

    private <T, E extends Exception> T tryOnce(ApiCall call, ApiDownload.Receiver<T, E> receiver, boolean answerWasLost)
            throws IOException, E {
        HttpUriRequestBase request = request(call);
        try {
            ApiDownload answer = new ApiDownload(execute(request));
            if (answer.status() / 100 == 2) {
                return receiver.receive(answer);
            }
            if (PASSING.contains(answer.status())) {
                throw new ServiceUnreached(
                        isJson(answer)
                                ? readJson(answer).path("detail").asString()
                                : "It answered " + answer.status() + ".",
                        true);
            }
            JsonNode problem = readJson(answer);
            throw problem.has("code") ? new ApiRefusal(problem, answerWasLost) : strangeAnswer(answer);
        } finally {
            // A connection whose answer was read to its end is back in the pool by now. Any other is dropped.
            request.cancel();
        }
    }

    private HttpUriRequestBase request(ApiCall call) {
        HttpUriRequestBase request =
                new HttpUriRequestBase(call.method().name(), URI.create(address.url() + call.target()));
        request.setHeader(HttpHeaders.AUTHORIZATION, address.authorization());
        call.headers().forEach(request::setHeader);
        if (call.body() != null) {
            request.setEntity(ReportedUpload.ifLarge(call.body(), printer));
        }
        request.setConfig(RequestConfig.custom()
                .setProtocolUpgradeEnabled(false)
                // A call that is refused for its token or its parameters then costs no upload.
                .setExpectContinueEnabled(call.body() != null && ReportedUpload.isLarge(call.body()))
                .setResponseTimeout(call.slow() ? Timeout.DISABLED : LONGEST_SILENCE)
                .build());
        return request;
    }

    private ClassicHttpResponse execute(HttpUriRequestBase request) throws IOException {
        try {
            return http.executeOpen(null, request, null);
        } catch (FileNotFoundException | FileSystemException ofTheBody) {
            throw ofTheBody;
        } catch (IOException failure) {
            if (isUntrusted(failure)) {
                throw CommandFailure.serviceAway(
                        "%s gave no connection that Java trusts: %s. For a certificate of your own, set javax.net.ssl.trustStore and trustStorePassword.",
                        address.url(), String.valueOf(failure.getMessage()));
            }
            throw ServiceUnreached.after(failure);
        }
    }

    /** Without its password a trust store seems empty, which Java reports as a bad parameter. */
    private static boolean isUntrusted(IOException failure) {
        return failure instanceof SSLHandshakeException
                || failure instanceof SSLPeerUnverifiedException
                || ExceptionUtils.getRootCause(failure) instanceof InvalidAlgorithmParameterException;
    }

    private JsonNode readJson(ApiDownload answer) throws IOException {
        if (answer.status() == HttpStatus.SC_NO_CONTENT) {
            return MissingNode.getInstance();
        }
        if (!isJson(answer)) {
            throw strangeAnswer(answer);
        }
        return ClientJson.MAPPER.readTree(answer.body().readAllBytes());
    }

    private static boolean isJson(ApiDownload answer) {
        return answer.header(HttpHeaders.CONTENT_TYPE).orElse("").matches("application/(problem\\+)?json.*");
    }

    /** For an answer that lacks what the service would have sent, as the sign-in page of a proxy does. */
    public CommandFailure strangeAnswer(ApiDownload answer) {
        return CommandFailure.serviceAway(
                "%s answered %d, and not as Lalian does. Check LALIAN_URL, and any proxy in between.",
                address.url(), answer.status());
    }

    @Override
    public void close() throws IOException {
        http.close();
    }
}
