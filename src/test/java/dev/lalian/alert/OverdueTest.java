package dev.lalian.alert;

import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.AdminSession;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import dev.lalian.table.due.DueTime;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OverdueTest extends ServiceTest {
    private static String definition(String settings) {
        return ID_AND_VALUE.replace("\"key\"", settings + ", \"key\"");
    }

    @Test
    void yesterdaysLoadIsDueInTheTablesZone() {
        clock.moveTo(Instant.parse("2024-03-01T21:00:00Z"));
        TableUnderTest table = newTable(definition("\"due\": \"06:00\", \"timeZone\": \"Asia/Shanghai\""));
        assertThat(overdueDate(table)).as("before its first deadline").isNull();
        clock.moveTo(Instant.parse("2024-03-01T22:00:00Z"));
        assertThat(overdueDate(table)).isEqualTo("2024-03-01");
        clock.moveTo(Instant.parse("2024-03-02T21:00:00Z"));
        assertThat(overdueDate(table)).as("after midnight").isEqualTo("2024-03-01");
        assertThat(api.get("/tables").list("tables", "name", "overdue")).contains(table.name() + "|true");
        assertThat(api.atRoot().get("/actuator/prometheus").text())
                .contains("lalian_table_overdue{table=\"%s\"} 1".formatted(table.name()));

        table.delta(1, "id,v", "1,a").ok();
        assertThat(overdueDate(table)).isNull();
        clock.moveTo(Instant.parse("2024-03-02T22:00:00Z"));
        long held = table.load("mode=delta&date=2024-03-02&hold=true", "id,v", "1,b")
                .id();
        table.delta(3, "id,v", "1,c").ok();
        assertThat(overdueDate(table)).isEqualTo("2024-03-02");
        api.post("/corrections", "{\"activate\": [%d]}".formatted(held)).ok();
        assertThat(overdueDate(table)).isNull();
        table.rollBackTo(1).ok();
        assertThat(overdueDate(table)).isEqualTo("2024-03-02");
        table.define(definition("\"timeZone\": \"Asia/Shanghai\"")).ok();
        assertThat(overdueDate(table)).isNull();
    }

    @Test
    void everyPartitionIsAwaitedUntilAnEmptyFullLoadClosesIt() {
        clock.moveTo(Instant.parse("2024-03-03T07:00:00Z"));
        TableUnderTest table = newTable(definition("\"due\": \"06:00\", \"partitionBy\": [\"v\"]"));
        table.load("mode=full&date=2024-03-01&partition=v:east", "id", "1").ok();
        table.load("mode=full&date=2024-03-01&partition=v:west", "id", "2").ok();
        table.load("mode=full&date=2024-03-02&partition=v:east", "id", "1").ok();
        assertThat(overdueDate(table)).isEqualTo("2024-03-02");
        assertThat(api.get(table.path()).list("partitions", "overdue")).containsExactly("false", "true");
        AdminSession session = AdminSession.signIn(anonymous, ADMIN_TOKEN);
        Api pages = session.pages().withHeader("Cookie", session.cookie());
        assertThat(pages.get("/admin" + table.path()).ok().text())
                .contains("The load for 2024-03-02 is overdue", "See which partitions");
        assertThat(pages.withHeader("Accept-Language", "zh")
                        .get("/admin" + table.path())
                        .ok()
                        .text())
                .contains("2024-03-02 的加载已逾期");

        table.load("mode=full&date=2024-03-02&partition=v:west&expectedRows=0&maxDeletePercent=100", "id")
                .ok();
        clock.passDays(1);
        table.load("mode=full&date=2024-03-03&partition=v:east", "id", "1").ok();
        assertThat(overdueDate(table)).isNull();
        clock.passDays(1);
        assertThat(overdueDate(table)).isEqualTo("2024-03-04");
        table.full(4, "id,v", "1,east").ok();
        assertThat(overdueDate(table)).isNull();
    }

    @Test
    void aTimeThatIsSkippedOrRepeatedIsDueOnce() {
        DueTime due = new DueTime(LocalTime.of(2, 30), ZoneId.of("Europe/Berlin"));
        assertThat(due.latestDueAt(Instant.parse("2024-03-31T01:29:00Z"))).isEqualTo("2024-03-29");
        assertThat(due.latestDueAt(Instant.parse("2024-03-31T01:30:00Z"))).isEqualTo("2024-03-30");
        assertThat(due.latestDueAt(Instant.parse("2024-10-27T00:29:00Z"))).isEqualTo("2024-10-25");
        assertThat(due.latestDueAt(Instant.parse("2024-10-27T00:30:00Z"))).isEqualTo("2024-10-26");
        assertThat(due.latestDueAt(Instant.parse("2024-10-27T01:10:00Z"))).isEqualTo("2024-10-26");
    }

    @Test
    void onlyATimeOfDayIsTaken() {
        TableUnderTest table = new TableUnderTest(api, newTableName());
        for (String wrong : List.of("", "6:00", "24:00", "06:60", "06:00:00", "06:00+08:00", "０６:００")) {
            assertThat(table.define(definition("\"due\": \"" + wrong + "\""))
                            .refused(INVALID_DEFINITION)
                            .detail())
                    .startsWith("Field due:");
        }
    }

    private String overdueDate(TableUnderTest table) {
        JsonNode description = api.get(table.path()).ok().json();
        assertThat(description.required("overdue").booleanValue()).isEqualTo(description.has("overdueDate"));
        return description.has("overdueDate") ? description.get("overdueDate").asString() : null;
    }
}
