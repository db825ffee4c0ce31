package dev.lalian.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lalian.backup.Databases.Database;
import dev.lalian.backup.Databases.Server;
import dev.lalian.backup.Databases.Service;
import dev.lalian.db.Failures;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

/** Work on all tables at once. The server's lock table is so small that a few tables stand in for thousands. */
class ManyTablesTest {

    private static final int TABLES = 10;
    private static final int MONTHS = 48;
    private static final int BARE_RELATIONS = 1500;

    @TempDir
    static Path folder;

    private static Server server;

    @BeforeAll
    static void startTheServer() {
        server = new Server(settings -> settings.setServerConfig("max_locks_per_transaction", "10")
                .setServerConfig("max_connections", "50")
                .setServerConfig("autovacuum_worker_slots", "3")
                .setServerConfig("max_worker_processes", "0")
                .setServerConfig("max_wal_senders", "0"));
    }

    @AfterAll
    static void stopTheServer() throws IOException {
        server.close();
    }

    @Test
    void areBackedUpAndRestored() throws IOException {
        Database source = server.empty();
        Path file = folder.resolve("backup.zst");
        try (Service service = source.serve(folder)) {
            IntStream.range(0, TABLES).forEach(number -> fill(service.api(), "facts" + number));
            // It is restored before the view that it reads.
            service.api().put("/views/facts0_outer", """
                    {"from": "facts0_view", "joins": [{"table": "calendar", "on": {"day": "facts0_view.start_date"}}],
                     "filter": ["calendar.year:eq:2024"], "columns": {"id": "facts0_view.id", "v": "facts0_view.v"}}""").ok();
            assertTooManyForOneTransaction(source, "'SELECT FROM ' || oid::regclass");
            Files.write(file, service.api().get("/backup").ok().bytes());
        }

        try (Service restored = server.empty().serve(folder, "--lalian.restore=" + file)) {
            for (int number = 0; number < TABLES; number++) {
                String name = "facts" + number;
                assertThat(restored.api()
                                .get("/views/" + name + (number == 0 ? "_outer" : "_view") + "/versions")
                                .rows("id"))
                        .hasSize(2 * MONTHS);
                assertThat(restored.api()
                                .get("/summaries/" + name + "/totals?windows=all")
                                .rows("v", "ids_all"))
                        .containsExactly("2|" + IntStream.range(0, MONTHS).sum());
            }
        }
    }

    @Test
    void areUpgradedEvenAfterAnInterruption() throws SQLException {
        Database database = server.empty();
        JdbcTemplate jdbc = database.jdbc();
        Flyway.configure()
                .dataSource(database.dataSource())
                .schemas("lalian")
                .target("7")
                .load()
                .migrate();
        jdbc.execute("""
                DO $$BEGIN
                    FOR storage IN 1..%d LOOP
                        EXECUTE 'CREATE TABLE lalian_data.t' || storage || '_log (c1 bigint)';
                        COMMIT;
                    END LOOP;
                END$$""".formatted(BARE_RELATIONS));
        assertTooManyForOneTransaction(database, "'LOCK ' || oid::regclass");

        jdbc.execute("ALTER DATABASE %s SET lock_timeout = '100ms'".formatted(database.name()));
        try (Connection reader = database.dataSource().getConnection();
                Statement statement = reader.createStatement()) {
            statement.execute("BEGIN; TABLE lalian_data.t5_log");
            assertThatThrownBy(() -> database.serve(folder).close()).hasStackTraceContaining("lock timeout");
        }
        jdbc.execute("ALTER DATABASE %s RESET lock_timeout".formatted(database.name()));
        database.serve(folder).close();

        assertThat(jdbc.queryForObject("""
                SELECT count(*) FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
                WHERE relreplident = 'f' AND attname = '_position'""", Integer.class)).isEqualTo(BARE_RELATIONS);
    }

    /** A table with a partition for each month of four years, a view and a summary. */
    private static void fill(Api api, String name) {
        TableUnderTest table = new TableUnderTest(api, name);
        table.define("""
                {"kind": "periodic-fact", "key": ["id"], "period": {"createdAt": "created", "days": 2000}, "columns": [
                  {"name": "id", "type": "integer"}, {"name": "created", "type": "date"}, {"name": "v", "type": "text"}]}""").ok();
        for (int day : new int[] {1, 2}) {
            Stream<String> rows = IntStream.range(0, MONTHS)
                    .mapToObj(id -> "%d,%d-%02d-01,%d".formatted(id, 2020 + id / 12, 1 + id % 12, day));
            table.delta(day, Stream.concat(Stream.of("id,created,v"), rows).toArray(String[]::new))
                    .ok();
        }
        api.put("/views/" + name + "_view", """
                {"from": "%1$s", "joins": [], "columns": {"id": "%1$s.id", "v": "%1$s.v"}}""".formatted(name)).ok();
        api.put("/summaries/" + name, """
                {"from": "%s", "day": "created", "groupBy": ["v"], "measures": {"ids": {"fn": "sum", "column": "id"}}}""".formatted(name)).ok();
    }

    private static void assertTooManyForOneTransaction(Database database, String statement) {
        assertThatThrownBy(() -> database.jdbc().execute("""
                DO $$DECLARE each text; BEGIN
                    FOR each IN SELECT %s FROM pg_class WHERE relnamespace = 'lalian_data'::regnamespace AND relkind = 'r' LOOP
                        EXECUTE each;
                    END LOOP;
                END$$""".formatted(statement)))
                .satisfies(failure ->
                        assertThat(Failures.explain(failure)).hasMessageContaining("max_locks_per_transaction"));
    }
}
