package dev.lalian.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.fingerprint.FingerprintCache;
import dev.lalian.support.Answer;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Autowired;

/** Every fifth seed runs without fingerprints, and so without comparing extracts, and every fourth keeps losing its excerpts. For a long run: {@code mvn test -Dtest=AnyOrderTest -Dtrials=1000 -Dseed=1}. */
class AnyOrderTest extends ServiceTest {
    private static final int STEPS = 35;

    @Autowired
    private FingerprintCache fingerprints;

    /** The seed picks a kind of table and of fault, and 3 to 7 have each of those between them. */
    static LongStream seeds() {
        long first = Long.getLong("seed", 3);
        return LongStream.range(first, first + Long.getLong("trials", 5));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aTableAlwaysEqualsItsActiveLoadsAppliedInOrder(long seed) {
        TableUnderTest table = new TableUnderTest(api, newTableName());
        long budget = fingerprints.budget(seed % 5 == 0 ? 0 : Long.MAX_VALUE);
        try {
            new Trial(table, seed, clock).run(STEPS, step -> {
                if (seed % 8 == 3 || (seed % 8 == 7 && step % 6 == 0)) {
                    jdbc.sql("TRUNCATE excerpts, excerpt_chunks").update();
                }
            });
        } finally {
            fingerprints.budget(budget);
        }
        assertImportsAsExported(table, "ndjson");
        api.delete(table.path() + "?confirm=" + table.name()).ok();
    }

    private void assertImportsAsExported(TableUnderTest table, String format) {
        TableUnderTest copy =
                newTable(api.get(table.path() + "/definition").text().replace("\"hold\"", "\"warn\""));
        Answer export = api.get(table.path() + "/versions?format=" + format).ok();
        api.post(copy.path() + "/loads?mode=history&date=2024-12-31", export.header("Content-Type"), export.bytes())
                .ok();

        assertThat(api.get(copy.path() + "/versions?format=ndjson").text())
                .isEqualTo(api.get(table.path() + "/versions?format=ndjson").text());
        api.delete(copy.path() + "?confirm=" + copy.name()).ok();
    }
}
