package dev.lalian.client.pull;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.support.ServiceProcess;
import dev.lalian.support.TableUnderTest;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PullFaultsTest extends PullTestCase {
    /** Nothing but the cursor keeps these from being doubled. */
    private static final String EVENTS_WITHOUT_KEY = """
            {"kind": "events", "eventTime": "at", "columns": [{"name": "id", "type": "integer"}, {"name": "at", "type": "timestamp"}]}""";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSourceThatDiesHalfwayLoadsNothing(boolean ofMariaDb) throws Exception {
        source = ofMariaDb ? newMariaDb() : newPostgres();
        source.execute("CREATE TABLE src AS SELECT seq AS id, repeat('x', 100) AS v FROM "
                + (ofMariaDb ? "seq_1_to_3000" : "generate_series(1, 3000) seq"));
        table.define(TableUnderTest.ID_AND_VALUE).ok();
        URI server = URI.create(source.url().substring("jdbc:".length()));
        try (FaultyProxy proxy = new FaultyProxy(server.getPort())) {
            proxy.cutAnswer(ofMariaDb ? "`v` FROM" : "COPY (", 150_000);
            List<Object> command = command("src", 1);
            command.set(
                    command.indexOf(source.url()),
                    source.url().replace(server.getAuthority(), "127.0.0.1:" + proxy.port()));

            assertThat(lalian.run(command).exited(1).err()).contains("The database of --jdbc failed");
            assertThat(table.statuses()).isEmpty();
            assertThat(lalian.run(command).ok().out()).contains("inserted 3,000");
        }
    }

    @Test
    void aKilledClientLeavesNoFileAndItsRerunDoublesNothing() throws Exception {
        source = newMariaDb();
        // New York's clocks skip this time.
        source.execute("CREATE TABLE src (id int, at datetime)", "INSERT INTO src VALUES (1, '2024-03-10 02:30')");
        table.define(EVENTS_WITHOUT_KEY).ok();
        List<Object> command = command("src", 10, "--since", "at", "--overlap", 0);
        Path temporary = Files.createDirectory(directory.resolve("temporary"));
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            CompletableFuture<Process> client = new CompletableFuture<>();
            proxy.cutAnswer(
                    "POST /", 0, () -> client.join().destroyForcibly().onExit().join());
            client.complete(lalian.with("LALIAN_URL", proxy.url())
                    .with("JDK_JAVA_OPTIONS", "-Duser.timezone=America/New_York -Djava.io.tmpdir=" + temporary)
                    .process(command)
                    .start());
            assertThat(client.join().waitFor()).isEqualTo(128 + 9);
            assertThat(temporary).isEmptyDirectory();

            source.execute("INSERT INTO src VALUES (2, '2024-03-10 02:31')");
            proxy.cutAnswer("POST /", 0);
            lalian.with("LALIAN_URL", proxy.url()).run(command).ok();
        }

        assertThat(rows("id", "at")).containsExactly("1|2024-03-10T02:30:00", "2|2024-03-10T02:31:00");
    }

    @Test
    void ofTwoPullsAtOnceTheLoserGoesOnFromTheWinner() throws Exception {
        source = newPostgres();
        source.execute("CREATE TABLE src (id int, at timestamp)");
        table.define(EVENTS_WITHOUT_KEY).ok();
        int lock = table.name().hashCode() & Integer.MAX_VALUE;
        List<Object> command = command(
                "SELECT * FROM src WHERE pg_advisory_xact_lock_shared(" + lock + ")::text = ''",
                1,
                "--since",
                "id",
                "--overlap",
                0);
        List<CompletableFuture<CommandRun>> pulls = new ArrayList<>();
        try (Connection gate = source.source().getConnection()) {
            gate.createStatement().execute("SELECT pg_advisory_lock(" + lock + ")");
            for (int id = 1; id <= 2; id++) {
                source.execute("INSERT INTO src VALUES (" + id + ", '2024-03-01')");
                pulls.add(CompletableFuture.supplyAsync(() -> lalian.run(command), work -> new Thread(work).start()));
                ServiceProcess.patiently()
                        .until(() -> source.jdbc()
                                        .sql("SELECT count(*) FROM pg_locks WHERE NOT granted AND objid = " + lock)
                                        .query(Integer.class)
                                        .single()
                                == pulls.size());
            }
        }

        assertThat(pulls.stream().map(pull -> pull.join().ok().err()))
                .anyMatch(notices -> notices.contains("read again"));
        assertThat(rows("id")).containsExactly("1", "2");
    }

    @Test
    void mistakesAreNamed() throws Exception {
        source = newPostgres();
        source.execute(
                "CREATE TABLE src (id int PRIMARY KEY, v text)",
                "CREATE SEQUENCE counter",
                "INSERT INTO src VALUES (1, 'a')");

        assertThat(pull(1).exited(1).err()).contains("--create");
        assertThat(pull(1, "--create", "--dry-run").ok().err()).contains("This would make");
        assertThat(api.get(table.path()).status()).isEqualTo(404);
        assertThat(pull(1, "--create", "--since", "nope").exited(2).err()).contains("It has id, v.");
        assertThat(pull(1, "--since", "v").exited(2).err()).contains("no time, date or exact number");
        assertThat(lalian.run(command("nowhere", 1)).exited(1).err()).contains("nowhere");
        assertThat(lalian.run(command("SELECT nextval('counter') AS id, v FROM src", 1))
                        .exited(1)
                        .err())
                .contains("read-only");
        assertThat(lalian.run(command("SELECT id FROM src", 1)).exited(1).err()).contains("INVALID_EXTRACT");
        assertThat(table.statuses()).containsExactly("refused");
    }
}
