package dev.lalian.warehouse.summary;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.access.Caller;
import dev.lalian.query.Listings;
import dev.lalian.query.Selection;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** What {@link AnyOperationsTest} does not meet of the measures that are no plain tallies. */
class MeasuresTest extends ServiceTest {
    private static final String COLUMNS = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "shop", "type": "text"}, {"name": "buyer", "type": "text"},
             {"name": "amount", "type": "decimal"}, {"name": "created", "type": "date"}]}""";
    private static final String HEADER = "id,shop,buyer,amount,created";
    private static final String MEASURES = """
            "orders": {"fn": "count"}, "buyers": {"fn": "distinct", "column": "buyer"}, "mean": {"fn": "avg", "column": "amount"},
            "each": {"fn": "ratio", "of": "orders", "to": "buyers"}, "open": {"fn": "live"}""";

    private TableUnderTest orders;
    private String summary;

    @BeforeEach
    void sell() {
        orders = newTable(COLUMNS);
        summary = "/summaries/" + orders.name();
        orders.delta(
                        2,
                        HEADER,
                        "1,north,ann,10,2024-03-01",
                        "2,south,ann,20,2024-03-01",
                        "3,south,bo,70,2024-03-02",
                        "4,north,ann,,2024-03-02")
                .ok();
    }

    @Test
    void aSheetHasQuotientsAsNumbers() throws IOException {
        define(MEASURES).ok();
        orders.delta(3, HEADER, "5,south,bo,10,2024-03-03").ok();

        byte[] workbook = api.get(summary + "/totals?format=xlsx").ok().bytes();
        try (ZipFile zip = ZipFile.builder().setByteArray(workbook).get()) {
            assertThat(zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")))
                    .asString(UTF_8)
                    .contains("<v>33.3333333333333</v>");
        }
    }

    @Test
    void quotientsAreRoundedToEighteenPlacesAlsoInParquet() {
        orders.delta(
                        3,
                        HEADER,
                        "5,big,a,2000000000000000000,2024-03-03",
                        "6,big,a,0,2024-03-03",
                        "7,big,a,0,2024-03-03",
                        "8,half,,-0.000000000000000001,2024-03-03",
                        "9,half,,0,2024-03-03")
                .ok();
        define(MEASURES).ok();

        assertThat(api.get(summary + "/rows?format=csv&from=2024-03-03&select=shop,mean,each")
                        .text())
                .isEqualTo(
                        "shop,mean,each\nbig,666666666666666666.666666666666666667,3\nhalf,-0.000000000000000001,\nnorth,,\nsouth,,\n");
        TableUnderTest copy = newTable("""
                {"key": ["shop"], "columns": [{"name": "shop", "type": "text"}, {"name": "mean_all", "type": "decimal"}, {"name": "open_all", "type": "integer"}]}""");
        api.post(
                        copy.path() + "/loads?mode=full&date=2024-03-03",
                        "application/vnd.apache.parquet",
                        api.get(summary + "/totals?format=parquet&select=shop,mean_all,open_all")
                                .ok()
                                .bytes())
                .ok();
        assertThat(api.get(copy.path() + "/rows?key=big&format=csv&select=mean_all,open_all")
                        .text())
                .endsWith("\n666666666666666666.666666666666666667,3\n");
    }

    @Test
    void longValuesAndGroupsAreToldApart() {
        String text = new Random(1)
                .ints(6_000, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        define(MEASURES).ok();
        api.get(summary + "/rows").ok();
        orders.delta(
                        3,
                        HEADER,
                        "5,%1$s,%1$s,1,2024-03-01".formatted(text),
                        "6,%1$s,%1$s,1,2024-03-03".formatted(text),
                        "7,%1$s,%1$sx,1,2024-03-03".formatted(text))
                .ok();

        assertThat(api.get(summary + "/totals?filter=orders_all:eq:3").rows("buyers_7d", "buyers_all"))
                .containsExactly("2|2");
    }

    @Test
    void liveCountsFollowTheNewestLoadAndStoreOnlyTheirSteps() {
        api.put(
                        summary,
                        "{\"from\": \"%s\", \"measures\": {\"north\": {\"fn\": \"live\", \"filter\": [\"shop:eq:north\"]}}}"
                                .formatted(orders.name()))
                .ok();
        orders.load("mode=delta&date=0001-01-01&allowGap=true&backfill=true", HEADER, "9,north,old,1,")
                .ok();
        assertThat(api.get(summary + "/rows?from=2024-03-01").rows("day", "north"))
                .containsExactly("2024-03-01|1", "2024-03-02|3");

        orders.delta(3, HEADER, "1,north,ann,10,2024-03-01").ok();
        assertThat(api.get(summary + "/rows?from=2024-03-03").rows("day", "north"))
                .containsExactly("2024-03-03|3");
        assertThat(api.get(summary + "/rows?from=2024-02-28&factsAsOf=2024-03-01&grain=month")
                        .rows("day", "north"))
                .containsExactly("2024-02-01|1", "2024-03-01|1");
        assertThat(jdbc.sql("SELECT count(*) FROM " + stored("steps"))
                        .query(Long.class)
                        .single())
                .isEqualTo(2);
        orders.rollBackTo(2).ok();
        assertThat(api.get(summary + "/rows?from=2024-03-03").rows("day")).isEmpty();

        orders.delta(3, HEADER, "1,gone,,,", "4,gone,,,", "9,gone,,,").ok();
        assertThat(api.get(summary + "/totals").rows("north_7d", "north_all")).containsExactly("0|0");
    }

    @Test
    void severalSourcesShareTheirRowsAndSurviveARename() {
        TableUnderTest members = newTable(COLUMNS);
        members.delta(1, HEADER, "1,north,ann,,2024-02-01", "2,west,cy,,2024-02-02")
                .ok();
        define("""
                "buyers": {"fn": "distinct", "column": "buyer"}, "members": {"fn": "live", "from": "%1$s"},
                "joined": {"fn": "distinct", "column": "buyer", "from": "%1$s"}, "active": {"fn": "ratio", "of": "buyers", "to": "members"}""".formatted(members.name())).ok();
        String report = "/reports/" + orders.name();
        api.put(report, "{\"summary\": \"%s\", \"orderBy\": [\"-active_7d\"]}".formatted(orders.name()))
                .ok();
        List<String> figures = List.of("north|1|1|1|1", "west|0|1|1|0", "south|2|0|0|null");
        String[] columns = {"shop", "buyers_7d", "members_7d", "joined_all", "active_7d"};
        assertThat(api.get(report + "/rows").rows(columns)).isEqualTo(figures);

        members.renameTo(newTableName()).ok();
        orders.renameTo(newTableName()).ok();
        assertThat(api.get(report + "/rows").rows(columns)).isEqualTo(figures);
        assertThat(jdbc.sql(
                                "SELECT concat_ws('|', day, buyers, members, active) FROM %s WHERE shop = 'north' ORDER BY day"
                                        .formatted(api.get(summary).fields("sqlView")))
                        .query(String.class)
                        .list())
                .containsExactly("2024-02-01|0|0", "2024-03-01|1|1|1", "2024-03-02|1|1|1");
    }

    @Test
    void groupsWithOneMaskCountTheirCommonValuesOnce() {
        define(
                        MEASURES
                                + ", \"high\": {\"fn\": \"live\", \"filter\": [\"amount:gt:50\"]}, \"relative\": {\"fn\": \"ratio\", \"of\": \"mean\", \"to\": \"orders\"}")
                .ok();
        orders.define(COLUMNS.replace("\"shop\",", "\"shop\", \"mask\": \"hide\",")
                        .replace("\"amount\",", "\"amount\", \"mask\": \"hide\","))
                .ok();
        Api masked =
                anonymous.as(api.post("/tokens", "{\"name\": \"%s\", \"role\": \"reader\"}".formatted(newTableName()))
                        .ok()
                        .fields("token"));

        assertThat(masked.get(summary + "/rows").rows("shop", "buyers", "open", "mean", "high", "relative"))
                .containsExactly("null|1|0|null|null|null", "null|2|4|null|null|null");
        assertThat(masked.get(summary + "/rows?grain=week").rows("buyers", "each"))
                .containsExactly("2|2");
        assertThat(masked.get(summary + "/totals?windows=1,all").rows("buyers_1d", "buyers_all", "open_all"))
                .containsExactly("2|2|4");
        assertThat(api.get(summary + "/totals").rows("buyers_all")).containsExactly("1", "2");
        masked.get(summary + "/rows?filter=relative:gt:1").refused(FORBIDDEN);
    }

    @Test
    void aChartSplitsOnlyWhatAddsUp(@Autowired SummaryQueries queries, @Autowired Listings listings) {
        define(MEASURES).ok();
        LocalDate first = LocalDate.of(2024, 3, 1);
        Function<String, List<String>> series = measure -> queries
                .series(
                        Caller.allPowerful("test"),
                        orders.name(),
                        measure,
                        first,
                        first.plusDays(1),
                        Grain.WEEK,
                        1,
                        listing -> listings.page(
                                listing, new Selection(List.of(), List.of(), List.of(), null, null, null)))
                .rows()
                .stream()
                .map(row -> row.value(2) + "|" + row.value(3))
                .toList();

        assertThat(series.apply("buyers")).containsExactly("null|2");
        assertThat(series.apply("each")).containsExactly("null|2");
        assertThat(series.apply("mean")).containsExactly("null|33.333333333333333333");
        assertThat(series.apply("open")).containsExactly("north|2", "null|2");
    }

    @Test
    void aWrongMeasureIsRefusedByItsField() {
        TableUnderTest events =
                newTable(COLUMNS.replace("{\"key\"", "{\"kind\": \"events\", \"eventTime\": \"created\", \"key\""));
        Map.of(
                        "\"fn\": \"distinct\"",
                        "column",
                        "\"fn\": \"avg\", \"column\": \"buyer\"",
                        "column",
                        "\"fn\": \"count\", \"of\": \"orders\"",
                        "of",
                        "\"fn\": \"ratio\", \"of\": \"orders\"",
                        "to",
                        "\"fn\": \"ratio\", \"of\": \"wrong\", \"to\": \"orders\"",
                        "of",
                        "\"fn\": \"ratio\", \"of\": \"orders\", \"to\": \"each\"",
                        "to",
                        "\"fn\": \"ratio\", \"of\": \"orders\", \"to\": \"open\", \"filter\": []",
                        "filter",
                        "\"fn\": \"live\", \"day\": \"created\"",
                        "day",
                        "\"fn\": \"live\", \"from\": \"%s\"".formatted(events.name()),
                        "fn")
                .forEach((measure, field) -> assertThat(define(MEASURES + ", \"wrong\": {" + measure + "}")
                                .refused(INVALID_DEFINITION)
                                .detail())
                        .contains("measures.wrong." + field));
    }

    private Answer define(String measures) {
        return api.put(
                summary,
                "{\"from\": \"%s\", \"day\": \"created\", \"groupBy\": [\"shop\"], \"measures\": {%s}}"
                        .formatted(orders.name(), measures));
    }

    private String stored(String role) {
        return StoredRows.relation(jdbc, orders.name(), role);
    }
}
