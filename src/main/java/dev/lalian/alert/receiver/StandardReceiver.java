package dev.lalian.alert.receiver;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Plain JSON, signed as the Standard Webhooks specification says. */
public final class StandardReceiver implements Receiver {
    private static final Pattern SECRET =
            Pattern.compile("whsec_((?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)");

    private final URI url;
    private final byte[] key;

    private StandardReceiver(URI url, byte[] key) {
        this.url = url;
        this.key = key;
    }

    /** Empty unless the secret is {@code whsec_} and at least 24 bytes in Base64. */
    public static Optional<Receiver> of(URI url, String secret) {
        Matcher parts = SECRET.matcher(secret);
        return parts.matches()
                ? Optional.of(new StandardReceiver(url, Base64.getDecoder().decode(parts.group(1))))
                : Optional.empty();
    }

    @Override
    public HttpRequest request(Notice notice, Instant now) {
        ObjectNode body = Posts.object()
                .put("id", notice.id().toString())
                .put("type", notice.event())
                .put("timestamp", notice.raisedAt().toString())
                .put("text", notice.title() + "\n" + notice.details())
                .put("url", notice.link())
                .set("data", notice.data());
        String timestamp = Long.toString(now.getEpochSecond());
        return Posts.json(url, body)
                .header("webhook-id", notice.id().toString())
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", "v1," + Posts.signature(key, notice.id() + "." + timestamp + "." + body))
                .build();
    }

    @Override
    public Duration pace() {
        return Duration.ZERO;
    }
}
