package dev.lalian.client.pull;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PullPositionTest extends PullTestCase {
    private static final String COLUMNS = """
            "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}, {"name": "at", "type": "timestamp"}]""";

    @BeforeEach
    void makeSource() throws Exception {
        source = newMariaDb();
        source.execute("CREATE TABLE src (id int PRIMARY KEY, v text, at datetime)");
        write(1, "a", "01 00:00");
        write(2, "a", "01 12:00");
    }

    private void define(String settings) {
        table.define("{" + settings + ", " + COLUMNS + "}").ok();
    }

    private void write(int id, String value, String dayAndTime) {
        source.execute("REPLACE INTO src VALUES (%d, '%s', '2024-03-%s')".formatted(id, value, dayAndTime));
    }

    private JsonNode since(int day, Object... options) {
        return lalian.run(command("src", day, "--since", "at", "--json"), List.of(options))
                .ok()
                .json();
    }

    private static int rowsOf(JsonNode receipt) {
        return receipt.at("/counts/rows").asInt();
    }

    private void withdraw(JsonNode receipt) {
        api.post(table.path() + "/loads/" + receipt.path("id") + "/withdraw").ok();
    }

    @Test
    void aDeltaGoesOnFromTheLastAndMissesNoLateOrUnstampedRow() {
        define("\"key\": [\"id\"]");
        source.execute(
                "SET sql_mode = ''",
                "INSERT INTO src VALUES (7, 'a', '9999-12-31'), (8, 'a', NULL), (9, 'a', '0000-00-00')");
        assertThat(rowsOf(since(1))).isEqualTo(5);

        write(3, "late", "01 11:01");
        write(4, "same", "01 12:00");
        write(5, "new", "02 12:00");
        source.execute("UPDATE src SET v = 'b' WHERE id > 7");
        assertThat(rowsOf(since(2, "--dry-run"))).isEqualTo(7);
        assertThat(rowsOf(since(2))).isEqualTo(7);
        assertThat(rows("v")).containsExactly("a", "a", "late", "same", "new", "a", "b", "b");

        JsonNode again = since(2);
        assertThat(List.of(
                        again.path("batch").asInt(),
                        rowsOf(again),
                        again.at("/effect/keys").asInt()))
                .containsExactly(1, 4, 0);
        assertThat(since(2, "--replace", "--overlap", "2d").path("batch").asInt())
                .isEqualTo(1);
        assertThat(pull(1, "--since", "at").exited(1).err()).contains("later --date");
        assertThat(pull(3, "--since", "at", "--overlap", 5).exited(2).err()).contains("30m");
        assertThat(pull(3, "--since", "id").ok().err()).contains("every row is read");
    }

    @Test
    void whatARollbackOrAWithdrawalTookOutIsReadAgain() {
        define("\"key\": [\"id\"]");
        since(1);
        write(3, "b", "02 00:00");
        write(4, "b", "02 12:00");
        JsonNode second = since(2);
        write(5, "c", "03 12:00");
        since(3);
        write(6, "d", "04 12:00");
        since(4);

        withdraw(second);
        since(5);
        assertThat(rows("id")).hasSize(6);
        assertThat(rowsOf(since(6))).isEqualTo(1);

        table.rollBackTo(1).ok();
        assertThat(rowsOf(since(7))).isEqualTo(5);
        assertThat(rows("id")).hasSize(6);

        source.execute("DELETE FROM src WHERE id > 1", "UPDATE src SET v = 'restored'");
        since(8);
        assertThat(rows("v")).startsWith("restored");
    }

    @Test
    void aFullPullCatchesDeletesAndKeepsThePosition() {
        define("\"key\": [\"id\"]");
        write(3, "a", "01 01:00");
        since(2);
        source.execute("DELETE FROM src WHERE id = 1");
        pull(2).ok();

        assertThat(rows("id")).containsExactly("2", "3");
        assertThat(rowsOf(since(2))).isEqualTo(1);
        assertThat(pull(2).ok().out()).contains("batch 1", "was in already");
        write(4, "b", "02 00:00");
        assertThat(pull(2).exited(1).err()).contains("LOAD_EXISTS", "--replace");
        assertThat(pull(1).exited(1).err()).contains("--backfill");
        pull(1, "--backfill").ok();
    }

    @Test
    void laterDaysGoOnAfterAFailedCheckAndLoseNothingWhateverBecomesOfIt() {
        define("\"key\": [\"id\"], \"checks\": [{\"name\": \"good\", \"rows\": [\"v:ne:bad\"]}]");
        since(1);
        write(3, "b", "02 00:00");
        write(4, "bad", "02 12:00");
        pull(2, "--since", "at").exited(1);
        write(4, "mended", "02 13:00");
        since(2);
        assertThat(rows("v")).containsExactly("a", "a", "b", "mended");

        write(5, "bad", "03 00:00");
        write(6, "c", "03 12:00");
        long held =
                pull(3, "--since", "at", "--json").exited(1).json().path("load").asLong();
        assertThat(pull(4, "--since", "at").ok().err()).contains("Load " + held + " is still held");
        source.execute("UPDATE src SET v = 'c' WHERE id = 5");

        table.rollBackTo(1).ok();
        since(2);
        assertThat(rows("id")).hasSize(6);
        table.rollBackTo(1).ok();
        since(5);
        assertThat(rows("id")).hasSize(6);
    }

    @Test
    void aHeldPullAndEachPartitionHaveTheirOwnPlace() {
        define("\"key\": [\"id\"], \"partitionBy\": [\"v\"]");
        write(3, "b", "05 00:00");
        for (String value : List.of("b", "a")) {
            lalian.run(command(
                            "SELECT id, at FROM src WHERE v = '" + value + "';",
                            1,
                            "--since",
                            "at",
                            "--partition",
                            "v:" + value))
                    .ok();
        }
        assertThat(rows("v")).containsExactly("a", "a", "b");

        JsonNode held = since(2, "--hold");
        api.post("/corrections", "{\"activate\": [" + held.path("id") + "]}").ok();
        assertThat(rowsOf(since(3))).isEqualTo(1);
    }

    @Test
    void eventsAreNeverDoubled() {
        define("\"kind\": \"events\", \"eventTime\": \"at\"");
        assertThat(pull(1, "--since", "at").exited(2).err()).contains("--overlap 0");
        since(1, "--overlap", 0);
        assertThat(rowsOf(since(1, "--overlap", 0))).isZero();
        write(3, "b", "02 00:00");
        JsonNode second = since(2, "--overlap", 0);
        since(3, "--overlap", 0);
        assertThat(rows("id")).containsExactly("1", "2", "3");

        source.execute("DELETE FROM src WHERE id = 3");
        assertThat(pull(4, "--since", "at", "--overlap", 0).exited(1).err()).contains("before the position");
        write(3, "b", "02 00:00");
        withdraw(second);
        assertThat(pull(4, "--since", "at", "--overlap", 0).exited(1).err()).contains("lost or doubled");

        nameTable();
        define("\"kind\": \"events\", \"eventTime\": \"at\", \"key\": [\"id\"]");
        since(1);
        write(4, "late", "01 23:30");
        since(1);
        assertThat(rows("id")).containsExactly("1", "2", "4", "3");
    }

    @Test
    void numbersThatCountTimeHaveAFutureAndAnOverlapOfAnHour() {
        table.define("{\"key\": [\"id\"], "
                        + COLUMNS.replace("\"timestamp\"", "\"instant\", \"format\": \"epochMillis\"") + "}")
                .ok();
        source.execute(
                "DROP TABLE src",
                "CREATE TABLE src (id int, v text, at bigint)",
                "INSERT INTO src VALUES (1, 'a', 1700000000000), (2, 'a', 1700003600001), (3, 'a', 99900000000000)");
        since(1);
        source.execute("INSERT INTO src VALUES (4, 'late', 1700000000001)");

        assertThat(rowsOf(since(2))).isEqualTo(3);
    }

    @Test
    void aStrayNumberHidesNoChangeAndNoKeyIsKeptInACursor() {
        define("\"key\": [\"id\"]");
        source.execute(
                "INSERT INTO src SELECT seq, 'a', NULL FROM seq_3_to_555",
                "INSERT INTO src VALUES (900000, 'stray', NULL), (2000000000, 'stray', NULL)");
        assertThat(pull(1, "--since", "id", "--overlap", 50, "--json")
                        .ok()
                        .json()
                        .path("cursor")
                        .asString())
                .contains("\"to\":\"450\"");

        write(556, "new", "02 00:00");

        assertThat(pull(2, "--since", "id", "--overlap", 50).ok().out()).contains("rows 159, inserted 1,");
    }

    @Test
    void aNewColumnIsReadInEveryRowAndHasItsSourcesType() {
        define("\"key\": [\"id\"], \"newFields\": \"add\"");
        String token = api.post(
                        "/tokens",
                        "{\"name\": \"%1$s\", \"role\": \"loader\", \"tables\": [\"%1$s\"]}".formatted(table.name()))
                .fields("token");
        lalian = lalian.with("LALIAN_TOKEN", token);
        since(1);

        source.execute("ALTER TABLE src ADD `n,m:` int DEFAULT 5");
        since(2);
        source.execute("ALTER TABLE src ADD start_date date DEFAULT '2024-01-02', ADD flag bit(1) DEFAULT 1");
        JsonNode held = since(3, "--hold");
        api.post("/corrections", "{\"activate\": [" + held.path("id") + "]}").ok();

        assertThat(api.get(table.path()).list("columns", "type")).endsWith("integer", "date", "boolean");
        assertThat(rows("n_m", "source_start_date", "flag")).containsExactly("5|2024-01-02|true", "5|2024-01-02|true");
        assertThat(rowsOf(since(4))).isEqualTo(1);
        assertThat(table.load("mode=delta&date=2024-03-05&fieldType=x:float", "id,x", "1,1")
                        .refused(ErrorCode.INVALID_REQUEST)
                        .detail())
                .contains("fieldType");
    }

    @Test
    void whatAFullLoadFromElsewhereHasOverwrittenIsReadAgain() {
        define("\"key\": [\"id\"]");
        since(1);
        table.load("mode=full&date=2024-03-02", "id,v,at", "1,stale,2024-02-01 00:00:00", "2,stale,2024-02-01 00:00:00")
                .ok();

        since(3);

        assertThat(rows("v")).containsExactly("a", "a");
        assertThat(rowsOf(since(4))).isEqualTo(1);
    }

    @Test
    void aMaskedColumnGivesNoCursor() {
        table.define("{\"key\": [\"id\"], " + COLUMNS.replace("\"timestamp\"", "\"timestamp\", \"mask\": \"hide\"")
                        + "}")
                .ok();
        String token = api.post("/tokens", "{\"name\": \"%s\", \"role\": \"loader\"}".formatted(table.name()))
                .fields("token");
        lalian = lalian.with("LALIAN_TOKEN", token);

        assertThat(pull(1, "--since", "at").exited(2).err()).contains("is masked");
        pull(1, "--since", "id").ok();
    }
}
