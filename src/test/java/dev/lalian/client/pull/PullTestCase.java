package dev.lalian.client.pull;

import static dev.lalian.support.TableUnderTest.march;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.TableUnderTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A source with the table {@code src}, and the name of a table to pull it into. */
abstract class PullTestCase extends ClientTest {
    ScratchDatabase source;
    TableUnderTest table;

    @BeforeEach
    void nameTable() {
        table = new TableUnderTest(api, newTableName());
    }

    List<Object> command(String from, int day, Object... options) {
        List<Object> words = new ArrayList<>(List.of("pull", table.name(), "--from", from, "--date", march(day)));
        words.addAll(source.options());
        words.addAll(List.of(options));
        return words;
    }

    CommandRun pull(int day, Object... options) {
        return lalian.run(command("src", day, options));
    }

    List<String> rows(String... columns) {
        return api.get(table.path() + "/rows").rows(columns);
    }
}
