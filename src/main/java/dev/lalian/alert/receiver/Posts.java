package dev.lalian.alert.receiver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpRequest;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the formats share. */
final class Posts {
    private Posts() {}

    static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }

    /** A text message as DingTalk and WeCom both take it. */
    static ObjectNode robotText(Notice notice) {
        ObjectNode body = object().put("msgtype", "text");
        body.putObject("text").put("content", notice.asText());
        return body;
    }

    static HttpRequest.Builder json(URI url, ObjectNode body) {
        return HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json; charset=utf-8")
                .header("User-Agent", "Lalian")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
    }

    /** HMAC-SHA256, in Base64. */
    static String signature(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** For a receiver that answers 200 to everything, and has taken a message only if a field of its answer is 0. */
    static Optional<String> faultUnlessZero(byte[] answer, String field) {
        JsonNode code;
        try {
            code = JsonMapper.shared().readTree(answer).path(field);
        } catch (JacksonException unreadable) {
            return Optional.of("an answer that is no JSON");
        }
        if (!code.isInt()) {
            return Optional.of("an answer without " + field);
        }
        return code.intValue() == 0 ? Optional.empty() : Optional.of(field + " " + code.intValue());
    }
}
