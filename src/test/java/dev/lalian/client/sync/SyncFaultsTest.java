package dev.lalian.client.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.FaultyProxy;
import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.ServiceProcess;
import dev.lalian.support.TableUnderTest;
import java.net.URI;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs that are cut off. */
class SyncFaultsTest extends CopyTest {

    @Test
    void aCutFeedChangesNothing() throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newPostgres();
        syncAndCompare(table, database);
        table.delta(2, "id,v", "1," + "long".repeat(1000)).ok();
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());

            proxy.cutAnswer("/feed", 2000);
            sync(table, database, "--retry-for", 0).exited(3);
            assertThat(valuesOf(database, "SELECT v FROM copy")).containsExactlyInAnyOrder("a", "b");
            assertThat(revisionOf(database)).contains(2L);

            proxy.cutAnswer(
                    "/feed", 2000, () -> table.delta(3, "id,v", "2,meanwhile").ok());
            assertThat(syncAndCompare(table, database)).isNull();
        }
    }

    /** The database carries the statement out, and the connection breaks before its answer. */
    @ParameterizedTest
    @CsvSource({
        "MARIADB, false, ALTER TABLE;DELETE FROM;UPDATE `",
        "MARIADB, true, CREATE TABLE;INSERT INTO;DELETE FROM;RENAME TABLE;(table_name;DROP TABLE",
        "POSTGRES, false, RENAME _;UPDATE \"",
        "POSTGRES, true, TRUNCATE;ANALYZE"
    })
    void theRunAfterALostConnectionIsRight(Product product, boolean restart, String statements) throws Exception {
        TableUnderTest table = newTable(definition("a text", "b text"));
        table.full(1, "id,a,b", "1,x,y", "2,x,z").ok();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);
        URI server = URI.create(database.url().substring("jdbc:".length()));
        try (FaultyProxy proxy = new FaultyProxy(server.getPort())) {
            List<String> options = new ArrayList<>(database.options());
            options.set(1, database.url().replace(server.getAuthority(), "127.0.0.1:" + proxy.port()));
            int day = 1;
            for (String statement : statements.split(";", -1)) {
                // Columns that swap their names are the hardest change to notice. The second call lets them swap again.
                table.define(definition("b text \"renamedFrom\": \"a\"", "a text \"renamedFrom\": \"b\"", "c text"))
                        .ok();
                day++;
                table.define(definition("a text", "b text", "c text")).ok();
                table.delta(day, "id,a,b,c", "1,p,q," + day).ok();

                proxy.cutAnswer(statement, 0);
                lalian.run("sync", table.name(), options, "--into", "copy", restart ? List.of("--restart") : List.of())
                        .exited(1);

                assertThat(valuesOf(database, "SELECT id FROM copy WHERE end_date = '9999-12-31'"))
                        .hasSize(2);
                syncAndCompare(table, database);
            }
        }
        if (product == Product.MARIADB) {
            assertThat(valuesOf(database, "SHOW TABLES")).containsExactly("copy", "lalian_sync");
        }
    }

    @ParameterizedTest
    @EnumSource
    void readersSeeTheOldCopyDuringARunAndAfterItIsKilled(Product product) throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);
        List<Map<String, Object>> before = rowsOf(database, Map.of());
        table.full(2, "id,v", "1,c", "3,d").ok();
        String waiting = product == Product.MARIADB
                ? "SELECT id FROM information_schema.processlist WHERE db = database() AND info LIKE 'DELETE%lalian_sync%'"
                : "SELECT pid FROM pg_stat_activity WHERE query LIKE 'UPDATE%' || current_schema || '%lalian_sync%'";

        try (Connection holder = database.source().getConnection();
                Statement statement = holder.createStatement()) {
            // The run then stops with all its rows written.
            holder.setAutoCommit(false);
            statement.execute("SELECT * FROM lalian_sync FOR UPDATE");
            Process run = lalian.process("sync", table.name(), database.options(), "--into", "copy", "--restart")
                    .start();
            try {
                ServiceProcess.patiently()
                        .until(() ->
                                !run.isAlive() || !valuesOf(database, waiting).isEmpty());
                assertThat(run.isAlive()).isTrue();
                assertThat(rowsOf(database, Map.of())).isEqualTo(before);
            } finally {
                run.destroyForcibly().waitFor();
            }
            holder.rollback();
        }

        assertThat(rowsOf(database, Map.of())).isEqualTo(before);
        assertThat(syncAndCompare(table, database)).isNull();
    }
}
