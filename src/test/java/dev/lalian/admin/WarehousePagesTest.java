package dev.lalian.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ErrorCode;
import dev.lalian.support.BrowserTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarehousePagesTest extends BrowserTest {
    @Test
    void aViewIsFoundBrowsedComparedAndTraced() {
        signIn(ADMIN_TOKEN);
        follow("#nav-warehouse");
        assertThat(texts("#view-shops_org td:nth-child(2) a")).containsExactly("areas", "shops");

        follow("#view-shops_org th a");
        assertThat(text(".rows")).contains("石家庄", "华北");
        assertThat(texts("#upload, #tab-loads")).isEmpty();
        follow(".rows a[href$='100053']");
        assertThat(texts(".history ins")).contains("邯郸");
        follow("#tab-changes");
        assertThat(texts(".differences ins")).contains("邯郸");
        follow("#search button");
        assertThat(browser.getCurrentUrl()).contains("/admin/views/shops_org/changes");
        follow("#tab-definition");
        follow("#language");
        assertThat(text("main")).contains("上游", "city.name");
        open("/admin/views/paid_orders/definition");
        assertThat(texts(".refs a")).contains("orders_region");
        assertThat(text("#joins")).contains("内置日历", "day = orders_region.create_time");
        assertThat(texts("#filter li")).containsExactly("status:eq:支付完成");
    }

    @Test
    void aPreviewNamesWhatChangesWithTheTable() {
        signIn(ADMIN_TOKEN);
        String load = api.get("/tables/courses/loads").list("loads", "id").get(0);
        open("/admin/tables/courses/loads/" + load + "/withdraw");

        assertThat(text(".dependants")).contains("course_sales").doesNotContain("shops_org");
    }

    @Test
    void aLimitedTokenSeesOnlyWhatIsOverItsTables() {
        signIn(api.post("/tokens", """
                {"name": "courses", "role": "reader", "tables": ["courses", "course_orders", "shops"]}""").ok().fields("token"));
        open("/admin/warehouse");

        assertThat(text("main")).contains("course_sales").doesNotContain("shops_org");
    }

    @Test
    void aSummaryThatStandsInTheWayIsChangedAndDropped() {
        String events = """
            {"kind": "events", "eventTime": "on", "columns": [{"name": "on", "type": "date"}]}""";
        TableUnderTest orders = newTable(events);
        TableUnderTest refunds = newTable(events);
        orders.delta(31, "on", "2024-03-02").ok();
        refunds.delta(11, "on", "2024-03-02").ok();
        String summary = "/summaries/" + orders.name();
        String definition = "{\"from\": \"%s\", \"groupBy\": [], \"measures\": {\"orders\": {\"fn\": \"count\"}%s}}";
        api.put(summary, definition.formatted(orders.name(), "")).ok();
        signIn(ADMIN_TOKEN);
        open("/admin" + summary + "/definition");
        follow("#change");

        for (String mistake : List.of("null", "{\"form\": 1}", "{}")) {
            set("[name=written]", mistake);
            follow("#change button");
            assertThat(text("main [role=alert]")).containsIgnoringCase("nothing was");
        }
        set(
                "[name=written]",
                definition.formatted(
                        orders.name(), ", \"refunds\": {\"fn\": \"count\", \"from\": \"" + refunds.name() + "\"}"));
        follow("#change button");
        open("/admin" + summary + "?grain=month");
        assertThat(text("#spans strong")).contains("2024-03-11");

        open("/admin" + summary + "/change");
        type("[name=drop]", orders.name());
        follow("#drop button");
        api.get(summary).refused(ErrorCode.NOT_FOUND);
    }
}
