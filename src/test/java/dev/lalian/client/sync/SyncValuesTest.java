package dev.lalian.client.sync;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values and names that a database would change or refuse. */
class SyncValuesTest extends CopyTest {

    @ParameterizedTest
    @EnumSource
    void losesNothing(Product product) throws Exception {
        TableUnderTest table = newTable("""
                {"key": ["k"], "timeZone": "Asia/Shanghai", "columns": [
                  {"name": "k", "type": "text"}, {"name": "n", "type": "integer"}, {"name": "d", "type": "decimal"},
                  {"name": "b", "type": "boolean"}, {"name": "day", "type": "date"}, {"name": "t", "type": "timestamp"},
                  {"name": "i", "type": "instant"}, {"name": "j", "type": "json"}, {"name": "order", "type": "text", "history": "previous"}]}""");
        api.post(table.path() + "/loads?mode=full&date=2024-03-01", "application/x-ndjson", """
                {"k": "a", "n": 9223372036854775807, "d": 12345678901234567890.123456789012345678901234567890, "b": true, "day": "9999-12-31", "t": "9999-12-31T23:59:59.999999", "i": "9999-12-31T23:59:59.999999Z", "j": {"a": [12345678901234567890.123456789, "😀\\"\\\\"]}, "order": "😀 'x' \\"y\\" \\\\N \\t\\r\\n\\\\.\\n?"}
                {"k": "A", "n": -9223372036854775808, "d": -0.5, "b": false, "day": "0001-01-01", "t": "0001-01-01T00:00:00", "i": "0001-01-01T00:00:00Z", "j": "text", "order": ""}
                {"k": "a ", "day": "1582-10-10", "t": "2024-03-31T02:30:00.000001", "i": "1900-01-01T00:00:00+08:00", "order": "NULL"}
                {"k": "á", "order": "\\\\N"}
                {"k": "%s", "order": "%s"}""".formatted(
                                "k".repeat(1000), "长'".repeat(200_000)))
                .ok();
        ScratchDatabase database = newDatabase(product);

        syncAndCompare(table, database);

        assertThat(valuesOf(database, "SELECT k FROM copy WHERE k = 'a'")).containsExactly("a");
        assertThat(valuesOf(database, "SELECT DISTINCT k FROM copy")).hasSize(5);
    }

    @Test
    void aDecimalInMariaDbGrowsWithItsValues() throws Exception {
        TableUnderTest table = newTable(definition("d decimal"));
        ScratchDatabase database = newMariaDb();
        String type =
                "SELECT column_type FROM information_schema.columns WHERE table_schema = database() AND column_name = 'd'";
        table.delta(1, "id,d", "1,1.50").ok();
        syncAndCompare(table, database);
        assertThat(valuesOf(database, "SELECT d FROM copy")).containsExactly("1.50");

        table.delta(2, "id,d", "2,0.12345", "3," + "9".repeat(40)).ok();
        assertThat(syncAndCompare(table, database)).isNull();
        assertThat(valuesOf(database, type)).containsExactly("decimal(65,5)");

        table.delta(3, "id,d", "4,0." + "1".repeat(31)).ok();
        assertThat(sync(table, database).ok().err()).contains("column d has more digits");
        assertEqual(table, database);
        assertThat(valuesOf(database, type)).containsExactly("longtext");
    }

    @ParameterizedTest
    @EnumSource
    void aNameThatDoesNotFitGetsItsColumnsId(Product product) throws Exception {
        String chinese = "店".repeat(70);
        List<String> names = List.of(chinese + "一", chinese + "二", "ID", "xmin", "𠮷", "End_Date", "é", "e");
        TableUnderTest table =
                newTable(definition(names.stream().map(name -> name + " text").toArray(String[]::new)));
        api.post(table.path() + "/loads?mode=full&date=2024-03-01&header=false", "text/csv", "1,a,b,c,d,e,f,g,h\n")
                .ok();
        ScratchDatabase database = newDatabase(product);

        sync(table, database).ok();

        String cut = "店".repeat(product == Product.MARIADB ? 61 : 20);
        assertThat(rowsOf(database, Map.of()).get(0))
                .containsAllEntriesOf(
                        Map.of(cut + "~c2", "a", cut + "~c3", "b", "end_date", "9999-12-31", "é", "g", "e", "h"))
                .containsAllEntriesOf(
                        product == Product.MARIADB
                                ? Map.of("ID~c4", "c", "xmin", "d", "_~c6", "e", "End_Date~c7", "f")
                                : Map.of("ID", "c", "xmin~c5", "d", "𠮷", "e", "End_Date", "f"));
    }

    @Test
    void aWideTableWithAWideKey() throws Exception {
        List<String> names =
                IntStream.range(0, 500).mapToObj(index -> "c" + index).toList();
        TableUnderTest table = newTable("{\"key\": [%s], \"columns\": [%s]}"
                .formatted(
                        names.stream().limit(16).collect(joining("\", \"", "\"", "\"")),
                        names.stream()
                                .map("{\"name\": \"%s\", \"type\": \"text\"}"::formatted)
                                .collect(joining(", "))));
        table.full(1, String.join(",", names), String.join(",", names)).ok();

        for (Product product : Product.values()) {
            ScratchDatabase database = newDatabase(product);
            syncAndCompare(table, database);
            syncAndCompare(table, database, "--restart");
        }
    }

    @Test
    void aRowPastMariaDbsPacketIsRefused() throws Exception {
        TableUnderTest table = tableOfTwoRows();
        ScratchDatabase database = newMariaDb();
        syncAndCompare(table, database);
        table.delta(2, "id,v", "1," + "'".repeat(9_000_000)).ok();

        assertThat(sync(table, database, "--restart").exited(1).err()).contains("Raise its max_allowed_packet");

        assertThat(valuesOf(database, "SELECT v FROM copy")).containsExactlyInAnyOrder("a", "b");
        assertThat(valuesOf(database, "SHOW TABLES")).containsExactly("copy", "lalian_sync");
    }

    @ParameterizedTest
    @EnumSource
    void followsEvents(Product product) throws Exception {
        TableUnderTest table = newTable("""
                {"kind": "events", "eventTime": "at", "columns": [{"name": "at", "type": "timestamp"}, {"name": "v", "type": "text"}]}""");
        ScratchDatabase database = newDatabase(product);
        syncAndCompare(table, database);
        Answer first = table.delta(1, "at,v", "2024-03-01 10:00:00,a", "2024-03-01 10:00:00,a");
        table.delta(2, "at,v", "2024-03-02 10:00:00,b", "2024-03-02 11:00:00,c").ok();
        assertThat(syncAndCompare(table, database)).isNull();

        table.correct(first, "withdraw").ok();
        api.post(table.path() + "/erasures", "{\"columns\": [\"v\"], \"keys\": [[\"b\"]], \"reason\": \"asked\"}")
                .ok();
        table.load("mode=delta&replace=true&date=2024-03-02", "at,v", "2024-03-02 12:00:00,d")
                .ok();

        assertThat(syncAndCompare(table, database)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "clicks"})
    void copiesTheDemosFactsAndEvents(String name) throws Exception {
        for (Product product : Product.values()) {
            syncAndCompare(new TableUnderTest(api, name), newDatabase(product));
        }
    }
}
