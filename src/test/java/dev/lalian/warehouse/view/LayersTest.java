package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Filtered views over views, and how they follow changes beneath. The outer view's name sorts before the inner one's. */
class LayersTest extends ServiceTest {
    private static final String SHOPS = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "city", "type": "integer"},
             {"name": "level", "type": "integer"}, {"name": "opened", "type": "date"}]}""";
    private static final String INNER = """
            {"from": "$shops", "joins": [{"table": "$cities", "as": "c", "on": {"id": "$shops.city"}}], "filter": ["level:gt:1"],
             "columns": {"id": "$shops.id", "name": "c.v", "city_version": "c._version_id", "opened": "$shops.opened"}}""";
    private static final String OUTER = """
            {"from": "$inner", "columns": {"id": "$inner.id", "name": "$inner.name", "city_version": "$inner.city_version",
             "opened": "$inner.opened", "since": "$inner.start_date"}}""";

    private final String outer = newTableName();
    private final String inner = outer + "_in";
    private TableUnderTest shops;
    private TableUnderTest cities;

    @BeforeEach
    void declare() {
        shops = newTable(SHOPS);
        cities = newTable(TableUnderTest.ID_AND_VALUE);
        cities.full(1, "id,v", "1,York", "2,Bath").ok();
        shops.full(2, "id,city,level,opened", "10,1,2,2024-03-01", "11,2,1,2024-03-01", "12,9,3,2024-03-01")
                .ok();
        define(inner, INNER).ok();
        define(outer, OUTER).ok();
        api.put("/summaries/" + outer, named("""
                {"from": "$outer", "day": "opened", "measures": {"shops": {"fn": "count"}}}""")).ok();
    }

    @Test
    void aKeyLeavesAndComesBack() {
        shops.delta(3, "id,city,level,opened", "10,1,1,2024-03-01").ok();
        shops.delta(4, "id,city,level,opened", "10,1,5,2024-03-01").ok();
        assertThat(api.get("/views/" + outer + "/versions?key=10").rows("name", "start_date", "end_date"))
                .containsExactly("York|2024-03-02|2024-03-02", "York|2024-03-04|9999-12-31");
        assertThat(api.get("/views/" + outer + "/changes?from=2024-03-02&to=2024-03-03")
                        .rows("change"))
                .containsExactly("deleted");
        assertThat(api.get("/summaries/" + outer + "/rows?factsAsOf=2024-03-03").rows("shops"))
                .containsExactly("1");
    }

    @Test
    void aVersionIdJoinsItsTableInSql() {
        assertThat(jdbc.sql(
                                named(
                                        "SELECT v FROM warehouse.$outer LEFT JOIN warehouse.$cities c ON c._version_id = city_version ORDER BY $outer.id"))
                        .query(String.class)
                        .list())
                .containsExactly("York", null);
        String id = api.get(cities.path() + "/rows?key=1&select=_version_id")
                .rows("_version_id")
                .get(0);
        assertThat(api.get("/views/" + outer + "/rows?filter=city_version:eq:" + id)
                        .rows("id"))
                .containsExactly("10");
    }

    @Test
    void redefiningALayerReachesAllAboveAndRepeatsNoRevision() {
        assertThat(counted(api)).containsExactly("2");
        List<Long> revisions = new ArrayList<>(List.of(revision()));
        for (int level : List.of(2, 3, 0)) {
            define(inner, INNER.replace("gt:1", "gt:" + level)).ok();
            revisions.add(revision());
        }
        assertThat(counted(api)).containsExactly("3");
        assertThat(idsIn("warehouse")).isEqualTo(idsIn("warehouse_clear")).containsExactly(10, 11, 12);
        define(
                        outer,
                        OUTER.replace("$inner.name", "$shops.level")
                                .replace("$inner.city_version", "$shops.city")
                                .replace("$inner", "$shops"))
                .ok();
        revisions.add(revision());
        assertThat(revisions).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void renamesAndRebuildsGoThroughTheLayers() {
        shops.define(SHOPS.replace("\"name\": \"level\"", "\"name\": \"name\", \"renamedFrom\": \"level\""))
                .ok();
        shops.renameTo(shops.name() + "_x").ok();
        api.put(cities.path() + "?rebuild=true", TableUnderTest.ID_AND_VALUE.replace("integer", "decimal"))
                .ok();
        assertThat(api.get("/views/" + inner).fields("filter/0")).isEqualTo(shops.name() + "_x.name:gt:1");
        assertThat(api.get("/views/" + outer + "/rows").rows("id", "name")).containsExactly("10|York", "12|null");
        assertThat(idsIn("warehouse")).containsExactly(10, 12);
        assertThat(counted(api)).containsExactly("2");
    }

    @Test
    void whatWouldBreakALayerIsRefused() {
        assertThat(api.delete("/views/" + inner).refused(DEFINITION_CONFLICT).detail())
                .contains("view " + outer);
        assertThat(define(inner, INNER.replace("\"name\"", "\"title\""))
                        .refused(DEFINITION_CONFLICT)
                        .detail())
                .contains("break the view " + outer + ",");
        for (String level :
                List.of("\"level\", \"type\": \"text\"", "\"other\", \"type\": \"integer\", \"source\": \"level\"")) {
            assertThat(api.put(shops.path() + "?rebuild=true", SHOPS.replace("\"level\", \"type\": \"integer\"", level))
                            .refused(DEFINITION_CONFLICT)
                            .detail())
                    .contains("break the view " + inner);
        }
        assertThat(define(inner, INNER.replace("$cities", "$outer"))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("joins[0].table", "cycle");
        assertThat(define(inner, OUTER).refused(INVALID_DEFINITION).detail()).contains("itself");
        for (String filter : List.of("none:gt:1", "c.none:gt:1", "x.v:eq:1", "level:gt:x", "end_date:notnull")) {
            assertThat(define(inner, INNER.replace("level:gt:1", filter))
                            .refused(INVALID_DEFINITION)
                            .detail())
                    .startsWith("Field filter[0]:");
        }
    }

    @Test
    void layersAndTheirJoinsAreLimited() {
        String top = outer;
        for (int layer = 3; layer <= 5; layer++) {
            String next = newTableName();
            define(next, OUTER.replace("$inner", top)).ok();
            top = next;
        }
        assertThat(api.get("/views/" + top + "/rows").rows("name")).containsExactly("York", "null");
        assertThat(define(newTableName(), OUTER.replace("$inner", top))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("5 layers");
        String joins = IntStream.range(0, 16)
                .mapToObj(number ->
                        "{\"table\": \"$inner\", \"as\": \"j" + number + "\", \"on\": {\"id\": \"$inner.id\"}}")
                .toList()
                .toString();
        assertThat(define(newTableName(), OUTER.replace("\"columns\"", "\"joins\": " + joins + ", \"columns\""))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .contains("there are 33");
    }

    @Test
    void aFilterOnAMaskedColumnWithholdsEveryLayer() {
        shops.define(SHOPS.replace("\"level\",", "\"level\", \"mask\": \"hide\","))
                .ok();
        Api masked = token("");
        masked.get("/views/" + outer + "/rows").refused(FORBIDDEN);
        masked.post("/views/" + inner + "/lookups", "{\"lookups\": []}").refused(FORBIDDEN);
        masked.put("/views/" + newTableName(), named(INNER)).refused(FORBIDDEN);
        masked.put("/views/" + newTableName(), named(OUTER)).refused(FORBIDDEN);
        assertThat(counted(masked)).isEmpty();
        api.put("/summaries/" + inner, named("{\"from\": \"$outer\", \"measures\": {\"open\": {\"fn\": \"live\"}}}"))
                .ok();
        assertThat(masked.get("/summaries/" + inner + "/rows").rows("open")).isEmpty();
        assertThat(api.get("/summaries/" + inner + "/rows").rows("open")).containsExactly("2");
        assertThat(counted(api)).containsExactly("2");
        assertThat(idsIn("warehouse")).isEmpty();
        assertThat(idsIn("warehouse_clear")).containsExactly(10, 12);

        String joining = newTableName();
        define(joining, """
                {"from": "$shops", "joins": [{"table": "$outer", "on": {"id": "$shops.id"}}], "columns": {"id": "$shops.id", "found": "$outer.id"}}""").ok();
        assertThat(masked.get("/views/" + joining + "/rows").rows("found")).containsOnly("null");
        assertThat(api.get("/views/" + joining + "/rows").rows("found")).containsExactly("10", "null", "12");
    }

    @Test
    void aBlindJoinStaysBlindAbove() {
        shops.define(SHOPS.replace("\"city\",", "\"city\", \"mask\": \"hash\","))
                .ok();
        cities.delta(3, "id,v", "1,Jorvik").ok();
        String path = "/views/" + outer + "/versions?key=10";
        assertThat(token("").get(path).rows("name", "city_version", "since", "start_date"))
                .containsExactly("null|null|null|2024-03-02");
        assertThat(api.get(path).rows("name", "since")).containsExactly("York|2024-03-02", "Jorvik|2024-03-03");
    }

    @Test
    void aTokenBuildsOnlyOnViewsWhoseTablesItHas() {
        Api byName = token(named(", \"tables\": [\"$inner\", \"$shops\"]"));
        byName.get("/views/" + inner + "/rows").ok();
        byName.get("/views/" + outer + "/rows").refused(FORBIDDEN);
        assertThat(byName.put("/views/" + newTableName(), named(OUTER))
                        .refused(FORBIDDEN)
                        .detail())
                .doesNotContain(cities.name());
        token(named(", \"tables\": [\"$cities\", \"$shops\"]"))
                .put("/views/" + newTableName(), named(OUTER))
                .ok();
    }

    @Test
    void oneKeyOfTwoLayersReadsOnlyIndexes() {
        assumeFalse(onCitus(), "On Citus the joined tables are read whole.");
        for (int day = 3; day < 5; day++) {
            int level = day;
            shops.delta(
                            day,
                            "id,city,level,opened",
                            String.join(
                                    "\n",
                                    IntStream.range(0, 3000)
                                            .mapToObj(id -> id + "," + id + "," + level + ",")
                                            .toList()))
                    .ok();
            cities.delta(
                            day,
                            "id,v",
                            String.join(
                                    "\n",
                                    IntStream.range(0, 3000)
                                            .mapToObj(id -> id + "," + level)
                                            .toList()))
                    .ok();
        }
        String joining = newTableName();
        define(joining, """
                {"from": "$outer", "joins": [{"table": "$inner", "on": {"id": "$outer.id"}}], "columns": {"id": "$outer.id", "name": "$inner.name"}}""").ok();
        assertThat(jdbc.sql("EXPLAIN SELECT * FROM warehouse." + joining + " WHERE id = 7")
                        .query(String.class)
                        .list())
                .anyMatch(line -> line.contains("Index Cond"))
                .noneMatch(line -> line.contains("Seq Scan"));
    }

    private Answer define(String view, String definition) {
        return api.put("/views/" + view, named(definition));
    }

    private String named(String text) {
        return text.replace("$shops", shops.name())
                .replace("$cities", cities.name())
                .replace("$inner", inner)
                .replace("$outer", outer);
    }

    private long revision() {
        return Long.parseLong(api.get("/views/" + outer + "/rows").ok().fields("revision"));
    }

    private List<String> counted(Api caller) {
        return caller.get("/summaries/" + outer + "/rows").rows("shops");
    }

    private List<Integer> idsIn(String schema) {
        return jdbc.sql("SELECT id FROM " + schema + "." + outer + " ORDER BY id")
                .query(Integer.class)
                .list();
    }

    private Api token(String more) {
        return anonymous.as(api.post("/tokens", "{\"name\": \"%s\", \"role\": \"admin\"%s}".formatted(outer, more))
                .ok()
                .fields("token"));
    }
}
