package dev.lalian.warehouse.summary;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.support.TableUnderTest.march;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.access.Caller;
import dev.lalian.commit.LoadDates;
import dev.lalian.common.BackgroundTask;
import dev.lalian.query.Listings;
import dev.lalian.query.Selection;
import dev.lalian.query.source.PastSources;
import dev.lalian.query.source.Source;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;

class RefreshTest extends SalesTest {
    @Test
    void aLoadOrItsUndoingCountsOnlyItsDaysAgain() {
        rows("");
        // A figure that is wrong on purpose shows whether its day is counted again.
        jdbc.sql("UPDATE %s SET c3 = 11 WHERE c1 = 1".formatted(relation(orders, "current")))
                .update();

        Answer late =
                orders.delta(3, HEADER, "5,a,1,2024-03-03 08:00:00,2024-03-04").ok();
        assertThat(rows("filter=shop:eq:a&from=2024-03-03"))
                .containsExactly("2024-03-03|a|1|0|1", "2024-03-04|a|1|6|20");
        orders.correct(late, "withdraw").ok();
        orders.rollBackTo(1).ok();
        assertThat(rows("filter=shop:notnull"))
                .containsExactly("2024-02-27|乙|1|0|10", "2024-03-01|a|1|0|5", "2024-03-01|乙|0|10|null");
    }

    @Test
    void aLoadOfATableJoinedAtADayCountsOnlyTheFactsSinceAgain() {
        TableUnderTest shops = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "text"}, {"name": "city", "type": "text"}]}""");
        shops.load("mode=full&date=2024-02-01", "id,city", "a,x", "乙,x").ok();
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "s", "on": {"id": "%1$s.shop"}, "at": "%1$s.created"}],
                 "columns": {"id": "%1$s.id", "shop": "s.city", "amount": "%1$s.amount", "created": "%1$s.created", "paid": "%1$s.paid"}}""".formatted(orders.name(), shops.name())).ok();
        api.put(summary, SALES.formatted(view)).ok();
        rows("");
        jdbc.sql("UPDATE %s SET c3 = 11 WHERE c1 = 1".formatted(relation(orders, "current")))
                .update();

        shops.delta(3, "id,city", "a,y", "乙,y", "new,y").ok();
        assertThat(rows("filter=orders:gt:0&filter=shop:notnull"))
                .containsExactly("2024-02-27|x|1|0|10", "2024-03-01|x|1|10|5", "2024-03-04|y|1|0|20");
        shops.rollBackTo(2).ok();
        assertThat(api.get(summary + "/totals?filter=shop:notnull").rows("shop", "revenue_all"))
                .containsExactly("x|15");
    }

    /** In storage, the name of the first column is the start of the tenth's. */
    @Test
    void aJoinsFilterDependsOnlyOnItsOwnColumn() {
        String others = IntStream.rangeClosed(3, 9)
                .mapToObj("{\"name\": \"other%d\", \"type\": \"text\"},"::formatted)
                .collect(joining());
        TableUnderTest shops = newTable("""
                {"key": ["id"], "columns": [{"name": "note", "type": "text", "history": "overwrite"},
                 {"name": "id", "type": "text"}, %s {"name": "city", "type": "text"}]}""".formatted(others));
        String header = "id,city,note,other3,other4,other5,other6,other7,other8,other9";
        shops.load("mode=full&date=2024-02-01", header, "a,x,,,,,,,,", "乙,x,,,,,,,,")
                .ok();
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s",
                 "joins": [{"table": "%2$s", "as": "s", "on": {"id": "%1$s.shop"}, "at": "%1$s.created", "filter": ["city:notnull"]}],
                 "columns": {"id": "%1$s.id", "shop": "s.city", "amount": "%1$s.amount", "created": "%1$s.created", "paid": "%1$s.paid"}}""".formatted(orders.name(), shops.name())).ok();
        api.put(summary, SALES.formatted(view)).ok();
        rows("");
        jdbc.sql("UPDATE %s SET c3 = 11 WHERE c1 = 1".formatted(relation(orders, "current")))
                .update();

        shops.delta(3, header, "a,y,,,,,,,,", "乙,y,,,,,,,,").ok();
        assertThat(rows("filter=orders:gt:0&filter=shop:notnull"))
                .containsExactly("2024-02-27|x|1|0|10", "2024-03-01|x|1|10|5", "2024-03-04|y|1|0|20");
    }

    @Test
    void anErasureRefreshesInItsOwnTransaction() {
        rows("");
        api.post(orders.path() + "/erasures", "{\"keys\": [[1]]}").ok();

        for (String role : List.of("parts", "days", "months")) {
            assertThat(jdbc.sql("SELECT g1 FROM " + StoredRows.relation(jdbc, orders.name(), role))
                            .query(String.class)
                            .list())
                    .contains("a")
                    .doesNotContain("乙");
        }
    }

    /** Each thread has a refresher of its own, as each instance has. */
    @Test
    void readersAmongLoadsAndRedefinitionsNeverSeeAnOlderFigure(@Autowired ApplicationContext context) {
        AtomicInteger loaded = new AtomicInteger(4);
        CompletableFuture<Integer> loader = BackgroundTask.start(() -> {
            for (int id = 5; id <= 25; id++) {
                orders.delta(id, HEADER, "%d,a,1,%s 12:00:00,".formatted(id, march(id)))
                        .ok();
                loaded.set(id);
                if (id % 7 == 0) {
                    // It gives way to a refresh that takes long.
                    assertThat(api.put(summary, SALES.formatted(orders.name()).replace("largest", "largest" + id))
                                    .status())
                            .isIn(200, BUSY.status());
                }
            }
            return 25;
        });
        List<CompletableFuture<Integer>> readers = Stream.generate(() -> new SummaryQueries(
                        context.getBean(Summaries.class),
                        context.getAutowireCapableBeanFactory().createBean(SummaryRefresher.class),
                        context.getBean(PastSources.class),
                        context.getBean(LoadDates.class)))
                .limit(3)
                .map(instance -> BackgroundTask.start(() -> {
                    int seen = 0;
                    while (!loader.isDone() || seen < loaded.get()) {
                        int least = loaded.get();
                        seen = countOrders(instance, context.getBean(Listings.class));
                        assertThat(seen).isBetween(least, loaded.get() + 1);
                    }
                    return seen;
                }))
                .toList();

        assertThat(BackgroundTask.result(loader)).isEqualTo(25);
        assertThat(readers).map(BackgroundTask::result).containsOnly(25);
    }

    private int countOrders(SummaryQueries instance, Listings listings) {
        Selection orderCounts = new Selection(List.of(), List.of(), List.of("orders_all"), null, null, null);
        return instance
                .totals(
                        Caller.allPowerful("test"),
                        orders.name(),
                        Source.OPEN_END,
                        null,
                        totals -> listings.page(totals, orderCounts))
                .rows()
                .stream()
                .mapToInt(row -> Integer.parseInt(row.value(0)))
                .sum();
    }
}
