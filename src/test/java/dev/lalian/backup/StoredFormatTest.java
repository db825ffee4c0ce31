package dev.lalian.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.lalian.access.AdminToken;
import dev.lalian.backup.Databases.Database;
import dev.lalian.backup.Databases.Service;
import dev.lalian.support.Api;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.test.util.ReflectionTestUtils;

/**
 * Opens what each release stored. {@code -Dfixture.write=<name>} first writes that fixture: with this code, or with the
 * jar that {@code -Dfixture.jar} names.
 */
class StoredFormatTest {

    private static final Path FIXTURES = Path.of("src", "test", "fixtures");
    private static final String DATABASE = "database.sql";
    private static final String BACKUP = "backup.zst";
    private static final String ANSWERS = "answers.txt";

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeIfAsked() throws IOException {
        String release = System.getProperty("fixture.write");
        if (release == null) {
            return;
        }
        Path fixture = Files.createDirectories(FIXTURES.resolve(release));
        Database database = Databases.empty();
        String jar = System.getProperty("fixture.jar");
        if (jar == null) {
            try (Service service = database.serve(folder)) {
                write(fixture, database, service.api());
            }
        } else {
            try (ReleasedJar service = new ReleasedJar(Path.of(jar), database, folder)) {
                write(fixture, database, service.api());
            }
        }
    }

    private static void write(Path fixture, Database database, Api api) throws IOException {
        Scenario story = storyOf(fixture, api);
        story.tell();
        Files.write(fixture.resolve(BACKUP), api.get("/backup").ok().bytes());
        Files.writeString(fixture.resolve(DATABASE), Frozen.sqlOf(database.jdbc()));
        // Last, so that the summary is stored a rollback behind its table.
        Files.writeString(fixture.resolve(ANSWERS), story.answers());
    }

    static List<Path> fixtures() throws IOException {
        try (Stream<Path> releases = Files.list(FIXTURES)) {
            return releases.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aReleasesDatabaseOpensInPlace(Path fixture) throws IOException {
        Database database = storedBy(fixture);
        try (Service service = database.serve(folder)) {
            assertThat(contentsOf(database, "warehouse_clear"))
                    .isNotEmpty()
                    .isEqualTo(contentsOf(database, "warehouse"));
            assertOpen(service, fixture);
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aReleasesBackupIsRestored(Path fixture) throws IOException {
        try (Service service = Databases.empty().serve(folder, "--lalian.restore=" + fixture.resolve(BACKUP))) {
            assertOpen(service, fixture);
        }
    }

    @Test
    void anUpgradeGivesSummariesTheirSqlViewsAndLeavesAUsersOwn() throws IOException {
        Database database = storedBy(FIXTURES.resolve("0.1.0"));
        database.jdbc().execute("CREATE TABLE warehouse.best AS SELECT 1 AS mine");
        try (Service service = database.serve(folder)) {
            assertThat(service.api().get("/reports/best").fields("sqlView")).isEqualTo("warehouse.best$report");
            assertThat(database.jdbc()
                            .queryForList("SELECT mine FROM warehouse.best, warehouse.sales, warehouse.best$report"))
                    .isNotEmpty();
        }
    }

    /** No fixture has pointers into Parquet or an import with {@code maxRejects}, so this edits one before its upgrade. */
    @Test
    void storedLoadsKeepHowTheirPointersAndBoundsWereRead() throws IOException {
        Database database = storedBy(FIXTURES.resolve("0.1.0-formats"));
        database.jdbc().execute("""
                UPDATE lalian.definitions SET definition = replace(definition, '"type":"text"', '"type":"text","source":"/a/b"')
                WHERE table_id IN (SELECT id FROM lalian.tables WHERE name IN ('parquet_nested', 'erased_parquet'));
                UPDATE lalian.loads SET options = '{"maxRejects":1}' WHERE mode = 'HISTORY'""");

        migrate(database, "latest");

        assertThat(database.jdbc().queryForList("""
                        SELECT concat_ws(' ', t.name, l.date, rule)
                        FROM lalian.loads l JOIN lalian.tables t ON t.id = l.table_id, json_array_elements_text(l.options::json -> 'waive') rule
                        WHERE rule IN ('nested-pointers', 'timed-bounds')""", String.class))
                .containsExactlyInAnyOrder(
                        "parquet_nested 2024-03-01 nested-pointers",
                        "erased_parquet 2024-03-01 nested-pointers",
                        "ndjson 2024-03-01 nested-pointers",
                        "ndjson 2024-03-02 nested-pointers",
                        "imported_history 2024-03-01 timed-bounds");
    }

    @Test
    void anUpgradeUnmasksAdminTokensAndGivesNoTokenAView() throws IOException {
        Database database = storedBy(FIXTURES.resolve("0.1.0"));
        database.jdbc().execute("""
                INSERT INTO lalian.tokens (name, hash, role, tables, created_at, created_by) VALUES
                    ('boss', 'a', 'ADMIN', NULL, now(), 'admin'),
                    ('screen', 'b', 'LOADER', ARRAY['later', (SELECT min(name) FROM lalian.derived), 'shops'], now(), 'admin')""");

        migrate(database, "latest");

        assertThat(database.jdbc()
                        .queryForList(
                                "SELECT concat_ws(' ', name, unmasked, tables) FROM lalian.tokens ORDER BY id",
                                String.class))
                .containsExactly("analyst f {shops}", "boss t", "screen f {later,shops}");
    }

    /** The fixture's only token is a reader's, so this edits the backup. */
    @Test
    void anOldBackupsAdminTokenIsUnmaskedAndAStartReplacesTheLastSuchToken() throws IOException {
        Path edited = folder.resolve("edited.zst");
        try (InputStream old = new ZstdInputStream(
                        Files.newInputStream(FIXTURES.resolve("0.1.0").resolve(BACKUP)));
                OutputStream copy = new ZstdOutputStream(Files.newOutputStream(edited))) {
            copy.write(new String(old.readAllBytes(), ISO_8859_1)
                    .replace("\tREADER\t", "\tADMIN\t")
                    .getBytes(ISO_8859_1));
        }
        try (Service service = Databases.empty().serve(folder, "--lalian.restore=" + edited, "--lalian.admin-token=")) {
            Path file = folder.resolve("admin-token");
            Api first = service.api().as(Files.readString(file).strip());
            assertThat(first.get("/tokens").list("tokens", "name", "unmasked"))
                    .containsExactly("analyst|true", "admin|true");

            Api masked = first.as(first.post("/tokens", "{\"name\": \"masked\", \"role\": \"admin\"}")
                    .ok()
                    .fields("token"));
            masked.delete("/tokens/" + masked.get("/tokens").fields("tokens/1/id"))
                    .ok();
            ReflectionTestUtils.invokeMethod(service.context().getBean(AdminToken.class), "makeIfNone");

            assertThat(first.as(Files.readString(file).strip()).get("/tokens").list("tokens", "name", "unmasked"))
                    .containsExactly("analyst|true", "masked|false", "admin|true");
        }
    }

    @Test
    void aNewerDatabaseIsRefused() {
        Database database = Databases.empty();
        migrate(database, "latest");
        database.jdbc().execute("""
                INSERT INTO lalian.flyway_schema_history
                VALUES (9999, '9999', 'later', 'SQL', 'V9999__later.sql', 1, 'lalian', now(), 1, true)""");

        assertThatThrownBy(() -> database.serve(folder).close())
                .rootCause()
                .hasMessageContaining("The database has format 9999, from a newer release");
    }

    private static List<String> contentsOf(Database database, String schema) {
        return database.jdbc().queryForList("""
                SELECT viewname || query_to_xml(format('SELECT v::text FROM %I.%I v ORDER BY 1', schemaname, viewname), true, true, '')::text
                FROM pg_views WHERE schemaname = ? ORDER BY 1""", String.class, schema);
    }

    @Test
    void aRoleThatMayNotCreateTheClearSchemaIsToldWhatToDo() {
        Database database = Databases.empty();
        migrate(database, "21");
        database.superuser().execute("ALTER DATABASE " + database.name() + " OWNER TO postgres");

        assertThatThrownBy(() -> database.serve(folder).close())
                .rootCause()
                .hasMessageContaining("may not create the schema warehouse_clear");
        database.superuser().execute("CREATE SCHEMA warehouse_clear AUTHORIZATION lalian");
        migrate(database, "latest");
        assertThat(database.jdbc().queryForList("SELECT only_row FROM lalian.mask_key"))
                .hasSize(1);
    }

    private static Database storedBy(Path fixture) throws IOException {
        Database database = Databases.empty();
        try (BackupReader backup = new BackupReader(fixture.resolve(BACKUP))) {
            migrate(database, backup.format().getVersion());
        }
        database.jdbc().execute(Files.readString(fixture.resolve(DATABASE)));
        return database;
    }

    private static void assertOpen(Service service, Path fixture) {
        Scenario story = storyOf(fixture, service.api());
        assertThat(fixture.resolve(ANSWERS)).content(UTF_8).isEqualToNormalizingNewlines(story.answers());
        story.goOn();
    }

    private static Scenario storyOf(Path fixture, Api api) {
        return fixture.endsWith("0.1.0-formats") ? new FormatsStory(api) : new Story(api);
    }

    private static void migrate(Database database, String format) {
        Flyway.configure()
                .dataSource(database.dataSource())
                .schemas("lalian")
                .target(format)
                .load()
                .migrate();
    }
}
