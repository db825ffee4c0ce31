package dev.lalian.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.CommandFailure;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.Method;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.net.PercentCodec;
import org.jspecify.annotations.Nullable;

/**
 * One call of the API. It may be sent several times, so it must be one that changes nothing the second time.
 *
 * @param target the path and the query, encoded
 * @param slow whether the service may be silent for as long as it likes, as it is while it changes a table or measures an export
 */
public record ApiCall(
        Method method,
        String target,
        Map<String, String> headers,
        @Nullable HttpEntity body,
        boolean slow) {
    /** The path is given as its segments after {@code /api/v1}. */
    public static ApiCall get(Object... path) {
        return of(Method.GET, path);
    }

    public static ApiCall post(Object... path) {
        return of(Method.POST, path);
    }

    public static ApiCall put(Object... path) {
        return of(Method.PUT, path);
    }

    public static ApiCall delete(Object... path) {
        return of(Method.DELETE, path);
    }

    /** For the field {@code next} of a page. */
    public static ApiCall following(String next) {
        return new ApiCall(Method.GET, next, Map.of(), null, false);
    }

    private static ApiCall of(Method method, Object... path) {
        String target = Stream.of(path).map(ApiCall::segment).collect(joining("/", "/api/v1/", ""));
        return new ApiCall(method, target, Map.of(), null, method != Method.GET);
    }

    /** Null adds no parameter, and a collection one for each element. */
    public ApiCall with(String parameter, @Nullable Object value) {
        if (value instanceof Collection<?> values) {
            ApiCall call = this;
            for (Object each : values) {
                call = call.with(parameter, each);
            }
            return call;
        }
        return value == null
                ? this
                : new ApiCall(
                        method,
                        target + (target.contains("?") ? "&" : "?") + parameter + "=" + encoded(value),
                        headers,
                        body,
                        slow);
    }

    /** Adds the parameter as {@code true} if it is. */
    public ApiCall withFlag(String parameter, boolean isSet) {
        return isSet ? with(parameter, true) : this;
    }

    public ApiCall withHeader(String name, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(name, value);
        return new ApiCall(method, target, all, body, slow);
    }

    /** A body of a known length cannot be taken for whole if it is cut off. */
    public ApiCall sending(HttpEntity entity) {
        if (!entity.isRepeatable() || entity.getContentLength() < 0) {
            throw new IllegalArgumentException("A body must be repeatable, and know its length.");
        }
        return new ApiCall(method, target, headers, entity, slow);
    }

    public ApiCall sendingJson(Object document) {
        return sending(
                new ByteArrayEntity(ClientJson.MAPPER.writeValueAsBytes(document), ContentType.APPLICATION_JSON));
    }

    public ApiCall slowToAnswer() {
        return new ApiCall(method, target, headers, body, true);
    }

    /** A server would take these for another path, however they are encoded. */
    private static String segment(Object name) {
        if (name.toString().matches("(?s)\\.{0,2}|.*[/\\\\;].*")) {
            throw CommandFailure.usage("\"%s\" is no name of a table. Give the table's name before any path.", name);
        }
        return encoded(name);
    }

    private static String encoded(Object value) {
        return PercentCodec.encode(value.toString(), UTF_8);
    }
}
