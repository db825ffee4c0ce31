package dev.lalian.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DemoTest extends ServiceTest {
    @Test
    void theShopsHaveTheirHistory() {
        assertThat(api.get("/tables/shops/rows?asOf=2020-09-03&key=100053").rows("area_id", "end_date"))
                .containsExactly("0002|2020-09-03");
        assertThat(api.get("/tables/areas/rows?key=0003").rows("parent_id")).containsExactly("0001");
    }

    @Test
    void theOrdersAndUsersHaveTheirs() {
        assertThat(api.get("/tables/orders/versions?key=004").rows("create_time", "start_date"))
                .containsExactly("2020-09-02T12:00:02|2020-09-02", "2020-09-02T12:00:02|2020-09-03");
        assertThat(api.get("/tables/users/rows?key=2").rows("gender", "phone_num_previous"))
                .containsExactly("M|555-0102");
    }

    @Test
    void theClicksAreFiledOnceUnderTheirOwnDay() {
        assertThat(api.get("/tables/clicks/rows?to=2020-09-03&filter=user_id:eq:2")
                        .rows("event_id", "action"))
                .containsExactly("e004|view", "e006|add_to_cart");
    }

    @Test
    void theReadmesExtractLoads() throws IOException {
        byte[] extract = Files.readAllBytes(Path.of("examples/shops-2020-09-05.csv"));

        assertThat(api.post("/tables/shops/loads?date=2020-09-05&mode=delta&dryRun=true", "text/csv", extract)
                        .counts())
                .isEqualTo("rows=2 inserted=1 updated=1");
    }

    @Test
    void theViewsJoinThroughTime() {
        assertThat(api.get("/views/shops_org/versions?key=100053").rows("city_name", "region_name", "end_date"))
                .containsExactly("石家庄|华北|2020-09-03", "邯郸|华北|9999-12-31");
        assertThat(api.get("/views/course_sales/rows?filter=for_members:eq:true")
                        .rows("order_id"))
                .containsExactly("1", "3", "5");
        assertThat(api.get("/views/paid_orders/rows?key=004").rows("quarter", "week", "weekday"))
                .containsExactly("2020-Q3|36|3");
        assertThat(api.get("/views/paid_orders/rows?key=005").rows("order_id")).isEmpty();
    }

    @Test
    void theSummariesAndTheReportHaveTheirFigures() {
        assertThat(api.get("/summaries/coupon_milestones/totals?windows=all")
                        .rows("coupon", "taken_all", "ordered_all", "used_all", "expired_all"))
                .containsExactly("新人立减10|2|2|1|0", "满100减20|3|1|1|1");
        assertThat(api.get("/summaries/daily_course_sales/rows?filter=for_members:eq:true")
                        .rows("day", "orders"))
                .containsExactly("2023-03-02|2", "2023-03-03|1");
        assertThat(api.get("/reports/best_regions/rows?format=csv&select=city_name,orders_7d,paid_7d")
                        .text())
                .isEqualTo("city_name,orders_7d,paid_7d\n石家庄,4,9984.50\n邯郸,1,0\n");
    }

    @Test
    void visitorsAndOrdersInForceAreCounted() {
        assertThat(api.get("/summaries/orders_by_status/rows?filter=status:eq:支付完成")
                        .rows("day", "orders"))
                .containsExactly("2020-09-01|1", "2020-09-02|3", "2020-09-03|4");
        assertThat(api.get("/summaries/daily_visitors/totals")
                        .rows("clicks_7d", "visitors_7d", "clicks_per_visitor_7d"))
                .containsExactly("8|3|2.666666666666666667");
    }
}
