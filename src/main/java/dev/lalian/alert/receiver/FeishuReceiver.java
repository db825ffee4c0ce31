package dev.lalian.alert.receiver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A custom bot of Feishu or Lark. */
public final class FeishuReceiver implements Receiver {
    private final URI url;
    private final @Nullable String secret;

    public FeishuReceiver(URI url, @Nullable String secret) {
        this.url = url;
        this.secret = secret;
    }

    @Override
    public HttpRequest request(Notice notice, Instant now) {
        ObjectNode body = Posts.object().put("msg_type", "text");
        body.putObject("content").put("text", notice.asText());
        if (secret != null) {
            // Unlike DingTalk, it takes the time and the secret as the key, and signs no text.
            String seconds = Long.toString(now.getEpochSecond());
            body.put("timestamp", seconds).put("sign", Posts.signature((seconds + "\n" + secret).getBytes(UTF_8), ""));
        }
        return Posts.json(url, body).build();
    }

    @Override
    public Optional<String> faultIn(byte[] answer) {
        return Posts.faultUnlessZero(answer, "code");
    }

    /** It takes 100 messages a minute. */
    @Override
    public Duration pace() {
        return Duration.ofMillis(650);
    }
}
