package dev.lalian.alert.receiver;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A group robot of WeCom. The key in its URL is its only secret. */
public final class WeComReceiver implements Receiver {
    private final URI url;

    public WeComReceiver(URI url) {
        this.url = url;
    }

    @Override
    public HttpRequest request(Notice notice, Instant now) {
        return Posts.json(url, Posts.robotText(notice)).build();
    }

    @Override
    public Optional<String> faultIn(byte[] answer) {
        return Posts.faultUnlessZero(answer, "errcode");
    }

    /** It takes 20 messages a minute. */
    @Override
    public Duration pace() {
        return Duration.ofMillis(3_100);
    }
}
