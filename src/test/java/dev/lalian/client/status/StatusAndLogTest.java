package dev.lalian.client.status;

import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRunner;
import dev.lalian.common.ErrorCode;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatusAndLogTest extends ClientTest {
    @Test
    void statusShowsWhatNeedsALookToAReaderOfSomeTables() {
        TableUnderTest shops = newTable("""
                {"key": ["id"], "due": "00:00", "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}],
                 "checks": [{"name": "v is good", "rows": ["v:ne:bad"]}]}""");
        shops.delta(1, "id,v", "1,a").ok();
        shops.delta(4, "id,v", "2,b").ok();
        shops.delta(6, "id,v", "2,c").ok();
        long stopped = shops.delta(7, "id,v", "3,bad").json().path("load").asLong();
        shops.delta(8, "id,v", "secret,a").refused(ErrorCode.INVALID_EXTRACT);
        TableUnderTest users = newTable("""
                {"key": ["id"], "partitionBy": ["v"], "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}]}""");
        users.load("mode=full&date=2024-03-01&partition=v:east", "id", "1").ok();
        users.load("mode=full&date=2024-03-01&partition=v:west", "id", "2").ok();
        users.load("mode=full&date=2024-03-02&partition=v:west", "id", "x").refused(ErrorCode.INVALID_EXTRACT);
        users.load("mode=full&date=2024-03-02&partition=v:west", "id", "2").ok();
        long held = users.load("mode=full&date=2024-03-03&partition=v:west&hold=true", "id", "2")
                .id();
        TableUnderTest unseen = newTable(ID_AND_VALUE);
        long unseenLoad = unseen.load("mode=full&date=2024-03-01&hold=true", "id,v", "1,a")
                .id();
        String token = readerOf(shops, users);
        CommandRunner reader = lalian.with("LALIAN_TOKEN", token);

        assertThat(reader.run("status").ok().out())
                .containsPattern(shops.name()
                        + " +2024-03-06 +2 +\\d+ +overdue for \\S+; missing 2024-03-05, 2024-03-02 to 2024-03-03")
                .containsPattern(users.name() + " +2024-03-02 +2 +\\d+ +behind: v:east at 2024-03-01\\R")
                .containsPattern(stopped + " +\\S+ +2024-03-07 +held +failed \"v is good\"")
                .containsPattern(held + " +\\S+ +2024-03-03 v:west +held +waits to be activated")
                .containsOnlyOnce("INVALID_EXTRACT")
                .doesNotContain(unseen.name());
        assertThat(reader.run("status", shops.name(), "--json").ok().out())
                .contains("INVALID_EXTRACT")
                .doesNotContain("secret", users.name());
        assertThat(lalian.run("status", shops.name()).ok().out()).contains("secret", "{\"id\":3} has {\"v\":\"bad\"}");
        assertThat(reader.run("status", unseen.name()).exited(1).err()).contains("FORBIDDEN");
        assertThat(api.as(token).get("/loads?id=" + held + "&id=" + unseenLoad).list("loads", "id"))
                .containsExactly("" + held);
        api.get("/loads").refused(ErrorCode.INVALID_REQUEST);
        api.get("/loads?id=").refused(ErrorCode.INVALID_REQUEST);

        Answer page = api.as(token).get("/loads/open?limit=2");
        assertThat(page.list("loads", "status")).containsExactly("held", "refused");
        assertThat(api.as(token).get(page.fields("next")).list("loads", "id")).containsExactly("" + stopped);

        users.full(4, "id,v", "1,east", "2,west").ok();
        assertThat(reader.run("status", users.name()).ok().out()).doesNotContain("behind");
    }

    @Test
    void theLogHasTheIdsThatCorrectionsTake() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        long first = table.delta(1, "id,v", "1,a").id();
        long second = table.delta(2, "id,v", "1,b").id();
        long third =
                table.load("mode=delta&date=2024-03-02&batch=5", "id,v", "1,c").id();
        long rollback = table.rollBackTo(1).id();
        CommandRunner reader = lalian.with("LALIAN_TOKEN", readerOf(table));

        assertThat(reader.run("log", table.name()).ok().out())
                .containsPattern(
                        "rollback " + rollback + " +-" + second + " 2024-03-02 +1\\s+-" + third + " 2024-03-02 batch 5")
                .containsPattern("load +\\+" + first + " 2024-03-01")
                .doesNotContain("earlier commits");
        assertThat(reader.run("log", table.name(), "-n", 1).ok().out())
                .contains("earlier commits")
                .doesNotContain("+" + third);

        api.post("/rollbacks/" + rollback + "/undo").ok();
        JsonNode log = reader.run("log", table.name(), "--all", "--json").ok().json();
        assertThat(log.path("commits")
                        .valueStream()
                        .map(commit -> commit.path("operation").asString()))
                .containsExactly("undo", "rollback", "load", "load", "load", "definition");
        assertThat(log.at("/commits/1/rollback").asLong()).isEqualTo(rollback);
        assertThat(log.at("/commits/1/undone").asBoolean()).isTrue();
        assertThat(log.at("/loads/0/date").asString()).isEqualTo("2024-03-01");
        reader.run("log", table.name(), "-n", 0).exited(2);
    }

    private String readerOf(TableUnderTest... tables) {
        List<String> names =
                Stream.of(tables).map(table -> '"' + table.name() + '"').toList();
        return api.post("/tokens", "{\"name\": \"viewer\", \"role\": \"reader\", \"tables\": " + names + "}")
                .fields("token");
    }
}
