package dev.lalian;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What keeps the source easy to find one's way in, and cannot be seen in the compiled classes. */
class SourceLayoutTest {
    private static final Path MAIN = Path.of("src/main/java/dev/lalian");
    private static final int MOST_FILES_IN_A_FOLDER = 25;

    /** Each package, and the relations of the catalog that only it names in SQL. */
    private static final Map<String, List<String>> OWNED = Map.ofEntries(
            Map.entry("table", List.of("tables", "definitions", "revision_marks")),
            Map.entry("ledger", List.of("loads", "rejects", "usual_readings")),
            Map.entry("extract", List.of("pools", "pool_chunks", "extracts", "extract_parts")),
            Map.entry("correction", List.of("rollbacks", "rollback_tables")),
            Map.entry("erasure", List.of("erasures", "erased_keys")),
            Map.entry(
                    "warehouse",
                    List.of("derived", "dependencies", "summary_storages", "counted_revisions", "sql_view_names")),
            Map.entry("commit", List.of("commits", "past_starts", "erased_versions", "load_tags")),
            Map.entry("history", List.of("excerpts", "excerpt_chunks")),
            Map.entry("access", List.of("tokens", "audit")),
            Map.entry("db", List.of("bi_roles")),
            Map.entry("alert", List.of("outbox", "webhook_turns")),
            Map.entry("query", List.of("mask_key")));

    private static final Pattern GONE = Pattern.compile("(?:DROP TABLE|ALTER TABLE(?= \\w+ RENAME TO)) (\\w+)");
    private static final Pattern CREATED =
            Pattern.compile("(?:CREATE (?:UNLOGGED )?TABLE|RENAME TO) (?:IF NOT EXISTS )?(?:lalian\\.)?(\\w+)");
    private static final Pattern NAMED =
            Pattern.compile("\\b(?:FROM|JOIN|INTO|UPDATE|USING|LOCK(?: TABLE)?)\\s+(?:lalian\\.)?([a-z_]+)\\b");
    private static final Pattern WRITES = Pattern.compile(
            "\\b(?:INSERT INTO|MERGE INTO|DELETE FROM|UPDATE \\S+ (?:\\w+ )?SET|TRUNCATE|DROP (?:TABLE|VIEW)|CREATE (?:OR|TABLE|VIEW))\\b");

    @Test
    void noFileNameOccursTwice() throws IOException {
        Map<String, Long> names = sources(Path.of("src"), Path.of("benchmark/src")).stream()
                .collect(groupingBy(file -> file.getFileName().toString(), counting()));

        assertThat(names).allSatisfy((name, count) -> assertThat(count).as(name).isOne());
    }

    @Test
    void noFolderIsCrowded() throws IOException {
        Map<Path, Long> folders = sources(Path.of("src"), Path.of("benchmark/src")).stream()
                .collect(groupingBy(Path::getParent, counting()));

        assertThat(folders)
                .allSatisfy((folder, count) ->
                        assertThat(count).as("%s", folder).isLessThanOrEqualTo(MOST_FILES_IN_A_FOLDER));
    }

    @Test
    void everyRelationOfTheCatalogHasAnOwner() throws IOException {
        List<String> created = new ArrayList<>();
        List<String> gone = new ArrayList<>();
        try (Stream<Path> migrations = Files.list(Path.of("db/migration"))) {
            for (Path migration : migrations.toList()) {
                created.addAll(found(CREATED, migration));
                gone.addAll(found(GONE, migration));
            }
        }

        created.removeAll(gone);

        assertThat(OWNED.values().stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(created);
    }

    @Test
    void onlyItsOwnerNamesARelation() throws IOException {
        for (Path file : sources(MAIN)) {
            List<String> foreign = OWNED.entrySet().stream()
                    .filter(owner -> !file.startsWith(MAIN.resolve(owner.getKey())))
                    .flatMap(owner -> owner.getValue().stream())
                    .toList();

            assertThat(found(NAMED, file)).as("%s", file).doesNotContainAnyElementsOf(foreign);
        }
    }

    @Test
    void queryOnlyReads() throws IOException {
        for (Path file : sources(MAIN.resolve("query"))) {
            assertThat(Files.readString(file)).as("%s", file).doesNotContainPattern(WRITES);
        }
    }

    private static List<String> found(Pattern pattern, Path file) throws IOException {
        return pattern.matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<Path> sources(Path... roots) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path root : roots) {
            try (Stream<Path> all = Files.walk(root)) {
                all.filter(file -> file.toString().endsWith(".java") && !file.endsWith("package-info.java"))
                        .forEach(files::add);
            }
        }
        return files;
    }
}
