package dev.lalian.alert;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.alert.receiver.Notice;
import dev.lalian.alert.receiver.Receiver;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes one call of a webhook, in bounded time and memory. */
final class WebhookClient {
    /** For the whole call, the answer's body included. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int MOST_ANSWER_BYTES = 8_192;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(PATIENCE)
            .build();
    private final Duration patience;

    /**
     * @param cause for the log. It quotes neither the receiver nor an exception's message, since both may repeat the URL
     * @param retryAfter how long the receiver asks to be left alone
     */
    record Failure(String cause, Duration retryAfter) {
        static Optional<Failure> of(String cause) {
            return Optional.of(new Failure(cause, Duration.ZERO));
        }
    }

    WebhookClient(Duration patience) {
        this.patience = patience;
    }

    /** Empty if the receiver has taken it. */
    Optional<Failure> send(Receiver receiver, Notice notice, Instant now) throws InterruptedException {
        ByteBuffer answer = ByteBuffer.allocate(MOST_ANSWER_BYTES);
        CompletableFuture<HttpResponse<Void>> call = http.sendAsync(
                receiver.request(notice, now),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(piece ->
                        piece.ifPresent(bytes -> answer.put(bytes, 0, Math.min(bytes.length, answer.remaining())))));
        try {
            HttpResponse<Void> response = call.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                return Optional.of(new Failure("status " + response.statusCode(), retryAfter(response)));
            }
            return receiver.faultIn(Arrays.copyOf(answer.array(), answer.position()))
                    .flatMap(Failure::of);
        } catch (TimeoutException hanging) {
            return Failure.of("no answer in time");
        } catch (ExecutionException failure) {
            return Failure.of(
                    requireNonNullElse(failure.getCause(), failure).getClass().getSimpleName());
        } finally {
            // Closes the connection of a call that has not ended.
            call.cancel(true);
        }
    }

    private static Duration retryAfter(HttpResponse<?> response) {
        return response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
    }
}
