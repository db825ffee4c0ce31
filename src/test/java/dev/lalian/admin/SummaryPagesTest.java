package dev.lalian.admin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.BrowserTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummaryPagesTest extends BrowserTest {
    @Test
    void aReportLeadsToItsSummaryAndItsChart() {
        signIn(ADMIN_TOKEN);
        open("/admin/reports/best_regions");
        assertThat(text("h2")).isEqualTo("Totals up to 2020-09-03");
        assertThat(texts(".rows tbody tr")).hasSize(2).first().asString().contains("石家庄");
        assertThat(download()).isEqualTo("PK");

        follow("#tab-definition");
        follow(".refs a");
        assertThat(text("h1")).isEqualTo("region_sales");
        assertThat(texts(".legend li")).containsExactly("华北 · 石家庄", "华北 · 邯郸");
        assertThat(download()).isEqualTo("PK");

        set("[name=grain]", "month");
        set("[name=measure]", "paid");
        follow("#search button");
        assertThat(text("#chart h2")).isEqualTo("paid");
        assertThat(texts(".rows tbody td:first-child")).containsOnly("2020-09-01 Incomplete");

        follow("#tab-totals");
        type("[name=windows]", "week");
        follow("#search button");
        assertThat(text("[role=alert]")).contains("is no window");
        type("[name=windows]", "2，all ");
        follow("#search button");
        assertThat(texts(".rows th")).contains("paid_2d", "paid_all");
        assertThat(download()).isEqualTo("PK");

        follow("#language");
        assertThat(text("h2")).isEqualTo("截至 2020-09-03 的累计");
    }

    @Test
    void smallGroupsShareASeriesAndOtherTablesStayHidden() {
        TableUnderTest sales = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "on", "type": "date"}]}""");
        sales.full(
                        1,
                        ("id,on"
                                + IntStream.rangeClosed(1, 60)
                                        .mapToObj("\n%d,2024-03-01"::formatted)
                                        .collect(joining())))
                .ok();
        api.put("/summaries/" + sales.name(), """
                {"from": "%s", "day": "on", "groupBy": ["id"],
                 "measures": {"total": {"fn": "sum", "column": "id"}, "most": {"fn": "max", "column": "id"}}}""".formatted(sales.name())).ok();
        signIn(api.post(
                        "/tokens",
                        "{\"name\": \"%1$s\", \"role\": \"reader\", \"tables\": [\"%1$s\"]}".formatted(sales.name()))
                .fields("token"));

        open("/admin/summaries/" + sales.name());
        assertThat(texts(".legend li")).containsExactly("60", "59", "58", "57", "56", "others");
        follow("[rel=next]");
        assertThat(texts(".rows tbody tr")).hasSize(10);
        open("/admin/summaries/" + sales.name() + "?measure=most");
        assertThat(texts(".legend li")).containsExactly("most");

        for (String page : List.of(
                "summaries/region_sales",
                "summaries/region_sales/totals?asOf=2020-09-03",
                "reports/best_regions/definition")) {
            open("/admin/" + page);
            assertThat(text("main")).contains("limited to other tables");
        }
    }

    @Test
    void monthsAreWholeOrMarkedAndAWrongYearDecidesNoDay() {
        TableUnderTest sales = newTable("""
        {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "on", "type": "date"}]}""");
        sales.full(5, "id,on", "1,2024-02-01", "2,2024-02-29", "3,2024-03-04", "4,2062-03-04")
                .ok();
        api.put("/summaries/" + sales.name(), """
        {"from": "%s", "day": "on", "measures": {"sales": {"fn": "count"}}}""".formatted(sales.name())).ok();
        api.put("/reports/" + sales.name(), """
        {"summary": "%s", "windows": ["7"], "filter": ["sales_7d:gt:1"], "limit": 1}""".formatted(sales.name())).ok();
        signIn(ADMIN_TOKEN);

        open("/admin/reports/" + sales.name());
        assertThat(text("h2")).isEqualTo("Totals up to 2024-03-04");
        assertThat(texts(".chips li")).startsWith("sales_7d is more than 1", "the first row");
        assertThat(texts(".rows td")).containsExactly("2");
        set("[name=asOf]", "2024-03-10");
        follow("#search button");
        assertThat(text(".empty")).contains("none meets the report’s filter");
        follow("#unfiltered");
        assertThat(texts(".rows td")).containsExactly("1");

        follow("#tab-rows");
        set("[name=grain]", "month");
        follow("#search button");
        assertThat(texts(".rows td")).containsExactly("2024-02-01", "2", "2024-03-01 Incomplete", "1");
        assertThat(text("#spans")).contains("from 2024-02-01 to 2024-03-31", "newest load, of 2024-03-05");
        follow("#tab-totals");
        assertThat(text("h2")).isEqualTo("Totals up to 2024-03-10");
    }

    @Test
    void factsAreTakenAsTheyAreOrAsTheyStood() {
        TableUnderTest orders = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "on", "type": "date"}, {"name": "status", "type": "text"}]}""");
        orders.delta(1, "id,on,status", "1,2024-03-01,open").ok();
        orders.delta(3, "id,on,status", "1,2024-03-01,paid").ok();
        api.put("/summaries/" + orders.name(), """
                {"from": "%s", "day": "on", "groupBy": ["status"], "measures": {"orders": {"fn": "count"}}}""".formatted(orders.name())).ok();
        signIn(ADMIN_TOKEN);

        open("/admin/summaries/" + orders.name());
        assertThat(text("#sql-view")).endsWith("warehouse." + orders.name() + "$summary");
        assertThat(texts(".legend li")).containsExactly("paid");
        follow("#reading a");
        assertThat(text("#reading")).contains("as they stood at the end of 2024-03-01");
        set("[name=to]", "9999-12-31");
        follow("#search button");
        assertThat(texts(".legend li")).containsExactly("open");
        assertThat(text("#chart h2")).contains("to 2024-03-01 only");
        assertThat(download()).isEqualTo("PK");
        follow("#tab-totals");
        assertThat(texts(".rows td:first-child")).containsExactly("open");
        follow("#reading a");
        assertThat(texts(".rows td:first-child")).containsExactly("paid");
    }

    @Test
    void whatDoesNotAddUpIsOneSeriesAndARatioIsShort() {
        TableUnderTest orders = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "on", "type": "date"},
                    {"name": "shop", "type": "text"}, {"name": "buyer", "type": "text"}]}""");
        orders.delta(
                        1,
                        "id,on,shop,buyer",
                        "1,2024-03-01,a,x",
                        "2,2024-03-01,a,x",
                        "3,2024-03-01,a,x",
                        "4,2024-03-01,b,x")
                .ok();
        api.put("/summaries/" + orders.name(), """
                {"from": "%s", "day": "on", "groupBy": ["shop"], "measures": {"buyers": {"fn": "distinct", "column": "buyer"},
                 "open": {"fn": "live"}, "orders": {"fn": "count"}, "share": {"fn": "ratio", "of": "buyers", "to": "orders"}}}""".formatted(orders.name())).ok();
        signIn(ADMIN_TOKEN);

        open("/admin/summaries/" + orders.name());
        assertThat(texts(".rows td:last-child")).containsExactly("0.3333", "1");
        assertThat(lastBar()).isEqualTo("2024-03-01 · buyers 1");
        open("/admin/summaries/" + orders.name() + "?measure=share&factsAsOf=2024-03-01");
        assertThat(lastBar()).isEqualTo("2024-03-01 · share 0.25");
        assertThat(text("#reading")).contains("keys in force (open) show each day");
        open("/admin/summaries/" + orders.name() + "?grain=month&factsAsOf=2024-03-01");
        assertThat(text("#spans strong")).startsWith("What ends after 2024-03-01");
        open("/admin/summaries/" + orders.name() + "?measure=share&to=2024-03-02");
        assertThat(lastBar()).isEqualTo("2024-03-02 · no figure");
        open("/admin/summaries/" + orders.name() + "?measure=open&to=9999-12-31");
        assertThat(lastBar()).isEqualTo("2024-03-01 · a 3 · b 1");
        open("/admin/summaries/" + orders.name() + "/totals");
        assertThat(texts(".rows td:last-child")).containsExactly("0.3333", "1");
    }

    private Object lastBar() {
        return browser.executeScript("return [...document.querySelectorAll('#chart svg title')].pop().textContent");
    }

    /** The first bytes of the page's download. */
    private Object download() {
        return browser.executeAsyncScript(
                "fetch(document.querySelector('#xlsx').href).then(file => file.text()).then(text => arguments[0](text.slice(0, 2)))");
    }
}
