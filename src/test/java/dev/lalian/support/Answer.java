package dev.lalian.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ErrorCode;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the service answered. */
public final class Answer {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final HttpResponse<byte[]> response;

    Answer(HttpResponse<byte[]> response) {
        this.response = response;
    }

    public int status() {
        return response.statusCode();
    }

    public byte[] bytes() {
        return response.body();
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public JsonNode json() {
        return JSON.readTree(bytes());
    }

    /** Reads one line of an export, keeping the digits of its numbers. */
    public static JsonNode parse(String line) {
        return JSON.readTree(line);
    }

    /** The header's first value, or null. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public String allHeaders() {
        return response.headers().map().toString();
    }

    /** A problem's cause and remedy. */
    public String detail() {
        return json().required("detail").asString();
    }

    public long id() {
        return ok().json().required("id").longValue();
    }

    /** These fields of the answer, as one line; {@code "counts/rows"} reaches inside. */
    public String fields(String... paths) {
        JsonNode answer = json();
        return Arrays.stream(paths)
                .map(path -> text(answer.requiredAt("/" + path)))
                .collect(joining("|"));
    }

    /** A receipt's counts that are not zero: {@code "rows=2 inserted=2"}. */
    public String counts() {
        return ok().json()
                .required("counts")
                .propertyStream()
                .filter(count -> count.getValue().longValue() != 0)
                .map(count -> count.getKey() + "=" + count.getValue())
                .collect(joining(" "));
    }

    public Answer ok() {
        assertThat(status()).as(this::toString).isEqualTo(200);
        return this;
    }

    public Answer refused(ErrorCode code) {
        assertThat(status()).as(this::toString).isEqualTo(code.status());
        assertThat(header("Content-Type")).as(this::toString).startsWith("application/problem+json");
        assertThat(json().path("code").asString()).as(this::toString).isEqualTo(code.name());
        return this;
    }

    /** The answer's {@code rows}, each as the values of these columns: {@code "1|a|null"}. */
    public List<String> rows(String... columns) {
        return list("rows", columns);
    }

    /** As {@link #rows}, for the array in another field. */
    public List<String> list(String field, String... columns) {
        return ok().json()
                .required(field)
                .valueStream()
                .map(row -> line(row, columns))
                .toList();
    }

    private static String line(JsonNode row, String... columns) {
        if (row.isNull()) {
            return "null";
        }
        return Arrays.stream(columns).map(row::required).map(Answer::text).collect(joining("|"));
    }

    private static String text(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }

    @Override
    public String toString() {
        return response.request().method() + " " + response.uri() + " answered " + status() + " " + text();
    }
}
