package dev.lalian.alert.receiver;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An incoming webhook of Slack. It has no signature, and tells failures by their status. */
public final class SlackReceiver implements Receiver {
    private final URI url;

    public SlackReceiver(URI url) {
        this.url = url;
    }

    /** Beside blocks, {@code text} is only what a notification shows. */
    @Override
    public HttpRequest request(Notice notice, Instant now) {
        ObjectNode body = Posts.object().put("text", notice.title()).put("unfurl_links", false);
        ArrayNode blocks = body.putArray("blocks");
        blocks.addObject().put("type", "section").set("text", plain(notice.title() + "\n" + notice.details()));
        blocks.addObject()
                .put("type", "context")
                .putArray("elements")
                .add(Posts.object()
                        .put("type", "mrkdwn")
                        .put("text", "<" + notice.link().replace("&", "&amp;") + ">"))
                .add(plain(notice.id().toString()));
        return Posts.json(url, body).build();
    }

    private static ObjectNode plain(String text) {
        return Posts.object().put("type", "plain_text").put("text", text).put("emoji", false);
    }

    @Override
    public Duration pace() {
        return Duration.ofSeconds(1);
    }
}
