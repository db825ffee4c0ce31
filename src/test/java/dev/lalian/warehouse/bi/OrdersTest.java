package dev.lalian.warehouse.bi;

import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import org.junit.jupiter.api.BeforeEach;

/** Orders that are paid later, with a summary and a report. */
abstract class OrdersTest extends ServiceTest {
    static final String ORDERS = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "buyer", "type": "text"},
                {"name": "status", "type": "text"}, {"name": "amount", "type": "integer"}, {"name": "created", "type": "date"}]}""";
    static final String HEADER = "id,buyer,status,amount,created";
    static final String BY_BUYER = """
            {"from": "%s", "day": "created", "groupBy": ["buyer"], "measures": {
                "unpaid": {"fn": "count", "filter": ["status:eq:open"]}, "total": {"fn": "sum", "column": "amount"}}}""";
    static final String BEST = """
            {"summary": "%s", "windows": ["2"], "orderBy": ["-total_2d"]}""";

    TableUnderTest orders;
    String summary;
    String report;

    @BeforeEach
    void loadOrders() {
        orders = newTable(ORDERS);
        summary = newTableName();
        report = newTableName();
        orders.delta(2, HEADER, "1,annabel,open,10,2024-03-01", "2,bernard,open,20,2024-03-02")
                .ok();
        orders.delta(4, HEADER, "1,annabel,paid,10,2024-03-01", "3,annabel,open,5,2024-03-04")
                .ok();
        api.put("/summaries/" + summary, BY_BUYER.formatted(orders.name())).ok();
        api.put("/reports/" + report, BEST.formatted(summary)).ok();
    }
}
