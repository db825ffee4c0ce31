package dev.lalian.load;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.LIMIT_EXCEEDED;
import static dev.lalian.common.ErrorCode.LOAD_CANCELLED;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lalian.support.Answer;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class AsyncLoadTest extends ServiceTest {
    @Autowired
    private DataSource dataSource;

    @Test
    void theResultIsWhatThePlainCallWouldHaveAnswered() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer accepted = later(table).delta(1, "id,v", "1,a");
        Answer retried = later(table).delta(1, "id,v", "1,a");
        Answer bad = later(table).delta(2, "id,v", "x,a");

        assertThat(accepted.status()).isEqualTo(202);
        assertThat(result(accepted).counts()).isEqualTo("rows=1 inserted=1");
        assertThat(result(retried).fields("id", "repeated")).isEqualTo(accepted.fields("id") + "|true");
        assertThat(result(bad).refused(INVALID_EXTRACT).fields("errors/0/value"))
                .isEqualTo("x");
        assertThat(table.statuses()).containsExactly("refused", "active");
        table.assertSound();
    }

    @Test
    void theResultHasTheSampleThatWasAskedForAlsoAfterLaterLoads() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        Answer accepted = later(table).load("mode=delta&date=2024-03-02&sample=1", "id,v", "1,b", "2,b");
        Answer unchanged = later(table).load("mode=delta&date=2024-03-03&sample=1", "id,v", "1,b");
        table.delta(4, "id,v", "1,c").ok();

        assertThat(result(accepted)
                        .fields(
                                "sample/0/key/id",
                                "sample/0/before/0/v",
                                "sample/0/after/1/v",
                                "sample/0/after/1/end_date"))
                .isEqualTo("1|a|b|9999-12-31");
        assertThat(result(unchanged).fields("sample")).isEqualTo("[]");
    }

    @Test
    void anAcceptedLoadShowsItsProgressAndKeepsItsPlace() throws SQLException {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        CompletableFuture<Answer> rollback;
        try (Connection blocker = dataSource.getConnection()) {
            holdUpMerges(blocker, table);
            Answer first = later(table).delta(2, "id,v", "1,b", "2,b");
            Answer second = later(table).delta(3, "id,v", "1,c");
            rollback = CompletableFuture.supplyAsync(() -> table.rollBackTo(2));

            await().untilAsserted(
                            () -> assertThat(api.get(first.header("Location")).fields("status", "progress/rowsRead"))
                                    .isEqualTo("running|2"));
            assertThat(api.get(second.header("Location")).fields("progress/waiting"))
                    .isEqualTo("true");
            assertThat(api.get(second.header("Location") + "/result").status()).isEqualTo(202);
            table.define(ID_AND_VALUE.replace("integer", "decimal")).refused(BUSY);
        }

        assertThat(rollback.join().fields("tables/0/loadsWithdrawn")).isEqualTo("1");
        assertThat(table.statuses()).containsExactly("withdrawn", "active", "active");
    }

    @Test
    void aLoadThatLosesItsConnectionStartsAgain() throws SQLException {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        Answer accepted;
        try (Connection blocker = dataSource.getConnection()) {
            holdUpMerges(blocker, table);
            accepted = later(table).delta(2, "id,v", "1,b");
            // As often as a load is tried at most, but this is no fault of its own.
            for (int losses = 0; losses < 3; losses++) {
                await().until(() -> jdbc.sql(
                                onCitus()
                                        ? "SELECT pg_terminate_backend(waiting_gpid, 5000) FROM citus_lock_waits"
                                        : "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE NOT granted")
                        .query(Boolean.class)
                        .list()
                        .contains(true));
            }
        }

        assertThat(result(accepted).counts()).isEqualTo("rows=1 updated=1");
    }

    private void holdUpMerges(Connection blocker, TableUnderTest table) throws SQLException {
        blocker.setAutoCommit(false);
        try (Statement statement = blocker.createStatement()) {
            statement.execute("SELECT FROM " + relation(table, "current") + " WHERE c1 = 1 FOR UPDATE");
        }
    }

    private TableUnderTest later(TableUnderTest table) {
        return new TableUnderTest(api.withHeader("Prefer", "respond-async"), table.name());
    }

    private Answer result(Answer accepted) {
        return api.get(accepted.header("Location") + "/result?wait=60");
    }

    @Test
    void aLoadThatAlwaysTimesOutIsRefusedAfterThreeTries() {
        assumeFalse(onCitus(), "Citus has no triggers on distributed tables");
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        jdbc.sql("""
                CREATE SEQUENCE warehouse.%1$s_tries;
                CREATE FUNCTION warehouse.%1$s_slow() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN PERFORM nextval(''warehouse.%1$s_tries''); RAISE query_canceled; END';
                CREATE TRIGGER slow BEFORE UPDATE ON %2$s FOR EACH ROW EXECUTE FUNCTION warehouse.%1$s_slow()""".formatted(table.name(), relation(table, "current"))).update();

        Answer stuck = later(table).delta(2, "id,v", "1,b");
        table.delta(3, "id,v", "2,c").ok();

        assertThat(result(stuck).refused(LIMIT_EXCEEDED).detail()).contains("3 times", "statement_timeout");
        assertThat(jdbc.sql("SELECT last_value FROM warehouse." + table.name() + "_tries")
                        .query(Long.class)
                        .single())
                .isEqualTo(3);
        jdbc.sql("DROP FUNCTION warehouse.%1$s_slow CASCADE; DROP SEQUENCE warehouse.%1$s_tries"
                        .formatted(table.name()))
                .update();
    }

    @Test
    void aLoadThatTheServiceDiedOfThreeTimesIsNotStartedAgain() throws SQLException {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        Answer fatal;
        try (Connection blocker = dataSource.getConnection()) {
            holdUpMerges(blocker, table);
            later(table).delta(2, "id,v", "1,b");
            fatal = later(table).delta(3, "id,v", "1,c");
            jdbc.sql("UPDATE loads SET tries = 3 WHERE id = " + fatal.fields("id"))
                    .update();
        }

        assertThat(result(fatal).refused(LIMIT_EXCEEDED).detail()).contains("died");
        assertThat(table.statuses()).containsExactly("refused", "active", "active");
    }

    @Test
    void aWithdrawalCancelsALoadThatWaitsOrRuns() throws SQLException {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        try (Connection blocker = dataSource.getConnection()) {
            holdUpMerges(blocker, table);
            Answer running = later(table).delta(2, "id,v", "1,b");
            Answer waiting = later(table).delta(3, "id,v", "1,c");
            await().until(() -> api.get(running.header("Location"))
                    .fields("progress/rowsRead")
                    .equals("1"));

            assertThat(api.post(running.header("Location") + "/withdraw?dryRun=true")
                            .fields("status"))
                    .isEqualTo("dry-run");
            for (Answer load : List.of(waiting, running, running)) {
                assertThat(api.post(load.header("Location") + "/withdraw").fields("status", "keysAffected"))
                        .isEqualTo("withdrawn|0");
                result(load).refused(LOAD_CANCELLED);
            }
            api.post(running.header("Location") + "/restore").refused(LOAD_CANCELLED);
            api.get(running.header("Location") + "/extract").refused(EXTRACT_EXPIRED);
            table.delta(2, "id,v", "2,d").ok();
        }
        assertThat(table.versions("v")).containsExactly("a|01|open", "d|02|open");
        table.assertSound();
    }
}
