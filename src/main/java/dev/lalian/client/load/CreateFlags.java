package dev.lalian.client.load;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.common.FieldNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The options with which a load makes its table. */
public final class CreateFlags {
    @Option(names = "--create", description = "Makes the table from the source's columns, unless it exists.")
    boolean create;

    @Option(
            names = "--key",
            paramLabel = "COLUMN",
            split = ",",
            description = "With --create, the key. By default a source's primary key, or a guess.")
    private List<String> key = new ArrayList<>();

    /** As the source names its columns. Empty if none is given. */
    public List<String> key() {
        return key;
    }

    void check() {
        if (!key.isEmpty() && !create) {
            throw CommandFailure.usage("--key needs --create. An existing table has its key in its definition.");
        }
    }

    /** The columns of a definition that {@code --key} means. */
    List<String> keyIn(JsonNode definition) {
        return key.stream()
                .map(given -> definition
                        .path("columns")
                        .valueStream()
                        .filter(column -> Stream.of("name", "source")
                                .anyMatch(field -> column.has(field)
                                        && FieldNames.fold(column.get(field).asString())
                                                .equals(FieldNames.fold(given))))
                        .map(column -> column.path("name").asString())
                        .findFirst()
                        .orElseThrow(() -> CommandFailure.usage("--key: there is no column %s.", given)))
                .toList();
    }
}
