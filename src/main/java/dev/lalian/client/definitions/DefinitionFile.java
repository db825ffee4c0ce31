package dev.lalian.client.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lalian.client.output.PendingFile;
import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.CommandFailure;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The file of one definition. */
public record DefinitionFile(Path path) {
    static final String ENDING = ".json";

    private static final int MOST_BYTES = 16 << 20;

    /** Refuses what is no JSON object, naming the line. */
    public ObjectNode read() throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) > MOST_BYTES) {
            throw CommandFailure.refusal("%s is no file of up to %d MB. Move it away.", path, MOST_BYTES >> 20);
        }
        try {
            JsonNode content = ClientJson.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Files.readAllBytes(path));
            if (content instanceof ObjectNode definition) {
                // A number such as 1e99999 can be read, but not sent.
                byte[] unused = ClientJson.MAPPER.writeValueAsBytes(definition);
                return definition;
            }
            throw CommandFailure.refusal("%s holds no JSON object. A definition starts with {.", path);
        } catch (JacksonException malformed) {
            TokenStreamLocation at = malformed.getLocation();
            throw CommandFailure.refusal(
                    "%s%s: %s. Correct it, and save it as UTF-8.",
                    path,
                    at == null || at.getLineNr() < 1 ? "" : ", line " + at.getLineNr(),
                    withoutJargon(malformed.getOriginalMessage()));
        }
    }

    /** Empty if there is none, or none that can be read as JSON. */
    public Optional<ObjectNode> readIfSound() throws IOException {
        try {
            return Optional.of(read());
        } catch (CommandFailure unsound) {
            return Optional.empty();
        }
    }

    public boolean exists() {
        return Files.exists(path);
    }

    /** Whole or not at all. Each field, column, check, join and measure gets a line, so that a change is one line of a diff. */
    public void write(ObjectNode definition) throws IOException {
        Path target = exists() ? path.toRealPath() : path.toAbsolutePath();
        Files.createDirectories(target.getParent());
        try (PendingFile file = new PendingFile(target)) {
            Channels.newOutputStream(file.channel()).write((spread(definition, "") + "\n").getBytes(UTF_8));
            file.putInPlace();
        }
    }

    public static String inOneLine(JsonNode value) {
        if (!value.isContainer()) {
            return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : value.toString();
        }
        return members(value, (name, member) -> inOneLine(member))
                .collect(joining(", ", value.isArray() ? "[" : "{", value.isArray() ? "]" : "}"));
    }

    private static String spread(JsonNode value, String indent) {
        String inner = "\n" + indent + "  ";
        return members(
                        value,
                        (name, member) ->
                                indent.isEmpty() && isLong(name, member) ? spread(member, "  ") : inOneLine(member))
                .collect(joining(
                        "," + inner,
                        (value.isArray() ? "[" : "{") + inner,
                        "\n" + indent + (value.isArray() ? "]" : "}")));
    }

    private static boolean isLong(String field, JsonNode value) {
        return !value.isEmpty()
                && (field.equals("columns") || value.valueStream().allMatch(JsonNode::isObject));
    }

    private static Stream<String> members(JsonNode container, BiFunction<String, JsonNode, String> text) {
        return container.isArray()
                ? container.valueStream().map(element -> text.apply("", element))
                : container
                        .propertyStream()
                        .map(field -> ClientJson.MAPPER.writeValueAsString(field.getKey()) + ": "
                                + text.apply(field.getKey(), field.getValue()));
    }

    /** The parser goes on to name its own classes and settings. */
    private static String withoutJargon(String message) {
        return message.replaceFirst(
                        "(?s)[:(]? ?\\(?(start marker|for \\w+ starting|not recognized as one|enable `|bound as|found after value).*",
                        "")
                .strip();
    }
}
