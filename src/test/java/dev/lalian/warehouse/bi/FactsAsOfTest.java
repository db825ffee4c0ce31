package dev.lalian.warehouse.bi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ErrorCode;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.time.Instant;
import java.util.Comparator;
import org.junit.jupiter.api.Test;

class FactsAsOfTest extends OrdersTest {

    @Test
    void takesTheFactsAndTheLastDayOfThen() {
        assertThat(api.get("/summaries/" + summary + "/rows?factsAsOf=2024-03-03")
                        .rows("day", "unpaid"))
                .containsExactly("2024-03-01|1", "2024-03-02|1");
        assertThat(api.get("/reports/" + report + "/rows?factsAsOf=2024-03-03").rows("buyer", "unpaid_2d"))
                .containsExactly("bernard|1", "annabel|1");
        assertThat(api.get("/summaries/" + summary + "/totals?factsAsOf=2024-03-01")
                        .rows("buyer"))
                .isEmpty();
        assertThat(api.get("/summaries/" + summary + "/rows?factsAsOf=2024-03-03&format=csv&select=unpaid")
                        .text()
                        .lines())
                .containsExactly("unpaid", "1", "1");
        api.get("/summaries/" + summary + "/rows?factsAsOf=soon").refused(ErrorCode.INVALID_REQUEST);
    }

    @Test
    void pagesAtTheRevisionOfTheStoredRows() {
        String rows = "/summaries/" + summary + "/rows";
        Answer first = api.get(rows + "?factsAsOf=2024-03-03&limit=1").ok();
        assertThat(first.fields("revision")).isEqualTo(api.get(rows).fields("revision"));
        assertThat(api.atRoot().get(first.fields("next")).rows("day", "unpaid")).containsExactly("2024-03-02|1");

        orders.delta(5, HEADER, "2,bernard,paid,20,2024-03-02").ok();
        api.get(rows + "?factsAsOf=2024-03-03&revision=" + first.fields("revision"))
                .refused(ErrorCode.TABLE_CHANGED);
    }

    @Test
    void combinesWithWhatWasKnown() {
        String before = api.get(orders.path() + "/commits").list("commits", "at").stream()
                .max(Comparator.comparing(Instant::parse))
                .orElseThrow();
        orders.delta(3, HEADER, "2,bernard,paid,20,2024-03-02").ok();

        String rows = "/summaries/" + summary + "/rows?factsAsOf=2024-03-03";
        assertThat(api.get(rows).rows("unpaid")).containsExactly("1", "0");
        assertThat(api.get(rows + "&knownAt=" + before).rows("unpaid")).containsExactly("1", "1");
    }

    @Test
    void aJoinAtALaterDaySeesNoFurther() {
        TableUnderTest rates = newTable(TableUnderTest.ID_AND_VALUE);
        rates.delta(2, "id,v", "1,old").ok();
        rates.delta(5, "id,v", "1,new", "2,first").ok();
        orders.delta(3, HEADER, "1,annabel,open,10,2024-03-09").ok();
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "on": {"id": "%1$s.id"}, "at": "%1$s.created"}],
                 "columns": {"id": "%1$s.id", "buyer": "%2$s.v", "status": "%1$s.status", "amount": "%1$s.amount", "created": "%1$s.created"}}""".formatted(orders.name(), rates.name())).ok();
        api.put("/summaries/" + summary, BY_BUYER.formatted(view)).ok();

        assertThat(api.get("/summaries/" + summary + "/rows?factsAsOf=2024-03-03")
                        .rows("day", "buyer"))
                .containsExactly("2024-03-02|first", "2024-03-09|old");
    }
}
