package dev.lalian.warehouse.bi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.FormatMethod;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Polling;
import dev.lalian.support.TableUnderTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class FigureViewsTest extends OrdersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Autowired
    private DataSource database;

    @Test
    void commitsAreCountedWithoutAReaderThoughAnotherSummaryFails() {
        String broken = newTableName();
        api.put("/summaries/" + broken, BY_BUYER.formatted(orders.name())).ok();
        api.get("/summaries/" + broken + "/rows").ok();
        api.get("/summaries/" + summary + "/rows").ok();
        jdbc.sql("ALTER TABLE %s ADD CHECK (false) NOT VALID".formatted(days(broken)))
                .update();

        orders.delta(5, HEADER, "4,bernard,open,70,2024-03-05").ok();

        await(() -> sql("SELECT sum(total), bool_and(_current) FROM warehouse.%s", summary)
                .equals(List.of("105|true")));
        await(() -> api.atRoot()
                .get("/actuator/prometheus")
                .text()
                .matches("(?s).*lalian_summary_failed_counts\\{summary=\"%s\"} [1-9].*".formatted(broken)));
        assertThat(sql("SELECT sum(total), bool_or(_current) FROM warehouse.%s", broken))
                .containsExactly("35|false");
        assertThat(sql("SELECT _rank, buyer, total_2d, _as_of FROM warehouse.%s", report))
                .containsExactly("1|bernard|70|2024-03-05", "2|annabel|5|2024-03-05");
        api.delete("/summaries/" + broken).ok();
    }

    @Test
    void aCountGivesWayToAChangeOfDefinition() {
        api.get("/summaries/" + summary + "/rows").ok();
        jdbc.sql("ALTER TABLE %s ADD CHECK (pg_sleep(50)::text = '') NOT VALID".formatted(days(summary)))
                .update();
        orders.delta(5, HEADER, "4,bernard,open,70,2024-03-05").ok();
        await(() -> !sql(
                        "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND strpos(query, '%s') > 0",
                        days(summary))
                .isEmpty());

        api.put("/summaries/" + summary, BY_BUYER.formatted(orders.name()).replace("unpaid", "open"))
                .ok();

        assertThat(sql("SELECT sum(open) FROM warehouse.%s", summary)).containsExactly("3");
    }

    @Test
    void anOldSnapshotKeepsItsFiguresThroughARedefinition() throws SQLException {
        Assumptions.assumeFalse(onCitus(), "Shards share no snapshot.");
        api.get("/summaries/" + summary + "/rows").ok();
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            JdbcClient tool = JdbcClient.create(new SingleConnectionDataSource(connection, true));
            tool.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").update();
            SqlRows.of(tool, "SELECT 1");

            orders.delta(5, HEADER, "4,bernard,open,70,2024-03-05").ok();
            api.put("/summaries/" + summary, BY_BUYER.formatted(orders.name()).replace("unpaid", "open"))
                    .ok();
            api.get("/summaries/" + summary + "/rows").ok();

            assertThat(SqlRows.of(tool, "SELECT sum(total), sum(open) FROM warehouse." + summary))
                    .containsExactly("35|2");
            assertThat(SqlRows.of(tool, "SELECT DISTINCT _as_of FROM warehouse." + report))
                    .containsExactly("2024-03-04");
            connection.rollback();

            tool.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").update();
            SqlRows.of(tool, "SELECT 1");
            orders.define(ORDERS.replace("\"amount\", \"type\": \"integer\"", "\"amount\", \"type\": \"decimal\""))
                    .ok();
            assertThatThrownBy(() -> SqlRows.of(tool, "SELECT * FROM warehouse." + summary))
                    .hasMessageContaining("made anew");
            connection.rollback();
        }
        assertThat(sql("SELECT sum(total) FROM warehouse.%s", summary)).containsExactly("105");
    }

    /** A reader that has locked its view, and has yet to lock the table, must be able to go on. */
    @Test
    void aNewColumnWaitsForEachViewBeforeItLocksTheTable() throws SQLException {
        String view = newTableName();
        api.put("/views/" + view, "{\"from\": \"%1$s\", \"columns\": {\"id\": \"%1$s.id\"}}".formatted(orders.name()))
                .ok();
        String definition = ORDERS;
        for (String read : List.of(orders.name(), view, summary)) {
            String wider = definition.replace("]}", ", {\"name\": \"for_%s\", \"type\": \"text\"}]}".formatted(read));
            definition = wider;
            CompletableFuture<?> change;
            List<String> locked = new ArrayList<>();
            try (Connection connection = database.getConnection()) {
                connection.setAutoCommit(false);
                JdbcClient.create(new SingleConnectionDataSource(connection, true))
                        .sql("COMMENT ON VIEW warehouse.%s IS 'locks only the view'".formatted(read))
                        .update();
                change = CompletableFuture.runAsync(() -> orders.define(wider));
                await(() -> locked.addAll(sql("""
                        SELECT held.relation::regclass FROM pg_locks waiting JOIN pg_locks held USING (pid)
                        WHERE waiting.relation = 'warehouse.%s'::regclass AND NOT waiting.granted AND held.mode = 'AccessExclusiveLock'""", read)) || change.isDone());
                connection.rollback();
            }
            change.join();
            assertThat(locked).noneMatch(relation -> relation.startsWith("lalian_data.t"));
        }
    }

    @Test
    void grantsAndUsersViewsOutliveChanges() {
        jdbc.sql("GRANT SELECT ON warehouse.%s TO PUBLIC".formatted(summary)).update();
        api.put("/summaries/" + summary, BY_BUYER.formatted(orders.name()).replace("unpaid", "open"))
                .ok();
        assertThat(sql("SELECT has_table_privilege('public', 'warehouse.%s', 'SELECT')", summary))
                .containsExactly("true");
        jdbc.sql("CREATE VIEW warehouse.%1$s_mine AS SELECT sum(total_2d) FROM warehouse.%1$s".formatted(report))
                .update();

        String longName = "名".repeat(21);
        api.put("/summaries/" + summary, BY_BUYER.formatted(orders.name()).replace("\"unpaid\":", """
                "%1$s甲": {"fn": "count"}, "%1$s乙": {"fn": "count"}, "open":""".formatted(
                                longName)))
                .ok();
        orders.renameTo(newTableName()).ok();

        assertThat(sql("SELECT * FROM warehouse.%s_mine", report)).containsExactly("5");
        assertThat(sql(
                        "SELECT attname FROM pg_attribute WHERE attrelid = 'warehouse.%s'::regclass AND attname ~ '~'",
                        report))
                .hasSize(2);
        assertThat(api.delete("/reports/" + report)
                        .refused(ErrorCode.DEFINITION_CONFLICT)
                        .detail())
                .contains(report + "_mine");
    }

    @Test
    void aNameStaysWithWhatHadItFirst() {
        String name = orders.name();
        assertThat(api.get("/summaries/" + summary).fields("sqlView")).isEqualTo("warehouse." + summary);
        assertThat(api.put("/summaries/" + name, BY_BUYER.formatted(name)).fields("sqlView"))
                .isEqualTo("warehouse." + name + "$summary");
        assertThat(api.put("/reports/" + summary, BEST.formatted(summary)).fields("sqlView"))
                .isEqualTo("warehouse." + summary + "$report");

        TableUnderTest later = new TableUnderTest(api, report);
        assertThat(later.define(TableUnderTest.ID_AND_VALUE).fields("sqlView"))
                .isEqualTo("warehouse." + report + "$table");
        assertThat(sql("SELECT _rank FROM warehouse.%s", report)).containsExactly("1", "2");
        api.delete("/reports/" + report).ok();
        later.define(TableUnderTest.ID_AND_VALUE.replace("\"v\"", "\"w\"")).ok();
        assertThat(sql("SELECT to_regclass('warehouse.%1$s') IS NULL, count(w) FROM warehouse.%1$s$table", report))
                .containsExactly("true|0");

        later.renameTo(summary).ok();
        assertThat(sql("SELECT count(w) FROM warehouse.%s$table", summary)).containsExactly("0");
        api.delete("/tables/%1$s?confirm=%1$s".formatted(summary)).ok();
        assertThat(sql("SELECT sum(total) FROM warehouse.%s", summary)).containsExactly("35");
    }

    @Test
    void aUsersOwnRelationKeepsItsName() {
        String name = newTableName() + "x".repeat(49);
        jdbc.sql("CREATE VIEW warehouse.%s AS SELECT 1 AS mine".formatted(name)).update();

        String view =
                api.put("/summaries/" + name, BY_BUYER.formatted(orders.name())).fields("sqlView");

        assertThat(view).isEqualTo("warehouse." + name.substring(0, 55) + "$summary");
        assertThat(sql("SELECT mine, sum(total) FROM warehouse.%s, %s GROUP BY 1", name, view))
                .containsExactly("1|35");
    }

    @Test
    void masksHoldBeforeAndAfterACount() {
        String masked = ORDERS.replace("\"buyer\",", "\"buyer\", \"mask\": \"partial\",")
                .replace("\"amount\",", "\"amount\", \"mask\": \"hash\",");
        jdbc.sql("CREATE MATERIALIZED VIEW warehouse.%1$s_copy AS SELECT buyer FROM warehouse.%1$s".formatted(report))
                .update();
        assertThat(orders.define(masked).refused(ErrorCode.DEFINITION_CONFLICT).detail())
                .contains(report + "_copy");
        jdbc.sql("DROP MATERIALIZED VIEW warehouse.%s_copy".formatted(report)).update();
        orders.define(masked).ok();

        for (int round = 0; round < 2; round++) {
            assertThat(sql("SELECT buyer, unpaid, total FROM warehouse.%s ORDER BY day", summary))
                    .containsExactly("an***el|0|null", "be***rd|1|null", "an***el|1|null");
            assertThat(sql("SELECT buyer, total_2d FROM warehouse_clear.%s", report))
                    .containsExactly("annabel|5", "bernard|0");
            assertThatThrownBy(() -> sql("SELECT * FROM warehouse.%s", report))
                    .rootCause()
                    .hasMessageContaining("masked column");
            api.get("/summaries/" + summary + "/rows").ok();
        }
    }

    @Test
    void aGroupOfVersionIdsJoinsItsTable() {
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s", "columns": {"id": "%1$s.id", "created": "%1$s.created", "status": "%1$s.status",
                 "amount": "%1$s.amount", "buyer": "%1$s._version_id"}}""".formatted(orders.name())).ok();
        api.put("/summaries/" + summary, BY_BUYER.formatted(view)).ok();

        for (int round = 0; round < 2; round++) {
            for (String figures : List.of(summary, report)) {
                assertThat(sql(
                                "SELECT id, status FROM warehouse.%s f JOIN warehouse.%s ON _version_id = f.buyer ORDER BY id",
                                figures, orders.name()))
                        .containsExactly("1|paid", "2|open", "3|open");
            }
            api.get("/summaries/" + summary + "/rows").ok();
        }
    }

    @Test
    void anErasedGroupGoesWithItsErasure() {
        api.get("/summaries/" + summary + "/rows").ok();
        api.post(orders.path() + "/erasures", "{\"keys\": [[2]]}").ok();

        assertThat(sql("SELECT DISTINCT buyer, _current FROM warehouse.%s", summary))
                .containsExactly("annabel|true");
    }

    private String days(String name) {
        return sql(
                        "SELECT 'lalian_data.s' || storage_id || '_days' FROM summary_storages JOIN derived ON id = derived_id WHERE name = '%s'",
                        name)
                .get(0);
    }

    @FormatMethod
    private List<String> sql(String query, Object... names) {
        return SqlRows.of(jdbc, query.formatted(names));
    }

    private static void await(BooleanSupplier condition) {
        assertThat(Polling.until(
                        PATIENCE, () -> Optional.of(condition.getAsBoolean()).filter(met -> met)))
                .isPresent();
    }
}
