package dev.lalian.access;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.IdentityProvider;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a token's {@code tables} gives: tables, patterns, and views, summaries and reports without their tables. */
class ScopesTest extends ServiceTest {
    private final String view = newTableName();
    private final String summary = newTableName();
    private final String report = newTableName();

    @Test
    void aViewASummaryAndAReportAreEachReadAlone() {
        TableUnderTest table = warehouse();
        for (String path : List.of("/views/" + view, "/summaries/" + summary, "/reports/" + report)) {
            String name = path.substring(path.lastIndexOf('/') + 1);
            Api alone = holder("reader", name);

            assertThat(alone.get(path + "/rows").rows("v")).containsExactly("north");
            assertThat(alone.get(path).ok().text()
                            + alone.get(path.replace("/" + name, "")).ok().text())
                    .contains(name)
                    .doesNotContain(table.name());
            assertThat(alone.get(path + "/definition").refused(FORBIDDEN).text())
                    .doesNotContain(table.name());
            assertThat(alone.get(path + "/rows?knownAt=2001-01-01T00:00:00Z")
                            .refused(EXTRACT_EXPIRED)
                            .text())
                    .doesNotContain(table.name());
            alone.get(table.path() + "/rows").refused(FORBIDDEN);
            holder("reader", table.name()).get(path + "/definition").ok();
        }
        holder("reader", report).get("/summaries/" + summary + "/rows").refused(FORBIDDEN);
        holder("reader", summary).get("/views/" + view + "/rows").refused(FORBIDDEN);
    }

    @Test
    void whatIsUnseenIsRefusedAsWhatDoesNotExist() {
        TableUnderTest table = warehouse();
        long load = table.delta(2, "id,v,d", "2,south,2024-03-02").id();
        long rollback = table.rollBackTo(1).id();
        String own = newTableName();
        Api outsider = holder("admin", own);
        String none = newTableName();

        BiConsumer<String, Function<String, Answer>> alike = (name, call) -> assertThat(
                        call.apply(name).refused(FORBIDDEN).text().replace(name, none))
                .isEqualTo(call.apply(none).text());
        alike.accept(view, name -> outsider.get("/views/" + name));
        alike.accept(view, name -> outsider.get("/views/" + name + "/rows"));
        alike.accept(view, name -> outsider.delete("/views/" + name));
        alike.accept(summary, name -> outsider.get("/summaries/" + name + "/totals"));
        alike.accept(report, name -> outsider.get("/reports/" + name + "/rows"));
        alike.accept(view, name -> outsider.put("/summaries/" + own, summaryOver(name)));
        alike.accept(summary, name -> outsider.put("/reports/" + own, "{\"summary\": \"%s\"}".formatted(name)));
        for (long id : List.of(rollback, Long.MAX_VALUE)) {
            assertThat(outsider.get("/rollbacks/" + id).refused(FORBIDDEN).text())
                    .doesNotContain(table.name());
        }
        for (long id : List.of(load, Long.MAX_VALUE)) {
            outsider.post("/corrections", "{\"activate\": [%d]}".formatted(id)).refused(FORBIDDEN);
        }
    }

    @Test
    void aConflictNamesNoUnseenDependant() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        TableUnderTest other = newTable(ID_AND_VALUE);
        api.put("/views/" + view, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "on": {"id": "%1$s.id"}}], "columns": {"id": "%1$s.id", "v": "%1$s.v"}}""".formatted(table.name(), other.name())).ok();
        Api owner = holder("admin", table.name());

        for (Answer conflict : List.of(
                owner.delete(table.path() + "?confirm=" + table.name()),
                owner.put(
                        table.path(),
                        "{\"key\": [\"id\"], \"columns\": [{\"name\": \"id\", \"type\": \"integer\"}]}"))) {
            assertThat(conflict.refused(DEFINITION_CONFLICT).text()).doesNotContain(view, other.name());
        }
    }

    @Test
    void aNameAloneDefinesNothing() {
        TableUnderTest table = warehouse();
        TableUnderTest own = newTable(ID_AND_VALUE);
        Api admin = holder("admin", view, own.name());

        admin.put("/views/" + view, viewOver(own.name())).refused(FORBIDDEN);
        admin.put("/views/" + newTableName(), viewOver(table.name())).refused(FORBIDDEN);
        admin.put("/summaries/" + newTableName(), summaryOver(view)).refused(FORBIDDEN);
        admin.delete("/views/" + view).refused(FORBIDDEN);
        assertThat(admin.get("/audit").ok().text()).contains(own.name()).doesNotContain(table.name());

        String listed = newTableName();
        Api screen = holder("reader", listed);
        admin.put("/views/" + listed, viewOver(own.name())).refused(FORBIDDEN);
        screen.get("/views/" + listed).refused(NOT_FOUND);
        admin.put("/views/" + newTableName(), viewOver(own.name())).ok();
    }

    @Test
    void theNameOfATableGivesNoSummaryOfThatName() {
        warehouse();
        TableUnderTest namesake = newTable(ID_AND_VALUE);
        api.put("/summaries/" + namesake.name(), summaryOver(view)).ok();

        holder("reader", namesake.name())
                .get("/summaries/" + namesake.name() + "/rows")
                .refused(FORBIDDEN);
    }

    @Test
    void aPatternGivesEveryNameThatStartsWithIt() {
        String start = newTableName();
        Api admin = holder("admin", start + "_*");
        TableUnderTest inside = new TableUnderTest(admin, start + "_a");
        inside.define(ID_AND_VALUE).ok();
        inside.delta(2, "id,v", "1,a").ok();
        long rollback = inside.rollBackTo(1).id();
        new TableUnderTest(api, start + "xa").define(ID_AND_VALUE).ok();

        assertThat(admin.get("/tables").list("tables", "name")).containsExactly(inside.name());
        assertThat(admin.get("/audit").list("entries", "table")).containsOnly(inside.name());
        assertThat(admin.get("/rollbacks").list("rollbacks", "id")).containsExactly("" + rollback);
        admin.post("/tokens", request("reader", start + "_a*", start + "_b")).ok();
        admin.post("/tokens", request("reader", start + "*")).refused(FORBIDDEN);
        holder("admin", start).post("/tokens", request("reader", start + "*")).refused(FORBIDDEN);
        api.post("/tokens", request("reader", "a*b")).refused(INVALID_REQUEST);
        Api federated = anonymous.as(
                IdentityProvider.SHARED.token(claims -> claims.claim("lalian_tables", List.of(start + "_*", ".*"))));
        assertThat(federated.get("/tables").list("tables", "name")).containsExactly(inside.name());
        assertThat(federated.get("/rollbacks").list("rollbacks", "id")).containsExactly("" + rollback);

        newTable(ID_AND_VALUE).renameTo(start + "_c").refused(DEFINITION_CONFLICT);
        String outside = newTableName();
        new TableUnderTest(api, inside.name()).renameTo(outside).ok();
        admin.get("/tables/" + outside).refused(FORBIDDEN);
    }

    private TableUnderTest warehouse() {
        TableUnderTest table = newTable("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "v", "type": "text"}, {"name": "d", "type": "date"}]}""");
        table.delta(1, "id,v,d", "1,north,2024-03-01").ok();
        api.put("/views/" + view, viewOver(table.name()).replace("}}", ", \"d\": \"%s.d\"}}".formatted(table.name())))
                .ok();
        api.put("/summaries/" + summary, summaryOver(view)).ok();
        api.put("/reports/" + report, "{\"summary\": \"%s\"}".formatted(summary))
                .ok();
        return table;
    }

    private static String viewOver(String table) {
        return "{\"from\": \"%1$s\", \"columns\": {\"id\": \"%1$s.id\", \"v\": \"%1$s.v\"}}".formatted(table);
    }

    private static String summaryOver(String source) {
        return "{\"from\": \"%s\", \"day\": \"d\", \"groupBy\": [\"v\"], \"measures\": {\"n\": {\"fn\": \"count\"}}}"
                .formatted(source);
    }

    private Api holder(String role, String... tables) {
        return api.as(api.post("/tokens", request(role, tables)).ok().fields("token"));
    }

    private static String request(String role, String... tables) {
        return "{\"name\": \"scoped\", \"role\": \"%s\", \"tables\": [\"%s\"]}"
                .formatted(role, String.join("\", \"", tables));
    }
}
