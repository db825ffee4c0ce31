package dev.lalian.query.mask;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.query.plan.PlainPair;
import dev.lalian.support.AdminSession;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ParquetFiles;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskedRowsTest extends MaskingTest {
    @Test
    void everyQueryShowsMasksInEveryFormat() throws IOException {
        TableUnderTest people = people(PEOPLE);
        String path = people.path();

        assertThat(masked.get(path + "/rows").rows("phone", "pay", "zip", "city"))
                .containsExactly(
                        "138****5678|null|" + hash("310012345") + "|York",
                        "138****5678|null|" + hash("710054321") + "|York",
                        "null|null|null|Bath");
        assertThat(api.get(path + "/rows?filter=phone:prefix:1389").rows("phone", "pay", "zip"))
                .containsExactly("13899995678|8765.432|310012345");
        assertThat(masked.get(path + "/changes?from=2024-03-01&to=2024-03-02").rows("columns"))
                .containsExactly("[\"phone\",\"pay\"]");
        assertThat(masked.post(path + "/lookups", "{\"lookups\": [{\"key\": [1]}]}")
                        .rows("phone"))
                .containsExactly("138****5678");
        assertThat(masked.get(path + "/versions?select=_version_id").text())
                .isEqualTo(api.get(path + "/versions?select=_version_id").text());
        for (String query : List.of(
                "rows?key=1",
                "versions?knownAt=2",
                "changes?from=2024-03-01&to=2024-03-02",
                "feed?since=0",
                "feed?since=2")) {
            for (String format : List.of("json", "csv", "ndjson", "xlsx")) {
                Answer answer =
                        masked.get(path + "/" + query + "&format=" + format).ok();
                assertThat(format.equals("xlsx") ? unzipped(answer.bytes()) : answer.text())
                        .as(answer::toString)
                        .contains("138****5678")
                        .doesNotContain(SECRETS);
            }
            masked.get(path + "/" + query + "&filter=zip:prefix:3").refused(FORBIDDEN);
            masked.get(path + "/" + query + "&filter=pay:null").refused(FORBIDDEN);
        }
    }

    @Test
    void parquetHasTheTypesOfTheMasksAndSaysNothingOfTheDigits() {
        TableUnderTest people = people(PEOPLE);
        people.delta(3, HEADER, "2,13811115678,0." + "1".repeat(30) + ",710054321,York,2024-01-01")
                .ok();
        Answer file = masked.get(people.path() + "/rows?format=parquet&select=" + HEADER)
                .ok();

        TableUnderTest copy =
                newTable(UNMASKED_PEOPLE.replace("zip\", \"type\": \"integer", "zip\", \"type\": \"text"));
        api.post(copy.path() + "/loads?mode=full&date=2024-03-01", ParquetFiles.TYPE, file.bytes())
                .ok();

        assertThat(api.get(copy.path() + "/rows").rows("phone", "pay", "zip"))
                .isEqualTo(masked.get(people.path() + "/rows").rows("phone", "pay", "zip"));
    }

    @Test
    void partialKeepsAtMostTwoThirdsOfTheCharacters() {
        TableUnderTest table = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text", "mask": "partial", "history": "previous"},
                  {"name": "born", "type": "date", "mask": "partial"}, {"name": "ill", "type": "boolean", "mask": "partial"}]}""");
        table.delta(
                        1,
                        "id,v,born,ill",
                        "1,a,1990-05-17,true",
                        "2,张三,,false",
                        "3,𠮷田丰,,",
                        "4,abcd,,",
                        "5,abcde,,",
                        "6,0123456789,,",
                        "7,someone@example.com,,")
                .ok();

        assertThat(masked.get(table.path() + "/rows").rows("v"))
                .containsExactly("*", "张*", "𠮷*丰", "a**d", "ab**e", "012****789", "som****.com");
        assertThat(masked.get(table.path() + "/rows?limit=2").rows("born", "ill"))
                .containsExactly("199****-17|****", "null|****");
        table.delta(2, "id,v,born,ill", "2,李四,,false").ok();
        assertThat(masked.get(table.path() + "/rows?key=2").rows("v", "v_previous", "v_changed_on"))
                .containsExactly("李*|张*|2024-03-02");
        masked.get(table.path() + "/rows?filter=v_previous:notnull").refused(FORBIDDEN);
    }

    @Test
    void equalValuesHashAlikeInAnyTableTypeAndZone() {
        String events = """
                {"kind": "events", "eventTime": "day", "timeZone": "%s", "columns": [{"name": "day", "type": "date"},
                  {"name": "n", "type": "%s", "mask": "hash"}, {"name": "at", "type": "instant", "mask": "hash"}]}""";
        TableUnderTest east = newTable(events.formatted("Asia/Shanghai", "integer"));
        TableUnderTest west = newTable(events.formatted("America/Lima", "decimal"));
        east.delta(1, "day,n,at", "2024-03-01,10,2024-03-01T08:00:00+08:00").ok();
        west.delta(1, "day,n,at", "2024-03-01,10.0,2024-03-01T00:00:00Z", "2024-03-01,10.00,2024-02-29T19:00:00-05:00")
                .ok();

        List<String> hashes = masked.get(east.path() + "/rows").rows("n", "at");

        assertThat(hashes).containsExactly(hash("10") + "|" + hash("2024-03-01 00:00:00.000000"));
        assertThat(masked.get(west.path() + "/rows").rows("n", "at")).containsExactly(hashes.get(0), hashes.get(0));
        assertThat(api.get(west.path() + "/rows").rows("n")).containsExactly("10.0", "10.00");
    }

    @Test
    void aNewMaskHoldsAtOnceForTheNextPageAndThePast() {
        TableUnderTest people = people(UNMASKED_PEOPLE);
        Answer first = masked.get(people.path() + "/versions?limit=1&knownAt=2");
        assertThat(first.rows("phone")).containsExactly("13800005678");

        people.define(PEOPLE.replace(
                        "\"name\": \"phone\"", "\"name\": \"tel\", \"renamedFrom\": \"phone\", \"source\": \"phone\""))
                .ok();

        assertThat(masked.get(first.fields("next")).rows("tel", "pay")).containsExactly("138****5678|null");
        api.put(
                        people.path() + "?rebuild=true",
                        api.get(people.path() + "/definition").text())
                .ok();
        assertThat(masked.get(people.path() + "/versions?knownAt=2").ok().text())
                .contains("138****5678")
                .doesNotContain(SECRETS);
    }

    @Test
    void aCopyThatSeesMasksStartsAgainWhenOneChanges() {
        TableUnderTest people = people(UNMASKED_PEOPLE);
        String feed = people.path() + "/feed?since=";
        people.define(PEOPLE).ok();

        masked.get(feed + "3").refused(EXTRACT_EXPIRED);
        masked.get(feed + "3&format=csv").refused(EXTRACT_EXPIRED);
        assertThat(api.get(feed + "3").rows("phone")).isEmpty();
        assertThat(masked.get(feed + "2&until=3").rows("phone")).containsOnly("138****5678");
        assertThat(masked.get(feed + "0").fields("revision")).isEqualTo("4");

        people.define(PEOPLE.replace("\"phone\",", "\"mobile\", \"renamedFrom\": \"phone\","))
                .ok();
        assertThat(masked.get(feed + "4").rows("mobile")).isEmpty();

        String renamed = PEOPLE.replace("phone", "mobile");
        people.define(renamed.replace("partial", "hash")).ok();
        api.put(people.path() + "?unmask=true", renamed).ok();
        masked.get(feed + "5").refused(EXTRACT_EXPIRED);
    }

    @Test
    void samplesHaveTheMasksOfWhoAsks() {
        TableUnderTest people = people(PEOPLE);
        String rollback = "{\"tables\": [\"%s\"], \"to\": \"2024-03-01\", \"dryRun\": true, \"sample\": 5}"
                .formatted(people.name());
        Function<Api, List<Answer>> previews = caller -> List.of(
                new TableUnderTest(caller, people.name())
                        .load("mode=delta&date=2024-03-03&dryRun=true&sample=5", HEADER, "1,x,1,1,York,2024-01-01"),
                caller.post("/rollbacks", rollback));

        assertThat(previews.apply(masked))
                .allSatisfy(answer -> assertThat(answer.ok().text())
                        .contains("138****5678")
                        .doesNotContain(SECRETS)
                        .doesNotContain(hash("13899995678")));
        assertThat(previews.apply(api))
                .allSatisfy(answer -> assertThat(answer.ok().text()).contains("13899995678"));
    }

    @Test
    void pagesMarkMaskedColumnsAndTheirChanges() {
        TableUnderTest people = people(PEOPLE);
        AdminSession session = AdminSession.signIn(anonymous, maskedToken);
        Function<String, String> page = path -> session.pages()
                .withHeader("Cookie", session.cookie())
                .get("/admin" + people.path() + path)
                .ok()
                .text();
        String newest = api.get(people.path() + "/loads").list("loads", "id").stream()
                .max(Comparator.comparing(Long::valueOf))
                .orElseThrow();

        assertThat(page.apply("/rows"))
                .contains("138****5678", "badge masked", "<option value=\"city\"")
                .doesNotContain(SECRETS)
                .doesNotContain("<option value=\"phone\"");
        for (String path : List.of("/changes", "/key?key=1", "/loads/" + newest, "/commits/3")) {
            assertThat(page.apply(path))
                    .as(path)
                    .contains("badge masked")
                    .containsPattern("<(ins|mark)><bdi[^>]*>138\\*{4}5678")
                    .containsPattern("<(ins|mark)><span class=\"null\">hidden")
                    .doesNotContainPattern("<(ins|mark)><bdi[^>]*>" + hash("310012345"))
                    .doesNotContain(SECRETS)
                    .doesNotContain(hash("13899995678"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "key": ["day"]                                                                    | /user/day | name  | in the key
            "key": ["id"], "partitionBy": ["day"]                                             | /user/day | name  | partitionBy
            "key": ["id"], "changedAt": ["day"]                                               | /user/day | name  | its day
            "kind": "events", "eventTime": "day"                                              | /user/day | name  | its day
            "kind": "periodic-fact", "key": ["id"], "period": {"createdAt": "day", "days": 3} | /user/day | name  | its day
            "key": ["id"]                                                                     | birth_day | /BirthDay | same field
            "key": ["id"]                                                                     | /user/day | user  | same field
            """)
    void whatTheTableShowsAnywayCannotBeMasked(String settings, String source, String otherSource, String reason) {
        String definition = """
                {%s, "columns": [{"name": "id", "type": "integer"}, {"name": "day", "type": "date", "source": "%s", "mask": "hide"},
                  {"name": "other", "type": "json", "source": "%s"}]}""".formatted(settings, source, otherSource);

        assertThat(api.put("/tables/" + newTableName(), definition)
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("columns[1].mask", reason);
    }

    @Test
    void norCanAColumnWhoseValuesEarlierLoadsShow() {
        TableUnderTest people = newTable("{\"partitionBy\": [\"city\"], " + PEOPLE.substring(1));
        people.load("mode=full&date=2024-03-01&partition=city:York", HEADER, "1,,,,York,")
                .ok();

        assertThat(people.define(PEOPLE.replace("\"city\",", "\"city\", \"mask\": \"hide\","))
                        .refused(DEFINITION_CONFLICT)
                        .detail())
                .contains("partition of column city");
    }

    @Test
    void aTableTooWideForTwoVersionsInAStatementIsMaskedToo() {
        String more = IntStream.range(0, PlainPair.MOST_FIELDS)
                .mapToObj(", {\"name\": \"c%d\", \"type\": \"boolean\"}"::formatted)
                .collect(Collectors.joining());
        TableUnderTest wide = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "pay", "type": "decimal", "mask": "partial"},
                  {"name": "card", "type": "json", "mask": "hide"}%s]}""".formatted(more));
        wide.load("mode=delta&date=2024-03-01&missing=null", "id,pay,card", "1,7654.321,[310012345]")
                .ok();
        wide.load("mode=delta&date=2024-03-02&missing=null", "id,pay,card", "1,7650.021,[710054321]")
                .ok();
        String changes = wide.path() + "/changes?from=2024-03-01&to=2024-03-02&select=pay,card";

        assertThat(masked.get(changes + "&format=csv").ok().text())
                .endsWith("\nupdated,\"pay,card\",765***21,,765***21,\n");
        masked.get(changes + "&format=parquet").ok();
        assertThat(column("SELECT concat(pay, card, pg_typeof(card)) FROM warehouse." + wide.name()))
                .containsExactly("765***21jsonb", "765***21jsonb");
    }

    private static String unzipped(byte[] workbook) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ZipFile zip = ZipFile.builder().setByteArray(workbook).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                text.append(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        return text.toString();
    }
}
