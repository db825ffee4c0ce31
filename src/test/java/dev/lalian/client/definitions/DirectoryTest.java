package dev.lalian.client.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Its token sees only the test's own tables, whose names start with what {@code @} stands for. */
abstract class DirectoryTest extends ClientTest {
    protected final String prefix = newTableName() + "_";
    protected Path files;

    @BeforeEach
    void limitToken() {
        files = directory.resolve("warehouse");
        lalian = lalian.with("LALIAN_TOKEN", adminOf(prefix + "*"));
    }

    protected String adminOf(String tables) {
        return api.post("/tokens", """
                {"name": "%s", "role": "admin", "tables": ["%s"], "unmasked": true}""".formatted(newTableName(), tables))
                .ok()
                .json()
                .get("token")
                .asString();
    }

    protected String named(String text) {
        return text.replace("@", prefix);
    }

    protected Path file(String name) {
        return files.resolve(named(name) + ".json");
    }

    protected void write(String name, String json) throws IOException {
        Files.createDirectories(file(name).getParent());
        Files.writeString(file(name), named(json));
    }

    protected void edit(String name, String from, String to) throws IOException {
        String text = Files.readString(file(name));
        assertThat(text).contains(named(from));
        write(name, text.replace(named(from), named(to)));
    }

    protected CommandRun run(String command, Object... options) {
        return lalian.run(command, files, List.of(options));
    }

    /** With {@code @} in place of the prefix. */
    protected String said(CommandRun run) {
        return (run.out() + run.err()).replace(prefix, "@").replaceAll(" +", " ");
    }
}
