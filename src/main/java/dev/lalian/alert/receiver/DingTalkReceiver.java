package dev.lalian.alert.receiver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A custom robot of DingTalk. It mentions only those in the field {@code at}, which is never sent. */
public final class DingTalkReceiver implements Receiver {
    private final URI url;
    private final @Nullable String secret;

    public DingTalkReceiver(URI url, @Nullable String secret) {
        this.url = url;
        this.secret = secret;
    }

    @Override
    public HttpRequest request(Notice notice, Instant now) {
        return Posts.json(secret == null ? url : signed(secret, now.toEpochMilli()), Posts.robotText(notice))
                .build();
    }

    private URI signed(String key, long millis) {
        String signature = Posts.signature(key.getBytes(UTF_8), millis + "\n" + key);
        return URI.create(url + (url.getRawQuery() == null ? "?" : "&") + "timestamp=" + millis + "&sign="
                + URLEncoder.encode(signature, UTF_8));
    }

    @Override
    public Optional<String> faultIn(byte[] answer) {
        return Posts.faultUnlessZero(answer, "errcode");
    }

    /** More than 20 messages in a minute silence a robot for ten minutes. */
    @Override
    public Duration pace() {
        return Duration.ofMillis(3_100);
    }
}
