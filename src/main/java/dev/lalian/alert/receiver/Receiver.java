package dev.lalian.alert.receiver;

import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The other end of a webhook. It alone holds the URL and the secret, which must reach no log. */
public interface Receiver {
    /** What to send. It is made anew for each try, since signatures expire. */
    HttpRequest request(Notice notice, Instant now);

    /** For an answer with a status of 2xx: what is wrong all the same. It never quotes the answer, which may repeat the URL. */
    default Optional<String> faultIn(byte[] answer) {
        return Optional.empty();
    }

    /** The least time between two messages that keeps within its rate limit. */
    Duration pace();
}
