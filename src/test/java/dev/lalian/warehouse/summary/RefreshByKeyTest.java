package dev.lalian.warehouse.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

/** A change of a dimension writes only the stored rows of the days and groups that it touched. */
class RefreshByKeyTest extends SalesTest {
    private static final String SHOPS = "id,city,note,opened,staff";
    private static final List<String> ROLES = List.of("parts", "days", "months", "sightings", "steps");
    private static final String MEASURES = """
            {"from": "%s", "day": "%s", "groupBy": ["city"],
             "measures": {"n": {"fn": "count"}, "most": {"fn": "max", "column": "%3$s"}, "kinds": {"fn": "distinct", "column": "%3$s"}, "live": {"fn": "live"}}}""";

    @Autowired
    private TransactionTemplate transactions;

    private TableUnderTest shops;

    @BeforeEach
    void openShops() {
        assumeFalse(onCitus());
        shops = newTable("""
                {"key": ["id"], "retentionDays": 1, "columns": [{"name": "id", "type": "text"}, {"name": "city", "type": "text"}, {"name": "note", "type": "text"},
                 {"name": "opened", "type": "date"}, {"name": "staff", "type": "integer"}]}""");
        shops.delta(
                        1,
                        SHOPS,
                        "a,x,,2024-01-05,3",
                        "b,x,,2024-01-05,1",
                        "c,x,,2024-02-01,3",
                        "d,z,,2024-01-05,4",
                        "e,x,,2023-12-01,9",
                        "乙,z,,2024-02-09,2")
                .ok();
    }

    @Test
    void aSummarisedDimension() {
        summarise(shops.name(), "opened", "staff");

        assertThat(written(() -> shops.delta(2, SHOPS, "b,y,,2024-01-05,1").ok()))
                .isEqualTo(Map.of(
                        "parts",
                        List.of("01-05|x", "01-05|y"),
                        "days",
                        List.of("01-05|x", "01-05|y"),
                        "months",
                        List.of("01-01|x", "01-01|y"),
                        "sightings",
                        List.of("01-05|y"),
                        "steps",
                        List.of("03-02|x", "03-02|y")));
        assertThat(written(() -> shops.delta(3, SHOPS, "a,x,new,2024-01-05,3").ok())
                        .values())
                .allMatch(List::isEmpty);

        // The next shop with a staff of 3 becomes the first in its city.
        assertThat(written(() -> shops.delta(4, SHOPS, "a,x,new,2024-01-05,2").ok()))
                .containsEntry("days", List.of("01-05|x", "02-01|x"));
        assertThat(api.get(summary + "/rows?to=2024-02-01&filter=city:eq:x").rows("most"))
                .containsExactly("9", "2", "3");
        assertThat(api.get(summary + "/totals?filter=city:eq:x").rows("kinds_all", "live_all"))
                .containsExactly("3|3");
    }

    @Test
    void aTableJoinedWithoutADay() {
        summariseOrdersByCity();

        assertThat(written(() -> shops.delta(2, SHOPS, "a,x,new,2024-01-05,3", "b,y,,2024-01-05,1")
                                .ok())
                        .values())
                .allMatch(List::isEmpty);
        assertThat(written(() -> shops.delta(3, SHOPS, "乙,y,,2024-02-09,2").ok()))
                .isEqualTo(Map.of(
                        "parts",
                        List.of("02-27|y"),
                        "days",
                        List.of("02-27|y"),
                        "months",
                        List.of("02-01|y"),
                        "sightings",
                        List.of("02-27|y"),
                        "steps",
                        List.of("03-03|y", "03-03|z")));
        assertThat(api.get(summary + "/totals?filter=city:notnull").rows("city", "n_all", "live_all"))
                .containsExactly("x|2|2", "y|1|1", "z|0|0");
    }

    @Test
    void anErasedKeyLeavesEveryRelation() {
        summariseOrdersByCity();
        api.post(shops.path() + "/erasures", "{\"keys\": [[\"乙\"]]}").ok();

        assertThat(ROLES)
                .allSatisfy(role -> assertThat(
                                jdbc.sql("SELECT g1 FROM " + StoredRows.relation(jdbc, orders.name(), role))
                                        .query(String.class)
                                        .list())
                        .contains("x")
                        .doesNotContain("z"));
        shops.delta(2, SHOPS, "a,y,,2024-01-05,3").ok();
        assertThat(api.get(summary + "/totals?filter=city:notnull").rows("city", "n_all"))
                .containsExactly("x|0", "y|2");
    }

    @Test
    void everythingIsCountedOnceThePastIsGone() {
        summarise(shops.name(), "opened", "staff");
        Map<String, List<String>> written = written(() -> holdingOffCounts(() -> {
            shops.delta(2, SHOPS, "b,y,,2024-01-05,1").ok();
            clock.passDays(3);
            shops.delta(3, SHOPS, "b,w,,2024-01-05,1").ok();
        }));

        assertThat(written.get("days")).contains("12-01|x", "01-05|w").doesNotContain("01-05|y");
    }

    /** A count in the background would keep up with the loads. */
    private void holdingOffCounts(Runnable loads) {
        transactions.executeWithoutResult(transaction -> {
            jdbc.sql("LOCK TABLE " + StoredRows.relation(jdbc, orders.name(), "changes"))
                    .update();
            loads.run();
        });
    }

    private void summariseOrdersByCity() {
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "s", "on": {"id": "%1$s.shop"}}],
                 "columns": {"id": "%1$s.id", "city": "s.city", "amount": "%1$s.amount", "created": "%1$s.created"}}""".formatted(orders.name(), shops.name())).ok();
        summarise(view, "created", "amount");
    }

    private void summarise(String source, String day, String column) {
        api.put(summary, MEASURES.formatted(source, day, column)).ok();
        api.get(summary + "/rows").ok();
    }

    private Map<String, List<String>> written(Runnable change) {
        return StoredRows.writtenBy(jdbc, orders.name(), ROLES, () -> {
            change.run();
            api.get(summary + "/rows").ok();
        });
    }
}
