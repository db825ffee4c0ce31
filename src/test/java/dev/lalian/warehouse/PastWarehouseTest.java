package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.commit.CommittingTest;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views, summaries and reports as known at an instant, against what they answered then. */
class PastWarehouseTest extends CommittingTest {
    private static final String ORDERS = "id,shop,created,amount";
    private static final String REFUNDS = "id,shop,at,amount";

    private TableUnderTest shops;
    private TableUnderTest orders;
    private TableUnderTest refunds;

    @BeforeEach
    void loadTwoDays() {
        shops = newTable(byId("id integer, city text, phone text overwrite"));
        orders = newTable(with(
                "\"kind\": \"periodic-fact\", \"period\": {\"createdAt\": \"created\", \"days\": 60}",
                byId("id integer, shop integer, created date, amount decimal")));
        refunds = newTable(events(true, "id text, shop integer, at timestamp, amount decimal"));
        shops.full(1, "id,city,phone", "1,York,100", "2,Bath,200").ok();
        shops.delta(2, "id,city,phone", "1,Hull,101").ok();
        orders.delta(1, ORDERS, "1,1,2024-02-20,10", "2,2,2024-03-01,20").ok();
        orders.delta(2, ORDERS, "1,1,2024-02-20,900", "3,1,2024-03-02,30.5").ok();
        refunds.delta(1, REFUNDS, "a,1,2024-03-01 08:00:00,1").ok();
        refunds.delta(2, REFUNDS, "b,1,2024-03-02 08:00:00,2", "c,2,2024-03-02 09:00:00,4")
                .ok();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aViewOfVersions(boolean atCreation) {
        String view = ordersInCities(atCreation);
        Instant then = clock.instant();

        assertKnownAsTheyWere(
                view,
                "/rows?",
                "/rows?asOf=2024-03-01",
                "/rows?key=1&asOf=2024-03-02",
                "/rows?format=csv&asOf=2024-03-02",
                "/versions?",
                "/versions?format=csv",
                "/changes?from=2024-03-01&to=2024-03-02",
                "/changes?from=2024-03-01&to=2024-03-03&format=csv");

        String first = atCreation ? "York" : "Hull";
        assertThat(allRows(api.get(view + "/rows?limit=1&knownAt=" + then), "amount", "city", "phone"))
                .containsExactly("900|" + first + "|101", "20|Bath|200", "30.5|Hull|101");
        assertThat(api.post(view + "/lookups?knownAt=" + then, """
                {"lookups": [{"key": [1]}, {"key": [1], "asOf": "2024-03-01"}, {"key": [4]}]}""").rows("amount", "city"))
                .containsExactly("900|" + first, "10|York", "null");
    }

    @Test
    void aViewOfEvents() {
        String view = refundsInCities();
        Instant then = clock.instant();

        assertKnownAsTheyWere(view, "/rows?", "/rows?from=2024-03-02&to=2024-03-02", "/rows?key=b", "/rows?format=csv");

        assertThat(allRows(api.get(view + "/rows?limit=2&knownAt=" + then), "id", "city"))
                .containsExactly("a|York", "b|Hull", "c|Bath");
    }

    @Test
    void aSummaryOfSeveralSources() {
        String summary = sales();
        Instant then = clock.instant();

        assertKnownAsTheyWere(
                summary,
                "/rows?",
                "/rows?from=2024-03-02&to=2024-03-02&format=csv",
                "/rows?grain=week",
                "/rows?grain=month&filter=city:eq:York",
                "/totals?",
                "/totals?asOf=2024-03-01&windows=1,all&format=csv");

        assertThat(allRows(
                        api.get(summary + "/totals?windows=1,all&limit=2&knownAt=" + then),
                        "city",
                        "paid_1d",
                        "paid_all",
                        "refunded_all",
                        "largest_all"))
                .containsExactly("Bath|0|20|4|20", "Hull|30.5|30.5|2|30.5", "York|0|900|1|900");
    }

    @Test
    void aReport() {
        String report = report(sales());
        Instant then = clock.instant();

        assertKnownAsTheyWere(report, "/rows?", "/rows?asOf=2024-03-01&format=csv");

        assertThat(api.get(report + "/rows?knownAt=" + then).rows("city", "paid_all"))
                .containsExactly("York|900", "Hull|30.5");
    }

    @Test
    void whatIsDeclaredLaterReadsThePastWithoutErasedKeys() {
        Instant then = clock.instant();
        replace(orders, 2, ORDERS, "1,1,2024-02-20,90").ok();
        erase(orders, "{\"keys\": [[3]]}");
        erase(shops, "{\"keys\": [[2]]}");

        assertThat(api.get(ordersInCities(true) + "/rows?knownAt=" + then).rows("amount", "city"))
                .containsExactly("900|York", "20|null");
        assertThat(api.get(report(sales()) + "/rows?knownAt=" + then).rows("city", "paid_all"))
                .containsExactly("York|900", "null|20");
    }

    @Test
    void theyTakeOnlyAnInstantThatEachTableReachesBackTo() {
        String summary = sales();
        List<String> reads = List.of(
                ordersInCities(false) + "/rows",
                refundsInCities() + "/rows",
                summary + "/rows",
                summary + "/totals",
                report(summary) + "/rows");
        Instant then = clock.instant();
        Api stranger = caller("stranger", "reader", orders, refunds);

        for (String read : reads) {
            assertThat(api.get(read + "?knownAt=2").refused(INVALID_REQUEST).detail())
                    .contains("instant");
            stranger.get(read + "?knownAt=" + then).refused(FORBIDDEN);
            api.get(read + "?knownAt=" + then).ok();
        }
        rebuild(shops, byId("id integer, city text, phone integer overwrite"));
        for (String read : reads) {
            assertThat(api.get(read + "?knownAt=" + then)
                            .refused(EXTRACT_EXPIRED)
                            .detail())
                    .contains(api.get(shops.path() + "/commits").fields("commits/0/at"))
                    .doesNotContain(shops.name());
        }
    }

    /** Records the answers before each of several changes, and asks for all of them again after the last. */
    private void assertKnownAsTheyWere(String path, String... queries) {
        List<Runnable> changes = List.of(
                () -> {
                    replace(orders, 2, ORDERS, "1,1,2024-02-20,90", "4,2,2024-03-02,40")
                            .ok();
                    replace(refunds, 2, REFUNDS, "b,2,2024-03-01 09:00:00,8").ok();
                },
                () -> {
                    replace(shops, 2, "id,city,phone", "2,Leeds,201").ok();
                    orders.delta(3, ORDERS, "2,2,2024-03-01,25", "5,1,2024-03-03,50")
                            .ok();
                },
                () -> Stream.of(shops, orders, refunds)
                        .forEach(table -> table.rollBackTo(1).ok()));
        Map<String, String> answers = new LinkedHashMap<>();
        for (Runnable change : changes) {
            Instant now = clock.instant();
            for (String query : queries) {
                answers.put(
                        path + query + "&knownAt=" + now,
                        api.get(path + query).ok().text());
            }
            change.run();
        }
        assertThat(Set.copyOf(answers.values())).hasSizeGreaterThan(queries.length);
        answers.forEach(
                (call, then) -> assertThat(api.get(call).ok().text()).as(call).isEqualTo(then));
    }

    private String ordersInCities(boolean atCreation) {
        return declare("views", """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "shop", "on": {"id": "%1$s.shop"}%3$s}],
                 "columns": {"id": "%1$s.id", "created": "%1$s.created", "amount": "%1$s.amount", "city": "shop.city", "phone": "shop.phone"}}""".formatted(
                        orders.name(), shops.name(), atCreation ? ", \"at\": \"" + orders.name() + ".created\"" : ""));
    }

    private String refundsInCities() {
        return declare("views", """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "shop", "on": {"id": "%1$s.shop"}}],
                 "columns": {"id": "%1$s.id", "at": "%1$s.at", "amount": "%1$s.amount", "city": "shop.city"}}""".formatted(refunds.name(), shops.name()));
    }

    private String sales() {
        return declare("summaries", """
                {"from": "%s", "day": "created", "groupBy": ["city"], "measures": {
                  "paid": {"fn": "sum", "column": "amount"}, "largest": {"fn": "max", "column": "amount"},
                  "small": {"fn": "count", "filter": ["amount:lt:50"]},
                  "refunded": {"fn": "sum", "column": "amount", "from": "%s", "day": "at"}}}""".formatted(nameOf(ordersInCities(true)), nameOf(refundsInCities())));
    }

    private String report(String summary) {
        return declare("reports", """
                {"summary": "%s", "windows": ["all"], "orderBy": ["-paid_all"], "limit": 2}""".formatted(nameOf(summary)));
    }

    private String declare(String kind, String definition) {
        String path = "/" + kind + "/" + newTableName();
        api.put(path, definition).ok();
        return path;
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
