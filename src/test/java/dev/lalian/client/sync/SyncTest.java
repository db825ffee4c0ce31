package dev.lalian.client.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.TableUnderTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** When a copy goes on, when it starts again, and when it is refused. */
class SyncTest extends CopyTest {

    @ParameterizedTest
    @EnumSource
    void writesOnlyWhatHasChanged(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        List<Object> command = List.of("sync", table.name());

        assertThat(lalian.run(command, database.options()).ok().out()).contains("Copied", "Rows: 2.");
        assertThat(lalian.run(command, database.options()).ok().out()).contains("up to date, at revision 2");
        table.delta(2, "id,v", "1,c").ok();
        assertThat(lalian.run(command, database.options()).ok().out())
                .contains("from revision 2 to 3. Rows: 3, with 2 written and 0 deleted.");
        assertThat(valuesOf(database, "SELECT v FROM " + table.name() + " WHERE id = 1 ORDER BY start_date"))
                .containsExactly("a", "c");
    }

    @ParameterizedTest
    @EnumSource
    void goesOnThroughNewAndRenamedColumnsAndANewName(Product product) throws Exception {
        TableUnderTest table = newTable(definition("a text", "b text"));
        table.full(1, "id,a,b", "1,x,y", "2,x,z").ok();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);

        table.define(definition("b text \"renamedFrom\": \"a\"", "a text \"renamedFrom\": \"b\"", "c date"))
                .ok();
        table.delta(2, "id,a,b,c", "1,y,x,2024-01-01").ok();
        TableUnderTest renamed = new TableUnderTest(api, newTableName());
        table.renameTo(renamed.name()).ok();

        assertThat(syncAndCompare(renamed, database)).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void startsAgainAndKeepsWhatUsersHaveBuiltOnIt(Product product) throws Exception {
        TableUnderTest table = newTable(definition("v text", "n integer"));
        table.full(1, "id,v,n", "1,a,1", "2,b,2").ok();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);
        database.execute("CREATE VIEW mine AS SELECT v FROM copy", "CREATE INDEX by_end ON copy (end_date)");

        table.define(definition("v text", "n decimal")).ok();
        assertThat(syncAndCompare(table, database)).isEqualTo("the column n was integer and is decimal");

        api.put(
                        table.path() + "?rebuild=true",
                        definition("v text", "n decimal").replace("[\"id\"]", "[\"v\"]"))
                .ok();
        assertThat(syncAndCompare(table, database)).contains("another key");

        api.delete(table.path() + "?confirm=" + table.name()).ok();
        table.define(definition("v text")).ok();
        table.full(1, "id,v", "7,g").ok();
        assertThat(syncAndCompare(table, database)).contains("is not in this service");

        assertThat(valuesOf(database, "SELECT v FROM mine")).containsExactly("g");
        assertThat(
                        valuesOf(
                                database,
                                product == Product.MARIADB
                                        ? "SELECT group_concat(column_name ORDER BY seq_in_index SEPARATOR ', ') FROM information_schema.statistics WHERE table_schema = database() AND table_name = 'copy' GROUP BY index_name"
                                        : "SELECT substring(indexdef, '\\((.*)\\)') FROM pg_indexes WHERE schemaname = current_schema AND tablename = 'copy'"))
                .containsExactlyInAnyOrder("_version_id", "id, start_date", "end_date");
    }

    @ParameterizedTest
    @EnumSource
    void followsMasksAndTokens(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        String token = api.post("/tokens", "{\"name\": \"%s\", \"role\": \"reader\"}".formatted(table.name()))
                .json()
                .required("token")
                .asString();
        TableUnderTest masked = new TableUnderTest(api.as(token), table.name());
        ScratchDatabase database = newDatabase(product);
        String hashed = definition("v text \"mask\": \"hash\"");
        syncAndCompare(table, database);
        table.define(hashed).ok();
        assertThat(syncAndCompare(table, database)).isNull();

        lalian = lalian.with("LALIAN_TOKEN", token);
        assertThat(syncAndCompare(masked, database)).isEqualTo("the column v was text and is text under hash");

        table.define(definition("v text \"mask\": \"hide\"")).ok();
        api.put(table.path() + "?unmask=true", hashed).ok();
        assertThat(syncAndCompare(masked, database)).contains("the feed no longer reaches back");
    }

    @ParameterizedTest
    @EnumSource
    void mendsACopyThatWasMeddledWith(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);

        for (String meddling : List.of(
                "TRUNCATE copy",
                "DROP TABLE copy",
                "ALTER TABLE copy DROP COLUMN v",
                "DROP TABLE lalian_sync",
                "UPDATE lalian_sync SET details = '{}'",
                // As a copy is whose service has been restored.
                "UPDATE lalian_sync SET details = replace(details, '\"commit\":\"2', '\"commit\":\"1')")) {
            database.execute("UPDATE copy SET v = 'wrong'", meddling);
            syncAndCompare(table, database);
        }

        database.execute("DELETE FROM copy WHERE id = 1");
        table.delta(2, "id,v", "1,c").ok();
        assertThat(syncAndCompare(table, database)).contains("another number of rows");

        database.execute(
                "UPDATE copy SET v = 'wrong'",
                "UPDATE lalian_sync SET details = replace(replace(details, 'http:', 'https:'), '\"commit\":\"2', '\"commit\":\"1')");
        assertThat(sync(table, database).exited(1).err()).contains("has another history of the table");
        assertThat(syncAndCompare(table, database, "--restart")).contains("--restart");
    }

    @ParameterizedTest
    @EnumSource
    void dropsAUsersColumnOnlyWhenTold(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);
        database.execute("ALTER TABLE copy ADD COLUMN note text", "UPDATE copy SET note = 'mine'");
        table.delta(2, "id,v", "1,c").ok();

        assertThat(sync(table, database).exited(1).err()).contains("left alone: note.", "--restart");
        database.execute("DELETE FROM lalian_sync");
        sync(table, database).exited(1);
        assertThat(valuesOf(database, "SELECT note FROM copy")).containsExactly("mine", "mine");

        syncAndCompare(table, database, "--restart");
    }

    @ParameterizedTest
    @EnumSource
    void leavesOtherTablesAlone(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);

        assertThat(sync(tableOfTwoRows(), database).exited(1).err()).contains("is a copy of " + table.name());
        assertEqual(table, database);

        database.execute("DROP TABLE copy", "CREATE TABLE copy (v text)", "INSERT INTO copy VALUES ('mine')");
        assertThat(sync(table, database, "--restart").exited(1).err()).contains("left alone", "--into");
        assertThat(valuesOf(database, "SELECT v FROM copy")).containsExactly("mine");

        assertThat(lalian.run("sync", table.name(), database.options(), "--into", "dim.shops")
                        .exited(2)
                        .err())
                .contains("belongs in --jdbc");
    }

    @ParameterizedTest
    @EnumSource
    void runsAtOnceTakeTurns(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            for (int day = 2; day <= 3; day++) {
                table.delta(day, "id,v", "1," + day).ok();
                Callable<JsonNode> run = () -> sync(table, database).ok().json();
                List<Long> written = new ArrayList<>();
                for (Future<JsonNode> result : threads.invokeAll(List.of(run, run, run))) {
                    written.add(result.get().path("upserts").longValue());
                }
                assertThat(written).containsExactlyInAnyOrder(0L, 0L, day == 2 ? 3L : 2L);
                assertEqual(table, database);
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
