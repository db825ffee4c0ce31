package dev.lalian.query.mask;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.AdminSession;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaskedWarehouseTest extends MaskingTest {
    private final String name = newTableName();

    @Test
    void aJoinThatTestsAMaskedValueFindsNothingAndCutsNoVersion() {
        TableUnderTest people = people(UNMASKED_PEOPLE);
        TableUnderTest zips = newTable(TableUnderTest.ID_AND_VALUE);
        zips.delta(1, "id,v", "710054321,Lane").ok();
        zips.delta(5, "id,v", "710054321,Road").ok();
        String view = """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "z", "on": {"id": "%1$s.zip"}}, {"table": "%2$s", "as": "again", "on": {"id": "z.id"}}],
                 "columns": {"id": "%1$s.id", "tel": "%1$s.phone", "zip": "z.id", "street": "again.v"}}""".formatted(people.name(), zips.name());
        masked.put("/views/" + name, view).ok();
        masked.put("/summaries/" + name, """
                {"from": "%s", "day": "start_date", "measures": {"n": {"fn": "count"}}}""".formatted(name)).ok();
        assertThat(masked.get("/summaries/" + name + "/rows").rows("day")).contains("2024-03-05");

        people.define(PEOPLE).ok();

        String path = "/views/" + name;
        assertThat(masked.get(path).fields("masks"))
                .isEqualTo("{\"tel\":\"partial\",\"zip\":\"hide\",\"street\":\"hide\"}");
        assertThat(api.get(path + "/versions?key=2").rows("tel", "zip", "street"))
                .containsExactly("13811115678|710054321|Lane", "13811115678|710054321|Road");
        for (String query :
                List.of("rows?", "rows?asOf=2024-03-06", "versions?", "versions?knownAt=" + clock.instant())) {
            assertThat(masked.get(path + "/" + query + "&format=csv").ok().text())
                    .contains("\n2,138****5678,,,2024-03-01,9999-12-31\n");
            assertThat(masked.get(path + "/" + query + "&key=2").rows("zip", "street", "start_date"))
                    .containsExactly("null|null|2024-03-01");
        }
        assertThat(masked.get(path + "/changes?from=2024-03-02&to=2024-03-06").rows())
                .isEmpty();
        assertThat(masked.get("/summaries/" + name + "/rows").rows()).isEmpty();
        assertThat(api.get("/summaries/" + name + "/rows").rows("day")).contains("2024-03-05");
        masked.get(path + "/rows?filter=street:eq:Road").refused(FORBIDDEN);
        masked.put("/views/" + newTableName(), view).refused(FORBIDDEN);
        String row = "SELECT concat_ws('|', tel, zip, street) FROM %s." + name + " WHERE id = 2 ORDER BY start_date";
        assertThat(column(row.formatted("warehouse"))).containsExactly("138****5678");
        assertThat(column(row.formatted("warehouse_clear")))
                .containsExactly("13811115678|710054321|Lane", "13811115678|710054321|Road");
    }

    @Test
    void soDoesOneWhoseFilterOrDayIsMaskedAndNoOther() {
        TableUnderTest people = people(PEOPLE);
        TableUnderTest visits = newTable("""
                {"kind": "events", "eventTime": "day", "columns": [{"name": "day", "type": "date"}, {"name": "who", "type": "integer"},
                  {"name": "ill", "type": "date", "mask": "hash"}]}""");
        visits.delta(3, "day,who,ill", "2024-03-03,1,2024-03-03").ok();
        api.put("/views/" + name, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "rich", "on": {"id": "%1$s.who"}, "filter": ["pay:gt:100"]},
                   {"table": "%2$s", "as": "then", "on": {"id": "%1$s.who"}, "at": "%1$s.ill"}, {"table": "%2$s", "on": {"id": "%1$s.who"}}],
                 "columns": {"rich": "rich.id", "then": "then.city", "city": "%2$s.city", "tel": "%2$s.phone"}}""".formatted(visits.name(), people.name())).ok();

        assertThat(masked.get("/views/" + name + "/rows").rows("rich", "then", "city", "tel"))
                .containsExactly("null|null|York|138****5678");
        assertThat(api.get("/views/" + name + "/rows").rows("rich", "then", "city", "tel"))
                .containsExactly("1|York|York|13899995678");
    }

    @Test
    void summariesGroupByMasksAndHideWhatIsMeasuredOfThem() {
        TableUnderTest people = people(PEOPLE);
        String summary = """
                {"from": "%s", "day": "joined", "groupBy": ["phone"], "measures": {"n": {"fn": "count"}, "paid": {"fn": "sum", "column": "pay"}}}""".formatted(people.name());
        String path = "/summaries/" + name;
        masked.put(path, summary).refused(FORBIDDEN);
        api.put(path, summary).ok();

        for (String query : List.of("?grain=day", "?grain=month", "?knownAt=" + clock.instant())) {
            assertThat(masked.get(path + "/rows" + query).rows("phone", "n", "paid"))
                    .containsExactly("138****5678|2|null", "null|1|null");
        }
        assertThat(api.get(path + "/rows").rows("phone", "paid"))
                .containsExactly("13811115678|1", "13899995678|8765.432", "null|0");
        Answer first = masked.get(path + "/totals?asOf=2024-06-01&limit=1");
        assertThat(first.rows("phone", "n_all", "paid_all")).containsExactly("138****5678|2|null");
        assertThat(new String(
                        Base64.getUrlDecoder().decode(first.fields("next").replaceAll(".*after=", "")),
                        StandardCharsets.UTF_8))
                .doesNotContain(SECRETS);
        assertThat(masked.get(first.fields("next")).rows("phone", "n_all")).containsExactly("null|1");
        masked.get(path + "/rows?filter=paid:gt:5").refused(FORBIDDEN);
        masked.get(path + "/totals?filter=phone:notnull").refused(FORBIDDEN);
        AdminSession session = AdminSession.signIn(anonymous, maskedToken);
        assertThat(session.pages()
                        .withHeader("Cookie", session.cookie())
                        .get("/admin" + path + "?measure=paid")
                        .ok()
                        .text())
                .contains("138****5678", "badge masked", "id=\"chart\"")
                .doesNotContain("<h2>paid")
                .doesNotContain(SECRETS);

        String report = "{\"summary\": \"" + name + "\", \"orderBy\": [\"%s\"], \"limit\": 1}";
        masked.put("/reports/" + name, report.formatted("-n_all")).ok();
        assertThat(masked.get("/reports/" + name + "/rows").rows("phone", "n_all", "paid_all"))
                .containsExactly("138****5678|2|null");
        masked.put("/reports/" + name, report.formatted("-paid_all")).refused(FORBIDDEN);
        api.put("/reports/" + name, report.formatted("-paid_all")).ok();
        masked.get("/reports/" + name + "/rows").refused(FORBIDDEN);
        assertThat(api.get("/reports/" + name + "/rows").rows("phone")).containsExactly("13899995678");
    }

    @Test
    void noRowOfASummaryTellsWhoMetAMaskedFilter() {
        TableUnderTest people = people(PEOPLE);
        api.put("/summaries/" + name, """
                {"from": "%s", "day": "joined", "groupBy": ["id", "zip", "pay"],
                 "measures": {"rich": {"fn": "count", "filter": ["pay:gt:100"]}, "second": {"fn": "count", "filter": ["id:eq:2"]}}}""".formatted(people.name())).ok();

        assertThat(api.get("/summaries/" + name + "/rows").rows("id", "rich")).containsExactly("1|1", "2|0");
        assertThat(masked.get("/summaries/" + name + "/rows").rows("id", "zip", "pay", "rich", "second"))
                .containsExactly("2|" + hash("710054321") + "|null|null|1");
        assertThat(masked.get("/summaries/" + name + "/totals").rows("id")).containsExactly("2");
    }

    @Test
    void aGroupIsHiddenWhereOneSourceMasksItAndAnotherDoesNot() {
        api.put("/summaries/" + name, """
                {"day": "joined", "groupBy": ["zip"], "measures": {"a": {"fn": "count", "from": "%s"}, "b": {"fn": "count", "from": "%s"}}}""".formatted(
                                people(UNMASKED_PEOPLE).name(), people(PEOPLE).name()))
                .ok();

        assertThat(masked.get("/summaries/" + name + "/totals").rows("zip", "a_all", "b_all"))
                .containsExactly("null|3|3");
    }

    @Test
    void aSqlViewFollowsOneMaskAfterAnother() {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        table.delta(1, "id,v", "1,abc").ok();

        for (String mask : List.of("hash", "partial", "hash")) {
            api.put(
                            table.path() + "?unmask=true",
                            TableUnderTest.ID_AND_VALUE.replace("\"text\"", "\"text\", \"mask\": \"" + mask + "\""))
                    .ok();
            assertThat(column("SELECT v FROM warehouse." + table.name()))
                    .containsExactly(mask.equals("hash") ? hash("abc") : "a*c");
        }
    }

    @Test
    void aNewMaskReachesUsersOwnViewsOrIsRefused() {
        TableUnderTest people = people(UNMASKED_PEOPLE);
        String view = "warehouse." + people.name();
        String sameTypes = PEOPLE.replace(", \"mask\": \"hash\"", "");
        jdbc.sql("""
                CREATE VIEW %1$s_own AS SELECT id, phone, pay FROM %1$s;
                CREATE MATERIALIZED VIEW %1$s_copy AS TABLE %1$s_own;
                GRANT SELECT ON %1$s TO PUBLIC""".formatted(view)).update();

        assertThat(people.define(sameTypes).refused(DEFINITION_CONFLICT).detail())
                .contains(view + "_copy");
        jdbc.sql("REFRESH MATERIALIZED VIEW " + view + "_copy WITH NO DATA").update();
        people.define(sameTypes).ok();
        assertThat(column("SELECT concat(phone, pay) FROM " + view + "_own WHERE id = 2"))
                .containsExactly("138****5678");

        assertThat(people.define(PEOPLE).refused(DEFINITION_CONFLICT).detail()).contains(view + "_own");
        jdbc.sql("DROP VIEW " + view + "_own CASCADE").update();
        people.define(PEOPLE).ok();
        people.renameTo(name).ok();
        assertThat(column("SELECT zip FROM warehouse." + name + " WHERE id = 2"))
                .containsExactly(hash("710054321"));
        assertThat(column("SELECT zip FROM warehouse_clear." + name + " WHERE id = 2"))
                .containsExactly("710054321");
        assertThat(column("""
                SELECT relnamespace::regnamespace::text FROM pg_class WHERE relname = '%s' AND has_table_privilege('public', oid, 'SELECT')""".formatted(name))).containsExactly("warehouse");

        api.delete("/tables/" + name + "?confirm=" + name).ok();
        assertThat(column(
                        "SELECT viewname FROM pg_views WHERE viewname IN ('%s', '%s')".formatted(name, people.name())))
                .isEmpty();
    }
}
