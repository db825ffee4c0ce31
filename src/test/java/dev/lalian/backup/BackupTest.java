package dev.lalian.backup;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INTERNAL;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.lalian.access.Caller;
import dev.lalian.backup.Databases.Database;
import dev.lalian.backup.Databases.Service;
import dev.lalian.common.CannotStart;
import dev.lalian.common.Secrets;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class BackupTest {

    private static final Caller ADMIN = Caller.allPowerful("admin");

    @TempDir
    static Path folder;

    private static Database database;
    private static Service source;
    private static String storedAdmin;

    @BeforeAll
    static void fillTheSource() {
        database = Databases.empty();
        source = database.serve(folder);
        new Story(source.api()).tell();
        storedAdmin = token("{\"name\": \"root\", \"role\": \"admin\", \"unmasked\": true}");

        // So large that the file begins to arrive long before the last relation is read.
        TableUnderTest noise = new TableUnderTest(source.api(), "noise");
        noise.define(ID_AND_VALUE.replace("\"text\"", "\"text\", \"mask\": \"hash\""))
                .ok();
        Random random = new Random(1);
        Stream<String> rows = random.longs(30_000).mapToObj(id -> id + "," + random.nextLong());
        noise.full(1, Stream.concat(Stream.of("id,v"), rows).toArray(String[]::new))
                .ok();
    }

    @AfterAll
    static void stopTheSource() {
        source.close();
    }

    @Test
    void aRestoredServiceHasEverythingOfOneMomentAndGoesOn() throws IOException {
        // A summary that is behind would be counted in the background, in either database, while they are compared.
        source.api().get("/summaries/sales/rows").ok();
        List<String> before = new ArrayList<>();
        ByteArrayOutputStream file = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                if (size() == 0) {
                    CompletableFuture.runAsync(() -> {
                                before.addAll(everything(database));
                                assertThat(source.api().get("/backup").status()).isEqualTo(503);
                                new TableUnderTest(source.api(), "noise")
                                        .delta(2, "id,v", "1,meanwhile")
                                        .ok();
                                // The backup has yet to read some of its relations.
                                source.api()
                                        .delete("/tables/noise?confirm=noise")
                                        .refused(BUSY);
                            })
                            .join();
                }
                super.write(bytes, offset, length);
            }
        };
        source.context().getBean(Backups.class).write(ADMIN, file);
        Secrets.write(folder.resolve("admin-token"), storedAdmin);

        Database target = Databases.empty();
        try (Service restored =
                target.serve(folder, "--lalian.restore=" + save(file.toByteArray()), "--lalian.admin-token=")) {
            assertThat(everything(target)).containsExactlyElementsOf(before);
            assertThat(Secrets.read(folder.resolve("admin-token"))).isEqualTo(storedAdmin);

            Story story = new Story(restored.api().as(storedAdmin));
            assertThat(story.answers()).isEqualTo(new Story(source.api()).answers());
            story.goOn();
            assertThatThrownBy(() -> restored.restore(save(file.toByteArray())))
                    .hasMessageContaining("only into an empty database");
        }
    }

    @Test
    void aBadFileChangesNothingAndAnOlderOneIsMigrated() throws IOException {
        byte[] whole = source.api().get("/backup").ok().bytes();
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;
        String text = unpack(whole);

        Database target = Databases.empty();
        try (Service empty = target.serve(folder)) {
            List<String> before = everything(target);
            for (byte[] bad : List.of(
                    new byte[0],
                    "id,v\n".getBytes(UTF_8),
                    Arrays.copyOf(whole, whole.length / 2),
                    Arrays.copyOf(whole, whole.length - 1),
                    flipped,
                    pack(text.replace(BackupWriter.END + "\n", "")))) {
                assertRefused(empty, bad, "cut off or damaged");
            }
            assertRefused(empty, pack(text.replaceFirst("format \\S+", "format 9999")), "from a newer release");
            assertRefused(empty, pack(text.replace("\"_left_live\"", "\"_other\"")), "has no place");
            assertRefused(
                    empty,
                    pack(text.replace("\\.\n" + BackupWriter.END, "x\n\\.\n" + BackupWriter.END)),
                    "did not take");
            assertRefused(empty, pack(FORMAT_2.replace("2024-03-01", "no day")), "did not take");
            target.jdbc().execute("CREATE VIEW warehouse.old AS SELECT 1 AS mine");
            assertRefused(empty, pack(FORMAT_2), "needs the name warehouse.old");
            target.jdbc().execute("DROP VIEW warehouse.old");
            assertThat(everything(target)).containsExactlyElementsOf(before);

            empty.restore(save(pack(FORMAT_2)));
            TableUnderTest old = new TableUnderTest(empty.api(), "old");
            assertThat(old.versions("id", "v")).containsExactly("1|a|01|open");
            TableUnderTest later = new TableUnderTest(empty.api(), "later");
            later.define(ID_AND_VALUE).ok();
            later.full(1, "id,v", "1,a").ok();
            later.assertSound();
        }
    }

    @Test
    void aRestoreThatIsKilledShowsNothingAndCanBeRepeated() throws Exception {
        String restore =
                "--lalian.restore=" + save(source.api().get("/backup").ok().bytes());
        Database target = Databases.empty();
        JdbcTemplate jdbc = target.jdbc();
        try (Service bystander = target.serve(folder);
                Connection writer = target.dataSource().getConnection();
                Statement statement = writer.createStatement()) {
            // So the restore stops just before its last step, with everything else committed.
            statement.execute("BEGIN; LOCK lalian.tables IN ROW EXCLUSIVE MODE");
            Process restoring = target.spawn(folder, List.of(), restore);
            try {
                await().atMost(Duration.ofMinutes(3)).until(() -> !restoring.isAlive() || someoneWaits(jdbc));
                assertThat(restoring.isAlive()).isTrue();
                assertThatThrownBy(() -> bystander.restore(save(pack(FORMAT_2))))
                        .hasMessageContaining("Another instance is restoring");
            } finally {
                restoring.destroyForcibly().waitFor();
            }
            statement.execute("COMMIT");

            assertThat(bystander.api().get("/tables").list("tables", "name")).isEmpty();
            assertThat(bystander.api().get("/tokens").list("tokens", "name")).isEmpty();
            assertThat(jdbc.queryForList("SELECT viewname FROM pg_views WHERE schemaname = 'warehouse'"))
                    .isEmpty();
        }
        try (Service restored = target.serve(folder, restore)) {
            assertThat(new Story(restored.api()).answers()).isEqualTo(new Story(source.api()).answers());
            assertThat(jdbc.queryForList("SELECT nspname FROM pg_namespace WHERE nspname ~ 'lalian'", String.class))
                    .containsExactlyInAnyOrder("lalian", "lalian_data");
        }
    }

    @Test
    void onlyAnAdminOfAllTablesGetsOne() {
        Api api = source.api();
        api.as(token("{\"name\": \"r\", \"role\": \"reader\"}")).get("/backup").refused(FORBIDDEN);
        api.as(token("{\"name\": \"a\", \"role\": \"admin\", \"tables\": [\"shops\"]}"))
                .get("/backup")
                .refused(FORBIDDEN);
    }

    @Test
    void aCallerWhoLeavesHoldsNothingUp() {
        OutputStream gone = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("Gone");
            }
        };
        assertThatThrownBy(() -> source.context().getBean(Backups.class).write(ADMIN, gone))
                .hasRootCauseMessage("Gone");
        source.api().get("/backup").ok();
    }

    @Test
    void aWriterThatCannotBeMadeHoldsNothingUp(@TempDir Path own) throws Exception {
        Process service = database.spawn(own, List.of("-DZstdNativePath=" + own.resolve("missing-library")));
        try {
            Path log = own.resolve("spawned.log");
            await().atMost(Duration.ofMinutes(3))
                    .until(() -> !service.isAlive() || Files.readString(log).contains("Started Lalian"));
            Matcher port = Pattern.compile("started on port (\\d+)").matcher(Files.readString(log));
            assertThat(port.find()).isTrue();
            Api api = new Api(Integer.parseInt(port.group(1))).as(storedAdmin);

            api.get("/backup").refused(INTERNAL);
            api.get("/backup").refused(INTERNAL);
        } finally {
            service.destroyForcibly().waitFor();
        }
    }

    @Test
    void aRelationThatIsDroppedAsItBeginsMakesItBeginAgain() throws SQLException {
        JdbcTemplate jdbc = database.jdbc();
        jdbc.execute("CREATE TABLE lalian_data.replaced (id bigint)");
        try (Connection rebuild = database.dataSource().getConnection();
                Statement statement = rebuild.createStatement()) {
            statement.execute("BEGIN; DROP TABLE lalian_data.replaced");
            CompletableFuture<Answer> backup =
                    CompletableFuture.supplyAsync(() -> source.api().get("/backup"));
            await().until(() -> someoneWaits(jdbc));
            statement.execute("COMMIT");
            backup.join().ok();
        }
    }

    /** From before there were loads, extracts or views in the catalog. */
    private static final String FORMAT_2 = """
            Lalian backup, format 2
            {"takenAt": "2024-03-02T00:00:00Z", "months": {}, "sqlViews": [], \
            "sequences": {"lalian.storage_ids": 1, "lalian.tables_id_seq": 1}, "catalog": [\
            {"name": "lalian.tables", "indexed": true, \
            "columns": ["id", "name", "storage_id", "definition_version", "revision", "live_keys", "versions"]}, \
            {"name": "lalian.definitions", "indexed": true, \
            "columns": ["table_id", "version", "definition", "column_ids", "rebuilt"]}], "data": [\
            {"name": "lalian_data.t1_current", "indexed": true, "columns": ["c1", "c2", "start_date", "_load_id", "_live"]}]}
            1\told\t1\t1\t1\t1\t1
            \\.
            1\t1\t%s\t{1,2}\tf
            \\.
            1\ta\t2024-03-01\t1\tt
            \\.
            End of backup
            """.formatted(ID_AND_VALUE);

    /**
     * Every relation in every schema, with its columns, rows and indexes, and every sequence. It is found apart from
     * how a backup finds it, so that whatever a backup leaves out shows as a difference.
     */
    static List<String> everything(Database database) {
        JdbcTemplate jdbc = database.jdbc();
        return jdbc.queryForList("""
                WITH own AS (
                    SELECT c.*, c.oid::regclass::text AS name FROM pg_class c
                    WHERE relnamespace::regnamespace::text !~ '^(pg_|information_schema)' AND relname !~ '^flyway')
                SELECT concat_ws(' ', name, relkind, relpersistence, reloptions, pg_get_expr(relpartbound, oid),
                    ARRAY(SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
                          WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped
                          ORDER BY CASE relkind WHEN 'v' THEN attnum END, attname),
                    ARRAY(SELECT regexp_replace(pg_get_indexdef(indexrelid), 'INDEX \\S+', '') FROM pg_index
                          WHERE indrelid = own.oid ORDER BY 1),
                    CASE WHEN relkind = 'S' THEN pg_sequence_last_value(oid)::text WHEN relpersistence = 'p' THEN query_to_xml(
                        format('SELECT count(*), md5(string_agg(j, '''' ORDER BY j)) FROM (SELECT (to_jsonb(r) - ''resumes_at'')::text j FROM %s r) r
                                WHERE j NOT LIKE ''%%restore-backup%%''', name), false, true, '')::text END)
                FROM own WHERE relkind NOT IN ('i', 'I') AND name <> 'audit_id_seq' ORDER BY name""", String.class);
    }

    private static boolean someoneWaits(JdbcTemplate jdbc) {
        return !jdbc.queryForList("""
                SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
                WHERE NOT granted AND mode ~ '^Access' AND datname = current_database()""").isEmpty();
    }

    private static void assertRefused(Service service, byte[] file, String cause) {
        assertThatThrownBy(() -> service.restore(save(file)))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining(cause);
    }

    private static String token(String request) {
        return source.api().post("/tokens", request).ok().fields("token");
    }

    private static Path save(byte[] backup) throws IOException {
        return Files.write(Files.createTempFile(folder, "backup", ".zst"), backup);
    }

    private static String unpack(byte[] backup) throws IOException {
        try (InputStream text = new ZstdInputStream(new ByteArrayInputStream(backup))) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    private static byte[] pack(String text) throws IOException {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        try (OutputStream packer = new ZstdOutputStream(backup)) {
            packer.write(text.getBytes(UTF_8));
        }
        return backup.toByteArray();
    }
}
