package dev.lalian.client.change;

import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.CommandRunner;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.common.ErrorCode;
import dev.lalian.support.TableUnderTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class CorrectingCommandsTest extends ClientTest {
    private static final String CHECKED = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}],
             "checks": [{"name": "v is good", "rows": ["v:ne:bad"]}]}""";
    /** Only a confirming call has these. */
    private static final String REAL_JSON = "\"dryRun\":false";

    private static final String REAL_QUERY = "&revision";

    private TableUnderTest table;
    private long second;

    @BeforeEach
    void loadTwoDays() {
        table = newTable(CHECKED);
        table.delta(1, "id,v", "1,York").ok();
        second = table.delta(2, "id,v", "1,Hul", "2,Leeds").id();
    }

    @Test
    void aRollbackIsShownAskedForAndUndone() {
        lalian.run(rollback()).exited(2);
        lalian.atTerminal("y").run(rollback(), "--json").exited(2);
        lalian.run("rollback", table.name(), "--to", "2024-03-01", "--yes").exited(2);
        lalian.atTerminal("n\n").run(rollback()).exited(1);
        lalian.atTerminal("").run(rollback()).exited(1);
        assertThat(lalian.run(rollback(), "--dry-run", "--yes").ok().out())
                .containsPattern(second + " +2024-03-02 +delta +admin +active +taken out")
                .contains("Keys that change: 2, from 2024-03-02 on. Live keys: 2 now, 1 after.")
                .containsPattern(
                        "id=1 +now +2024-03-01 to 2024-03-01 +v=\"York\"\\s+2024-03-02 on +v=\"Hul\"\\s+after +2024-03-01 on +v=\"York\"");
        assertThat(table.statuses()).containsOnly("active");

        CommandRun made = lalian.atTerminal("y\n").run(rollback()).ok();
        long id = newestRollback();
        assertThat(made.out()).contains("lalian undo " + id);
        assertThat(table.versions("v")).containsExactly("York|01|open");
        assertThat(lalian.run(rollback(), "--yes").ok().out()).startsWith("Nothing to do.");
        assertThat(newestRollback()).isEqualTo(id);

        lalian.run("undo", "--yes").exited(2);
        assertThat(lalian.atTerminal("y\n").run("undo").ok().err()).contains("Undo rollback " + id + "?");
        assertThat(table.statuses()).containsOnly("active");
        assertThat(lalian.atTerminal("y\n").run("undo").ok().out()).contains("Nothing to do.");
        assertThat(lalian.run("undo", id, "--yes").ok().out()).contains("Nothing to do.");
    }

    @Test
    void loadsOfSeveralTablesMoveTogetherAndBack() {
        TableUnderTest other = newTable(ID_AND_VALUE);
        long fixed = hold(table, "2024-03-02&replace=true", "1,Hull");
        long first = hold(other, "2024-03-02", "7,x");
        long spare = hold(other, "2024-03-03", "7,y");

        assertThat(lalian.run("activate", fixed, first, "--withdraw", spare, "--yes")
                        .ok()
                        .out())
                .containsPattern(spare + " .* held +discarded for good")
                .contains("lalian activate " + second + " --withdraw ");
        assertThat(table.versions("v")).containsExactly("York|01|01", "Hull|02|open");
        assertThat(other.statuses()).containsExactly("withdrawn", "active");

        lalian.run("withdraw", fixed, first, "--yes").ok();
        assertThat(other.versions("v")).isEmpty();
        assertThat(lalian.run("withdraw", fixed, "--yes").ok().out()).startsWith("Nothing to do.");
        assertThat(lalian.run("activate", second, "--yes", "--json")
                        .ok()
                        .json()
                        .at("/tables/0/loadsAdded/0")
                        .asLong())
                .isEqualTo(second);
        assertThat(lalian.run("activate", second, "--yes").ok().out()).startsWith("Nothing to do.");
        assertThat(lalian.run("withdraw", Long.MAX_VALUE, "--yes").exited(1).err())
                .contains("no load");
        table.assertSound();
    }

    @Test
    void whatChangesWhileTheUserThinksIsNotConfirmed() {
        assertThat(yesAfter(() -> table.delta(3, "id,v", "3,c").ok(), rollback())
                        .exited(1)
                        .err())
                .contains("TABLE_CHANGED", "Meanwhile, admin made revision");
        yesAfter(() -> table.delta(4, "id,v", "4,d").ok(), "withdraw", second).exited(1);
        long held = hold(table, "2024-03-05", "5,e");
        yesAfter(
                        () -> api.post("/corrections", "{\"activate\": [" + held + "]}")
                                .ok(),
                        "withdraw",
                        held)
                .exited(1);
        assertThat(table.statuses()).containsOnly("active");

        long id = table.rollBackTo(4).id();
        yesAfter(() -> table.full(6, "id,v", "1,z").ok(), "undo", id).exited(1);
        assertThat(table.statuses()).containsOnlyOnce("withdrawn");
        api.post(
                        "/rollbacks",
                        "{\"tables\": [\"%1$s\"], \"to\": \"2024-03-01\", \"revisions\": {\"%1$s\": null}}"
                                .formatted(table.name()))
                .refused(ErrorCode.INVALID_REQUEST);
        api.post("/rollbacks/" + id + "/undo?revisions=12").refused(ErrorCode.INVALID_REQUEST);
        api.post(table.path() + "/loads/" + held + "/restore?revision=1").refused(ErrorCode.TABLE_CHANGED);
        api.post("/corrections", "{\"withdraw\": [%d], \"statuses\": {\"%d\": \"held\"}}".formatted(second, held))
                .refused(ErrorCode.INVALID_REQUEST);
        api.post("/corrections", "{\"withdraw\": [%d], \"statuses\": {\"x\": \"held\"}}".formatted(second))
                .refused(ErrorCode.INVALID_REQUEST);
    }

    @Test
    void aRunningLoadIsCancelledOnlyWhileItRuns(@Autowired DataSource database) throws SQLException {
        try (Connection writer = database.getConnection();
                Statement lock = writer.createStatement()) {
            writer.setAutoCommit(false);
            lock.execute("SELECT FROM tables WHERE name = '" + table.name() + "' FOR NO KEY UPDATE");
            long cancelled = accept("2024-03-03", "3,c");
            long stopped = accept("2024-03-04", "4,bad");
            long retry = accept("2024-03-01", "1,York");
            assertThat(lalian.run("status", table.name()).ok().out()).containsPattern(stopped + " .* running +waits");

            assertThat(lalian.run("withdraw", cancelled, "--yes").ok().out())
                    .containsPattern("running +discarded for good");
            // It ends as held, which moves no revision.
            CommandRun late = yesAfter(
                    () -> {
                        assertThatCode(writer::commit).doesNotThrowAnyException();
                        api.get(table.path() + "/loads/" + stopped + "/result?wait=60")
                                .refused(ErrorCode.CHECK_FAILED);
                    },
                    "withdraw",
                    stopped);
            assertThat(late.exited(1).err()).contains("no longer running, but held");

            // A load that proves to be a retry is no refusal.
            api.get(table.path() + "/loads/" + retry + "/result?wait=60").ok();
            assertThat(api.get("/loads/open?table=" + table.name()).list("loads", "id"))
                    .containsExactly("" + stopped);
        }
        assertThat(table.statuses()).containsExactly("held", "withdrawn", "active", "active");
    }

    @Test
    void aChangeWhoseAnswerIsLostIsFoundToBeIn() throws IOException {
        JsonNode rolledBack =
                losingAnswer(REAL_JSON, () -> {}, rollback(), "--json").ok().json();
        assertThat(rolledBack.path("rollback").asLong()).isEqualTo(newestRollback());
        assertThat(rolledBack.path("dryRun").asBoolean()).isFalse();
        assertThat(rolledBack.at("/tables/0/revision"))
                .isEqualTo(api.get(table.path()).json().path("revision"));

        losingAnswer("?revisions", () -> {}, "undo", newestRollback()).ok();
        losingAnswer(REAL_QUERY, () -> {}, "withdraw", second).ok();
        assertThat(losingAnswer(REAL_JSON, () -> table.delta(3, "id,v", "3,c").ok(), "activate", second)
                        .ok()
                        .err())
                .contains("the change was made", "Meanwhile");
        losingAnswer("status=held HTTP", () -> {}, "withdraw", hold(table, "2024-03-04", "4,d"))
                .ok();
        losingAnswer(
                        REAL_JSON,
                        () -> {},
                        "withdraw",
                        hold(table, "2024-03-04", "4,e"),
                        hold(table, "2024-03-04", "4,f"))
                .ok();

        assertThat(table.statuses())
                .containsExactly("withdrawn", "withdrawn", "withdrawn", "active", "active", "active");
    }

    @Test
    void aLostAnswerDoesNotPassForSomeoneElsesChange() throws IOException {
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            proxy.cutAnswer(REAL_JSON, 0);
            CommandRun overtaken = yesAfter(
                    lalian.with("LALIAN_URL", proxy.url()),
                    () -> table.rollBackTo(1).ok(),
                    rollback());
            assertThat(overtaken.exited(1).err()).contains("Trying again", "TABLE_CHANGED");
        }
        CommandRun reversed = losingAnswer(REAL_JSON, () -> table.rollBackTo(1).ok(), "activate", second);
        assertThat(reversed.exited(1).err()).contains("moved its loads again");
    }

    @Test
    void aScriptLetsAFailureInOnlyWithANewReason() throws IOException {
        long bad = hold(table, "2024-03-03", "3,bad");
        List<Object> nightly = List.of("activate", bad, "--reason", "nightly");

        assertThat(losingAnswer(REAL_JSON, () -> {}, nightly).exited(1).err()).contains("CHECK_FAILED", "v is good");
        lalian.run(nightly, "--yes").exited(1);
        assertThat(lalian.run("activate", bad, "--yes").exited(1).err()).contains("--reason");
        assertThat(lalian.run("status", table.name()).ok().out())
                .containsPattern(bad + " .* held +failed \"v is good\"");

        assertThat(lalian.run("activate", bad, "--reason", "it is right", "--yes")
                        .ok()
                        .out())
                .contains("would be let in although it fails");
        assertThat(table.statuses()).containsOnly("active");
    }

    @Test
    void aLoadThatPassesAfterItsDryRunFailedIsReportedAsIn() throws IOException {
        TableUnderTest items = tableThatRefersToIt();
        long held = hold(items, "2024-03-03", "1,99");

        CommandRun run =
                losingAnswer(REAL_JSON, () -> table.delta(3, "id,v", "99,z").ok(), "activate", held);

        assertThat(run.ok().out()).contains("Done: " + items.name(), "lalian withdraw " + held);
        assertThat(items.statuses()).containsExactly("active");
    }

    @Test
    void aPersonOverrulesJustTheFailuresThatWereShown() {
        TableUnderTest items = tableThatRefersToIt();
        long held = hold(items, "2024-03-03", "1,2\n2,99");
        List<Object> activate = List.of("activate", held, "--reason", "seen");
        String loader =
                api.post("/tokens", "{\"name\": \"job\", \"role\": \"loader\"}").fields("token");

        assertThat(lalian.with("LALIAN_TOKEN", loader)
                        .atTerminal("y\n")
                        .run(activate)
                        .exited(1)
                        .err())
                .contains("CHECK_FAILED");
        api.post("/corrections", "{\"activate\": [" + held + "], \"reason\": \"blind\", \"overrule\": true}")
                .refused(ErrorCode.TABLE_CHANGED);
        assertThat(yesAfter(() -> table.rollBackTo(1).ok(), activate).exited(1).err())
                .contains("in 2 of the keys, which its preview did not show");
        assertThat(items.statuses()).containsExactly("held");

        CommandRun agreed = lalian.atTerminal("y\n").run(activate).ok();
        assertThat(agreed.out()).contains("Check \"known\" (hold), failing keys: 2");
        assertThat(agreed.err()).contains("This overrules failed checks.");
        assertThat(items.statuses()).containsExactly("active");
    }

    private TableUnderTest tableThatRefersToIt() {
        return newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "integer"}],
                 "checks": [{"name": "known", "column": "v", "references": "%s"}]}""".formatted(table.name()));
    }

    private List<String> rollback() {
        return List.of("rollback", table.name(), "--to", "2024-03-01", "--reason", "wrong source");
    }

    private long newestRollback() {
        return api.get("/rollbacks?limit=1").json().at("/rollbacks/0/id").asLong();
    }

    private static long hold(TableUnderTest into, String date, String rows) {
        return into.load("mode=delta&hold=true&date=" + date, "id,v", rows).id();
    }

    private long accept(String date, String row) {
        return new TableUnderTest(api.withHeader("Prefer", "respond-async"), table.name())
                .load("mode=delta&date=" + date, "id,v", row)
                .json()
                .path("id")
                .asLong();
    }

    private CommandRun yesAfter(Runnable meanwhile, Object... arguments) {
        return yesAfter(lalian, meanwhile, arguments);
    }

    /** Something happens between the question and the yes. */
    private static CommandRun yesAfter(CommandRunner runner, Runnable meanwhile, Object... arguments) {
        InputStream keyboard = new ByteArrayInputStream(new byte[] {'y', '\n'}) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
                meanwhile.run();
                return super.read(bytes, offset, length);
            }
        };
        return runner.atTerminal("").runReading(keyboard, arguments);
    }

    private CommandRun losingAnswer(String request, Runnable meanwhile, Object... arguments) throws IOException {
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            proxy.cutAnswer(request, 0, meanwhile);
            CommandRun run = lalian.with("LALIAN_URL", proxy.url())
                    .run(Stream.concat(Stream.of(arguments), Stream.of("--yes")).toArray());
            assertThat(run.err()).contains("Trying again");
            return run;
        }
    }
}
