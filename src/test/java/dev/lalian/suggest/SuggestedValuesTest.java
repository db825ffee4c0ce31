package dev.lalian.suggest;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.ParquetFiles;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A suggestion loads its sample to the right values. Where that is unsure, a field is text or the sample is refused. */
class SuggestedValuesTest extends ServiceTest {
    private static final String PATH = "/definitions/suggest";
    private static final String CSV = "text/csv";
    private static final String JSON = "application/json";
    private static final String SQL = "application/sql";
    private static final String FORM = "multipart/form-data; boundary=X";

    private Answer suggested;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'code': 0, 'data': [{'id': 1}, {'id': 2}]}",
                "{'code': 0, 'shops': [{'id': 1}]}",
                "{'code': 0, 'body': {'total': 1, 'shops': [{'id': 1}]}}",
                "{'code': 0, 'data': []}",
                "{'code': 0, 'data': {'id': 1}}",
                "{'total': 1, 'rows': [[1, 'a']]}",
                "[{'code': 0, 'data': [{'id': 1}]}]",
                "{'page': 1, 'data': [{'id': 1}]} {'page': 2, 'data': [{'id': 2}]}"
            })
    void refusesAWrapper(String sample) {
        for (String type : List.of(JSON, "application/x-ndjson")) {
            assertThat(api.post(PATH, type, sample.replace('\'', '"'))
                            .refused(INVALID_EXTRACT)
                            .detail())
                    .contains("wrap its rows");
        }
    }

    @Test
    void rowsMayHaveArraysOfObjects() {
        String orders = "[{\"id\": 1, \"items\": [{\"sku\": 7}]}, {\"id\": 2, \"items\": []}]";

        assertThat(rows("", JSON, orders, "id")).containsExactly("1", "2");
        assertThat(rows("maxRejects=5", JSON, orders, "id")).containsExactly("1", "2");
        assertThat(rows("", JSON, "{\"id\": 1, \"tags\": [\"a\"]}", "id")).containsExactly("1");
    }

    @Test
    void aPointBeforeThreeDigitsIsADecimalMarkOnlyWhenThatIsSure() {
        assertThat(rows("", CSV, "id;stock;price\n1;1.200;12,50\n2;350;3,25\n", "stock", "price"))
                .containsExactly("1.200|12.50", "350|3.25");
        assertThat(columns()).containsExactly("id|integer", "stock|text", "price|decimal");

        assertThat(rows("", CSV, "id,weight,price\n1,1.200,12.50\n", "weight")).containsExactly("1.200");
        assertThat(columns()).contains("weight|decimal");

        assertThat(rows("", CSV, "id;sizes;price\n1;38,39;12.50\n", "sizes")).containsExactly("38,39");

        assertThat(rows("", JSON, "[{\"id\": 1, \"number\": 1.200, \"string\": \"1.200\"}]", "number", "string"))
                .containsExactly("1.200|1.200");
        assertThat(columns()).contains("number|decimal", "string|text");
    }

    @Test
    void aSheetsNumbersAreSureAndItsTextIsNot() {
        TableUnderTest table =
                newTable(api.post(PATH, "application/sql", "create table t (id int, a decimal, b text, c decimal)")
                        .text());
        table.full(1, "id,a,b,c", "1,1.234,1.200,2.5").ok();
        Answer file = api.get(table.path() + "/rows?format=xlsx").ok();

        TableUnderTest copy = suggestAndLoad("", "history", file.header("Content-Type"), file.bytes());

        assertThat(columns()).containsExactly("id|integer", "a|decimal", "b|text", "c|decimal");
        assertThat(copy.versions("a", "b")).containsExactly("1.234|1.200|01|open");
    }

    @Test
    void roundedIdsAreTextAndNoKey() {
        assertThat(rows("", CSV, "member_id,email\n1.10101E+17,a@x\n3.10101E+17,b@x\n", "member_id"))
                .containsExactly("1.10101E+17", "3.10101E+17");
        assertThat(key()).containsExactly("email");
    }

    @Test
    void theKeyTellsRowsApartAsALoadDoes() {
        assertThat(rows("", CSV, "name,id\na,1\na,1\na,2\n", "id")).containsExactly("1", "2");
        assertThat(key()).containsExactly("id");
        assertThat(rows("", CSV, "size,name\n1.5,a\n1.50,b\n", "name")).containsExactly("a", "b");
        api.post(PATH, CSV, "id,name\n1,a\n1,\n").refused(INVALID_EXTRACT);
    }

    @Test
    void aRowIsNotTakenForTheHeader() {
        assertThat(api.post(PATH, CSV, "1,a\n2,b\n").refused(INVALID_EXTRACT).detail())
                .contains("header=false");
        api.post(PATH, CSV, "id,name,\n1,a,x\n2,b,y\n").refused(INVALID_EXTRACT);
        assertThat(rows("header=true", CSV, "id,2020\n1,5\n", "id")).containsExactly("1");
    }

    @Test
    void bothPassesOfTheRepeatedHourStayApart() {
        assertThat(rows("", CSV, "at,kwh\n2024-10-27T02:30:00+02:00,5\n2024-10-27T02:30:00+01:00,7\n", "kwh"))
                .containsExactly("5", "7");
        assertThat(columns()).containsExactly("at|instant", "kwh|integer");
        assertThat(suggested.json().has("timeZone")).isFalse();
    }

    @Test
    void parquetTypesComeFromTheSchema() {
        TableUnderTest table = suggestAndLoad("", "full", ParquetFiles.TYPE, ParquetFiles.named("typed"));

        assertThat(columns())
                .containsExactly(
                        "id|integer",
                        "digits|text",
                        "day_as_text|text",
                        "biz_date|integer",
                        "price|decimal",
                        "fee|decimal",
                        "counter|decimal",
                        "open|boolean",
                        "closed_on|date",
                        "seen|timestamp",
                        "paid|instant",
                        "fine|timestamp",
                        "opens|text",
                        "tags|json");
        assertThat(api.get(table.path() + "/rows").rows("id", "counter", "seen", "fine", "opens"))
                .containsExactly(
                        "110101199003070011|1|2020-09-02T12:00:00|2020-09-02T12:00:00.123456|08:30:00",
                        "110101199003070012|18446744073709551615|null|null|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (id int, v string, start_date string, end_date string) partitioned by (dt string)    | id v
            (id int, v string, start_date string) partitioned by (n decimal(4,2), `end_date` date) | id v
            (id int, v string, start_dt string) partitioned by (end_dt string) stored as orc     | id v
            (id int, start_date date, end_date date, primary key (id, start_date))               | id
            (id int primary key, start_date date, end_date date)                                 | id source_start_date source_end_date
            (id int, start_date date)                                                            | id source_start_date
            """)
    void aZipperTablesDaysAreNoColumns(String statement, String names) {
        suggested = api.post(PATH, "application/sql", "create table t " + statement);

        assertThat(suggested.list("columns", "name")).containsExactly(names.split(" "));
        assertThat(key()).containsExactly("id");
    }

    @Test
    void hivesTimestampWithAZoneIsAnInstant() {
        suggested = api.post(PATH, "application/sql", "create table t (id int, seen timestamp with local time zone)");

        assertThat(columns()).containsExactly("id|integer", "seen|instant");
    }

    @Test
    void refusesASampleThatItsProposalCouldNotLoad() {
        assertThat(api.post(PATH, CSV, "id,start_dt,end_dt\n1,,9999-12-31\n")
                        .refused(INVALID_EXTRACT)
                        .detail())
                .contains("no start");
    }

    @Test
    void anObjectInBracketsIsTheRow() {
        String order = "{\"id\":1,\"lines\":[{\"a\":1}]}";

        assertThat(api.post(PATH, JSON, order).refused(INVALID_EXTRACT).detail())
                .contains("put it in [ ]");
        assertThat(rows("", JSON, "[" + order + "]", "id")).containsExactly("1");
        assertThat(columns()).containsExactly("id|integer", "lines|json");
    }

    @Test
    void everyFileGivesFieldsAndValues() {
        assertThat(rows("", FORM, form("json", "{\"id\":1}", "[]", "{\"id\":2,\"v\":5}"), "id", "v"))
                .containsExactly("1|null", "2|5");
        assertThat(columns()).containsExactly("id|integer", "v|integer");

        assertThat(rows("", FORM, form("csv", "id,v\n", "id,v\n1,2.5\n"), "v")).containsExactly("2.5");
        assertThat(columns()).containsExactly("id|integer", "v|decimal");

        assertThat(rows("", FORM, form("csv", "id,v\n1,2\n", "V;ID\nx;2\n"), "id", "v"))
                .containsExactly("1|2", "2|x");
        assertThat(columns()).containsExactly("id|integer", "v|text");

        assertThat(rows("", FORM, form("csv", "id,v\n1,a\n", "id,v\n1,b\n"), "v"))
                .containsExactly("a", "b");
        assertThat(key()).containsExactly("id", "v");

        assertThat(rows("", FORM, form("json", "{\"id\":1,\"v\":1}", "{\"id\":2,\"v\":[1]}"), "id"))
                .containsExactly("1", "2");
        assertThat(columns()).containsExactly("id|integer", "v|json");
    }

    @Test
    void filesThatALoadWouldRefuseTogetherAreRefused() {
        String files = form("csv", "id,v\n1,a\n", "id,v,w\n2,b,5\n");

        api.post(PATH, FORM, files).refused(INVALID_EXTRACT);
        assertThat(rows("missing=null", FORM, files, "v", "w")).containsExactly("a|null", "b|5");
        api.post(PATH, FORM, form("json", "{\"id\":1}", "{\"id\":2,\"data\":[{\"id\":3}]}"))
                .refused(INVALID_EXTRACT);
        api.post(PATH, FORM, form("sql", "create table t (id int)", "create table u (id int)"))
                .refused(INVALID_REQUEST);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "xlsx"})
    void binaryFilesAreJoinedToo(String format) {
        byte[] files = form(format, List.of(export(format, "int", "1,7"), export(format, "decimal", "2,2.5")));

        TableUnderTest table = suggestAndLoad("", "history", FORM, files);

        assertThat(columns()).containsExactly("id|integer", "v|decimal");
        assertThat(api.get(table.path() + "/rows").rows("v")).containsExactly("7", "2.5");
    }

    @Test
    void theNotesSayWhenRowsWereLeftUnread() {
        assertThat(notes(CSV, ids(0, 10_000))).contains("10000 in all").doesNotContain("unread");
        assertThat(notes(CSV, ids(0, 10_001))).contains("first 10000 rows", "unread");
        assertThat(notes(
                        "application/x-ndjson",
                        ids(0, 10_001).substring("id\n".length()).replaceAll(".+", "{\"id\": $0}")))
                .contains("first 10000 rows", "searched to the end")
                .doesNotContain("unread");
        assertThat(notes(FORM, form("csv", ids(0, 10_000), "id\n"))).doesNotContain("unread");
        assertThat(notes(FORM, form("csv", ids(0, 10_000), "id\nx\n"))).contains("unread");
        assertThat(notes(FORM, form("csv", ids(0, 6_000), ids(6_000, 10_000) + "x\n")))
                .contains("first 10000 rows", "unread");
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t", ","})
    void versionsAreTextAndProveNoDecimalPoint(String separator) {
        String sample = "id;qty;version\n1;1.200;2.1\n2;3.400;2.10\n".replace(";", separator);

        assertThat(rows("", CSV, sample, "qty", "version")).containsExactly("1.200|2.1", "3.400|2.10");
        assertThat(columns()).containsExactly("id|integer", "qty|text", "version|text");
        assertThat(notes(CSV, sample)).contains("qty has numbers", "version has values");
    }

    @Test
    void anotherFieldsPointProvesNothingBetweenSemicolons() {
        assertThat(rows("", CSV, "id;qty;size\n1;1.200;2.1\n2;3.400;2.5\n", "qty"))
                .containsExactly("1.200", "3.400");
        assertThat(columns()).containsExactly("id|integer", "qty|text", "size|decimal");
    }

    @Test
    void storedNumbersMayDifferInTheirZeros() {
        rows("", JSON, "[{\"id\":1,\"n\":1.1,\"s\":\"1.1\"},{\"id\":2,\"n\":1.10,\"s\":\"1.10\"}]", "n");

        assertThat(columns()).containsExactly("id|integer", "n|decimal", "s|text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timestamp with time zone          | instant | null
            TIMESTAMP(3) WITH TIME ZONE       | instant | null
            timestamp(3) with local time zone | instant | null
            timestamptz                       | instant | null
            timestamptz(6) not null           | instant | null
            timestamp without time zone       | timestamp | null
            decimal(38,20)                    | decimal | 20
            decimal(38,0)                     | decimal | 0
            numeric(21)                       | decimal | 0
            decimal(30,2)                     | decimal | 2
            decimal(38,18)                    | decimal | null
            decimal(20,0)                     | decimal | null
            decimal(65,30)                    | decimal | null
            float(30)                         | decimal | null
            """)
    void aDeclaredTypeKeepsItsZoneAndItsDigits(String declared, String type, String scale) {
        for (String other : List.of("text", "array<string>")) {
            suggested = api.post(PATH, SQL, "create table t (id int, v %s, w %s)".formatted(declared, other))
                    .ok();

            assertThat(columns()).contains("v|" + type);
            assertThat(scaleOfV()).isEqualTo(scale);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.12345678901234567891, 20", "123456789012345678901.25, 2", "1.50000000000000000000, null"})
    void sampledDecimalsCanBeExported(String value, String scale) {
        TableUnderTest table = suggestAndLoad("", "delta", CSV, ("id,v\n1," + value + "\n").getBytes(UTF_8));

        assertThat(scaleOfV()).isEqualTo(scale);
        api.get(table.path() + "/rows?format=parquet").ok();
    }

    @ParameterizedTest
    @CsvSource({"20, 20", "0, 0", "18, null"})
    void aParquetSchemaGivesTheScaleWhateverTheValues(int declared, String scale) {
        suggestAndLoad("", "history", ParquetFiles.TYPE, export("parquet", "decimal(38," + declared + ")", "1,7"));

        assertThat(scaleOfV()).isEqualTo(scale);
    }

    @Test
    void mysqlsBitsAreBooleans() {
        String sample = "id\topen\tsold\n1\t\u0001\t\u0001\n2\t\\0\t\u0001\n3\tNULL\t\u0001\n";

        for (String written : List.of(sample, sample.replace("\\0", "\0"))) {
            assertThat(rows("dialect=mysql", CSV, written, "open", "sold"))
                    .containsExactly("true|true", "false|true", "null|true");
            assertThat(columns()).containsExactly("id|integer", "open|boolean", "sold|boolean");
        }
        assertThat(rows("dialect=mysql-outfile", CSV, "1\t\\0\n2\t\\N\n", "column_2"))
                .containsExactly("false", "null");
        api.post(PATH + "?dialect=mysql", CSV, "id\tmask\n1\t\\0\n2\tA\n").refused(INVALID_EXTRACT);
    }

    @Test
    void rangesThatFollowEachOtherMakeAZipperTable() {
        String sample = "id,v,start_date,end_date\n1,a,2020-01-01,2020-01-04\n1,b,2020-01-05,\n";

        TableUnderTest table = suggestAndLoad("", "history", CSV, sample.getBytes(UTF_8));

        assertThat(columns()).containsExactly("id|integer", "v|text");
        assertThat(key()).containsExactly("id");
        assertThat(api.get(table.path() + "/rows?asOf=2020-01-04").rows("v")).containsExactly("a");
        assertThat(api.get(table.path() + "/rows").rows("v")).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2,b,2020-01-05,", "1,b,2020-01-03,", "1,b,2020-06-01,", "1,b,,"})
    void otherRangesAreColumns(String second) {
        rows("", CSV, "id,v,start_date,end_date\n1,a,2020-01-01,2020-01-04\n" + second + "\n", "v");

        assertThat(columns()).contains("source_start_date|date", "source_end_date|date");
    }

    private byte[] export(String format, String typeOfV, String row) {
        TableUnderTest table = newTable(api.post(PATH, SQL, "create table t (id int, v " + typeOfV + ")")
                .text());
        table.full(1, "id,v", row).ok();
        return api.get(table.path() + "/rows?format=" + format).ok().bytes();
    }

    private static String ids(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", ""));
    }

    private static String form(String ending, String... files) {
        return new String(
                form(ending, Stream.of(files).map(file -> file.getBytes(UTF_8)).toList()), UTF_8);
    }

    private static byte[] form(String ending, List<byte[]> files) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int index = 0; index < files.size(); index++) {
            String head = "--X\r\nContent-Disposition: form-data; name=\"file\"; filename=\"p" + index + "." + ending;
            body.writeBytes((head + "\"\r\n\r\n").getBytes(UTF_8));
            body.writeBytes(files.get(index));
            body.writeBytes("\r\n".getBytes(UTF_8));
        }
        body.writeBytes("--X--\r\n".getBytes(UTF_8));
        return body.toByteArray();
    }

    private String notes(String type, String sample) {
        return api.post(PATH + "?notes=true", type, sample)
                .ok()
                .json()
                .required("notes")
                .toString();
    }

    private String scaleOfV() {
        return String.valueOf(suggested.json().required("columns").required(1).get("scale"));
    }

    private List<String> rows(String options, String type, String sample, String... columns) {
        return api.get(suggestAndLoad(options, "delta", type, sample.getBytes(UTF_8))
                                .path() + "/rows")
                .rows(columns);
    }

    private TableUnderTest suggestAndLoad(String options, String mode, String type, byte[] sample) {
        suggested = api.post(PATH + "?" + options, type, sample).ok();
        TableUnderTest table = newTable(suggested.text());
        api.post(table.path() + "/loads?date=2024-11-01&mode=" + mode + "&" + options, type, sample)
                .ok();
        return table;
    }

    private List<String> columns() {
        return suggested.list("columns", "name", "type");
    }

    private List<String> key() {
        return suggested
                .json()
                .required("key")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
