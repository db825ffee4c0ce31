package dev.lalian.client.load;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRunner;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A test of {@code load}, with a table and files of its own. */
abstract class LoadScenario extends ClientTest {
    static final String ID_VALUE_AND_CITY = """
            {"key": ["id"], "checks": [{"name": "no bad", "rows": ["v:ne:bad"]}],
             "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}, {"name": "city", "type": "text"}]}""";
    static final String HEADER = "id,v,city";

    TableUnderTest table;

    @BeforeEach
    void defineTable() {
        table = newTable(ID_VALUE_AND_CITY);
    }

    Path write(String name, String... lines) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, Stream.of(lines).map(line -> line + "\n").collect(Collectors.joining()));
    }

    List<String> rows() {
        return api.get(table.path() + "/rows").rows("id", "v", "city");
    }

    CommandRunner as(String role) {
        return lalian.with(
                "LALIAN_TOKEN",
                api.post("/tokens", "{\"name\": \"%s\", \"role\": \"%s\"}".formatted(newTableName(), role))
                        .fields("token"));
    }
}
