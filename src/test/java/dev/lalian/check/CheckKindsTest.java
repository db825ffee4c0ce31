package dev.lalian.check;

import static dev.lalian.common.ErrorCode.CHECK_FAILED;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which loads each kind of check stops. */
class CheckKindsTest extends ChecksTestCase {

    @Test
    void filtersJudgeWhatTheLoadWritesAndLetNullsPass() {
        TableUnderTest table = newTable(definition(""));
        table.full(1, "id,n,v", "1,0,a", "2,0,a", "3,0,a").ok();
        table.define(
                        definition(
                                "",
                                "{\"name\": \"sound\", \"rows\": [\"n:in:1,2\", \"n:ne:2\", \"v:notnull\", \"v:prefix:a\", \"id:lt:9\"]}"))
                .ok();
        table.full(2, "id,n,v", "1,0,a", "2,,ab").ok();
        assertThat(stopped(table.delta(3, "id,n,v", "1,0,ab", "2,1,", "4,2,a", "5,1,b", "6,1,a", "9,1,a")))
                .containsExactly("sound|5");
    }

    @Test
    void theVersionsThatALoadEndsItselfAreJudgedToo() {
        String timed = """
                {"key": ["id"], "changedAt": ["t"], "checks": [%s],
                 "columns": [{"name": "id", "type": "integer"}, {"name": "n", "type": "integer"}, {"name": "t", "type": "date", "history": "overwrite"}]}""".formatted(POSITIVE);
        TableUnderTest table = newTable(timed);
        table.delta(1, "id,n,t", "1,1,2024-03-01").ok();
        Answer answer = table.delta(5, "id,n,t", "1,0,2024-03-02", "1,-1,2024-03-03", "1,2,2024-03-04");
        assertThat(answer.refused(CHECK_FAILED).fields("checks/0/keys", "checks/0/examples/0/date"))
                .isEqualTo("1|2024-03-02");

        assertThat(stopped(newTable(definition("", POSITIVE))
                        .load(
                                "mode=history&date=2024-03-09",
                                "id,n,v,start_date,end_date",
                                "1,0,a,2024-03-01,2024-03-01",
                                "1,1,a,2024-03-02,9999-12-31")))
                .containsExactly("positive|1");
    }

    @Test
    void aFilterMayNameTheDayOfAVersionOrOfAnEvent() {
        String timed = """
                {"key": ["id"], %s, "checks": [{"name": "recent", "rows": ["%s:ge:2024-03-02"]}],
                 "columns": [{"name": "id", "type": "integer"}, {"name": "n", "type": "integer"}, {"name": "t", "type": "date"}]}""";
        TableUnderTest table = newTable(timed.formatted("\"changedAt\": [\"t\"]", "start_date"));
        assertThat(stopped(table.delta(5, "id,n,t", "1,1,1970-01-01", "2,1,2024-03-02")))
                .containsExactly("recent|1");
        table.delta(6, "id,n,t", "2,1,2024-03-02").ok();
        assertThat(stopped(table.delta(
                        7, "id,n,t", "2,2,2024-03-07", "3,1,2024-03-01", "4,1,2024-03-01", "4,2,2024-03-07")))
                .containsExactly("recent|2");

        TableUnderTest events = newTable(timed.formatted("\"kind\": \"events\", \"eventTime\": \"t\"", "event_date"));
        assertThat(events.delta(5, "id,n,t", "1,1,1970-01-01", "2,1,2024-03-02")
                        .refused(CHECK_FAILED)
                        .fields("checks/0/examples"))
                .isEqualTo("[{\"key\":{\"id\":1},\"date\":\"1970-01-01\",\"values\":{}}]");
    }

    @Test
    void aReferenceNeedsAKeyThatIsLiveOnTheRowsDay() {
        TableUnderTest areas = newTable(definition(""));
        areas.full(1, "id,n,v", "1,,a", "2,,a").ok();
        areas.full(5, "id,n,v", "1,,b", "3,,a").ok();
        TableUnderTest shops = newTable(definition("", refersTo(areas.name())));
        shops.delta(5, "id,n,v", "1,1,a", "2,3,a", "3,,a").ok();
        shops.delta(4, "id,n,v", "1,2,a", "2,1,a").ok();
        assertThat(stopped(shops.delta(6, "id,n,v", "4,2,a", "5,2,a", "6,1,a"))).containsExactly("known|2");
        assertThat(shops.delta(3, "id,n,v", "1,1,a", "2,3,a")
                        .refused(CHECK_FAILED)
                        .fields("checks/0/keys", "checks/0/examples/0/key/id"))
                .isEqualTo("1|2");

        String name = newTableName();
        TableUnderTest tree = new TableUnderTest(api, name);
        tree.define(definition("", refersTo(name))).ok();
        tree.delta(1, "id,n,v", "2,1,a", "1,,a").ok();
        assertThat(stopped(tree.delta(2, "id,n,v", "3,4,a"))).containsExactly("known|1");
    }

    @Test
    void aValueIsUniqueAmongTheKeysOfItsDayAndOfToday() {
        TableUnderTest table = newTable(definition("", UNIQUE));
        assertThat(stopped(table.full(1, "id,n,v", "1,1,a", "2,1,a"))).containsExactly("one each|2");
        table.full(1, "id,n,v", "1,1,a", "2,2,a", "3,,a", "4,,a").ok();
        table.delta(2, "id,n,v", "1,2,a", "2,1,a").ok();
        table.full(5, "id,n,v", "1,2,a", "3,1,a", "4,9,a").ok();

        assertThat(stopped(table.delta(6, "id,n,v", "5,2,a"))).containsExactly("one each|1");
        assertThat(stopped(table.delta(3, "id,n,v", "4,1,a"))).containsExactly("one each|1");
        table.delta(3, "id,n,v", "2,9,a").ok();

        TableUnderTest deltas =
                newTable(definition("", UNIQUE.replace("\"column\": \"n\"", "\"columns\": [\"v\", \"n\"]")));
        String longText = "x".repeat(3_000);
        deltas.delta(5, "id,n,v", "1,1," + longText, "2,1," + longText + "y").ok();
        assertThat(stopped(deltas.delta(4, "id,n,v", "3,1," + longText, "4,2," + longText)))
                .containsExactly("one each|1");
    }

    @Test
    void aShareOfChangesIsOfTheKeysThatWereLiveAtTheLoadsPlace() {
        TableUnderTest table = newTable(
                definition("", FEW_MOVE, "{\"name\": \"calm\", \"maxChangedPercent\": 50, \"onFail\": \"warn\"}"));
        table.full(1, rows(60, key -> "1,a")).ok();
        table.full(5, rows(600, key -> "1,a")).ok();

        assertThat(failed(table.delta(2, rows(12, key -> "2,a")).ok())).isEmpty();
        Answer late = table.delta(3, rows(13, key -> "3,a"));
        assertThat(late.refused(CHECK_FAILED)
                        .fields("checks/0/keys", "checks/0/examples/0/before/n", "checks/0/examples/0/values/n"))
                .isEqualTo("13|2|3");
        assertThat(failed(table.delta(6, rows(301, key -> key > 120 ? "1,b" : "2,b"))
                        .ok()))
                .containsExactly("calm|301");

        // The rows that a mended file shares with the load that it replaces count too.
        assertThat(stopped(table.load(
                        "mode=delta&date=2024-03-06&replace=true", rows(301, key -> key > 121 ? "1,b" : "2,b"))))
                .containsExactly("few move|121", "calm|301");
    }

    @ParameterizedTest
    @CsvSource({
        "100, 20, 11, true",
        "100, 20, 10, false",
        "110, 20, 11, false",
        "100, 22, 11, false",
        "100, 100, 51, true"
    })
    void nullsAreTooManyOnlyPastAllThreeBounds(int keys, int withValue, int blanked, boolean held) {
        TableUnderTest table = newTable(definition(""));
        table.full(1, rows(keys, key -> key <= withValue ? "1,a" : "1,")).ok();
        Answer answer = table.full(2, rows(keys, key -> key > blanked && key <= withValue ? "2,a" : "2,"));
        assertThat(failed(answer)).isEqualTo(held ? List.of("nulls in v|" + blanked) : List.of());
    }

    @Test
    void theCheckOnNullsCanBeWaivedAndSeesThroughAReplace() {
        String blank = rows(20, key -> "1,");
        TableUnderTest table = newTable(definition(""));
        table.full(1, rows(20, key -> "1,a")).ok();
        assertThat(stopped(table.load("mode=full&date=2024-03-01&replace=true", blank)))
                .containsExactly("nulls in v|20");

        String tried = "mode=full&date=2024-03-02&dryRun=true&";
        table.load(tried + "missing=null", blank).ok();
        table.load(tried + "maxNullPercent=100", blank).ok();
        table.load(tried + "maxNullPercent=101", blank).refused(INVALID_REQUEST);
        table.define(definition("\"maxNullPercent\": 100,")).ok();
        table.load(tried + "maxNullPercent=99", blank).refused(CHECK_FAILED);
        table.full(2, blank).ok();

        table.define(definition("")).ok();
        table.load("mode=full&date=2024-03-02&replace=true", blank.replace("20,1", "20,2"))
                .ok();
    }

    @Test
    void aPartitionIsAllThatItsLoadCovers() {
        TableUnderTest table = newTable(definition("\"partitionBy\": [\"n\"],"));
        table.full(1, rows(200, key -> key <= 12 ? "1,a" : "2,a")).ok();
        assertThat(stopped(table.load("mode=full&date=2024-03-02&partition=n:1", rows(12, key -> "1,"))))
                .containsExactly("nulls in v|12");
        table.delta(2, rows(12, key -> "1,")).ok();
    }

    @Test
    void eventsAreJudgedIfTheyShow() {
        String events = """
                {"kind": "events", "eventTime": "t", %s "checks": [%s],
                 "columns": [{"name": "id", "type": "integer"}, {"name": "n", "type": "integer"}, {"name": "t", "type": "date"}]}""";
        TableUnderTest orders = newTable(events.formatted("\"key\": [\"id\"],", POSITIVE));
        orders.delta(2, "id,n,t", "1,1,2024-03-02", "1,0,2024-03-02", "2,1,2024-03-02")
                .ok();
        TableUnderTest clicks =
                newTable(events.formatted("", String.join(",", POSITIVE, UNIQUE, refersTo(orders.name()))));
        clicks.delta(2, "id,n,t", "1,1,2024-03-02").ok();
        Answer answer = clicks.delta(3, "id,n,t", "2,1,2024-03-03", "3,0,2024-03-03", "4,2,2024-03-01");
        assertThat(stopped(answer)).containsExactly("positive|1", "one each|1", "known|2");

        api.post(clicks.path() + "/erasures", "{\"columns\": [\"id\"], \"keys\": [[3]]}")
                .ok();
        assertThat(receipt(api, clicks, heldBy(answer)).fields("checks/0/examples"))
                .isEqualTo("[]");
        assertThat(clicks.define(events.formatted("", FEW_MOVE))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("checks[0].maxChangedPercent");
        assertThat(clicks.define(events.formatted("\"maxNullPercent\": 5,", ""))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("maxNullPercent");
    }

    @Test
    void theWidestTableIsSearchedForNullsToItsLastColumn() {
        List<String> names =
                IntStream.range(0, 850).mapToObj(index -> "c" + index).toList();
        TableUnderTest table = newTable("{\"key\": [\"c0\"], \"columns\": [%s]}"
                .formatted(names.stream()
                        .map("{\"name\": \"%s\", \"type\": \"integer\"}"::formatted)
                        .collect(joining(", "))));
        Function<String, String> endingIn = last -> String.join(",", names)
                + IntStream.range(0, 11)
                        .mapToObj(key -> "\n" + key + ",1".repeat(848) + "," + last)
                        .collect(joining());
        table.delta(1, endingIn.apply("1")).ok();
        assertThat(stopped(table.delta(2, endingIn.apply("")))).containsExactly("nulls in c849|11");
    }
}
