package dev.lalian.warehouse.view;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest extends ServiceTest {
    private static final String SHOPS = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "city", "type": "integer"}, {"name": "note", "type": "text"}]}""";
    private static final String VIEW = """
            {"from": "SHOPS", "joins": [{"table": "CITIES", "as": "c", "on": {"id": "SHOPS.city"}}], "columns": {"shop": "SHOPS.id", "城市": "c.v"}}""";

    private final String name = newTableName();
    private final String path = "/views/" + name;
    private TableUnderTest shops;
    private TableUnderTest cities;

    @BeforeEach
    void loadTables() {
        shops = newTable(SHOPS);
        cities = newTable(TableUnderTest.ID_AND_VALUE);
        cities.full(1, "id,v", "1,北京", "2,it's?{}").ok();
        shops.full(2, "id,city,note", "10,1,a", "11,2,a").ok();
    }

    @Test
    void aRenamedCityOpensAVersionAndAnUnselectedChangeDoesNot() {
        define(VIEW).ok();
        shops.delta(3, "id,city,note", "10,1,b").ok();
        cities.delta(5, "id,v", "1,北京市").ok();

        assertThat(api.get(path + "/versions?key=10").rows("城市", "start_date", "end_date"))
                .containsExactly("北京|2024-03-02|2024-03-04", "北京市|2024-03-05|9999-12-31");
        assertThat(api.get(path + "/changes?from=2024-03-02&to=2024-03-05").rows("change", "columns"))
                .containsExactly("updated|[\"城市\"]");
        assertThat(api.post(
                                path + "/lookups",
                                "{\"lookups\": [{\"key\": [10], \"asOf\": \"2024-03-03\"}, {\"key\": [9]}]}")
                        .rows("城市"))
                .containsExactly("北京", "null");
        Answer first = api.get(path + "/versions?limit=1");
        assertThat(api.get(first.fields("next")).rows("城市")).containsExactly("北京市");
        assertThat(List.of("ndjson", "parquet", "xlsx"))
                .allSatisfy(format -> api.get(path + "/rows?format=" + format).ok());
        api.get("/tables/" + name + "/rows").refused(NOT_FOUND);
        api.get("/views/" + shops.name() + "/rows").refused(NOT_FOUND);
    }

    @Test
    void aFiltersValueStaysTextInTheSqlView() {
        define(VIEW.replace("\"as\"", "\"filter\": [\"v:eq:it's?{}\"], \"as\"")).ok();

        assertThat(inSql("城市")).containsExactly(null, "it's?{}");
        assertThat(api.get(path + "/rows?format=csv&select=城市").text()).isEqualTo("城市\n\nit's?{}\n");
    }

    @Test
    void oneKeyOfTheSqlViewReadsOnlyIndexes() {
        assumeFalse(onCitus(), "On Citus the joined tables are read whole.");
        define(VIEW).ok();
        for (int day = 3; day < 5; day++) {
            String suffix = "," + day;
            shops.delta(
                            day,
                            "id,city,note",
                            String.join(
                                    "\n",
                                    IntStream.range(0, 3000)
                                            .mapToObj(id -> id + "," + id + suffix)
                                            .toList()))
                    .ok();
            cities.delta(
                            day,
                            "id,v",
                            String.join(
                                    "\n",
                                    IntStream.range(0, 3000)
                                            .mapToObj(id -> id + suffix)
                                            .toList()))
                    .ok();
        }

        assertThat(jdbc.sql("EXPLAIN SELECT * FROM warehouse." + name + " WHERE shop = 7")
                        .query(String.class)
                        .list())
                .anyMatch(line -> line.contains("Index"))
                .noneMatch(line -> line.contains("Seq Scan"));
    }

    @Test
    void theRevisionGrowsWithEveryTableAndDefinition() {
        define(VIEW).ok();
        long first = revision();
        cities.delta(5, "id,v", "1,x").ok();
        long second = revision();
        define("{\"from\": \"SHOPS\", \"columns\": {\"shop\": \"SHOPS.id\"}}").ok();

        assertThat(List.of(first, second, revision())).isSorted().doesNotHaveDuplicates();
        api.get(path + "/rows?revision=" + second).refused(TABLE_CHANGED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c.v                  | c.w                            | columns.城市
            c.v                  | v                              | columns.城市
            SHOPS.id             | c.id                           | columns
            "shop"               | "start_date"                   | columns
            SHOPS.city           | SHOPS.note                     | joins[0].on.id
            SHOPS.city           | c.id                           | joins[0].on.id
            "id": "SHOPS.city"   | ''                             | joins[0].on
            "id": "SHOPS.city"   | "v": "SHOPS.note"              | joins[0].on
            CITIES               | nowhere                        | joins[0].table
            "c"                  | "SHOPS"                        | joins[0].as
            "as"                 | "at": "SHOPS.note", "as"       | joins[0].at
            "as"                 | "beforeFirst": "null", "as"    | joins[0].beforeFirst
            "as"                 | "filter": ["id:eq:x"], "as"    | joins[0].filter[0]
            "joins": [           | "joins": [null,                | joins[0]
            """)
    void aWrongDefinitionIsRefusedByField(String right, String wrong, String field) {
        assertThat(define(VIEW.replace(right, wrong))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .startsWith("Field " + field + ":");
        api.get(path).refused(NOT_FOUND);
    }

    @Test
    void aLimitedTokenReachesNoOtherTableThroughAView() {
        define(VIEW).ok();
        api.get(path + "/rows").ok();
        Api limited = limitedTo(shops.name());

        for (String call :
                List.of("", "/definition", "/rows", "/versions?format=csv", "/changes?from=2024-03-01&to=2024-03-02")) {
            limited.get(path + call).refused(FORBIDDEN);
        }
        limited.post(path + "/lookups", "{\"lookups\": []}").refused(FORBIDDEN);
        limited.put("/views/" + newTableName(), named(VIEW)).refused(FORBIDDEN);
        limited.put(path, named("{\"from\": \"SHOPS\", \"columns\": {\"shop\": \"SHOPS.id\"}}"))
                .refused(FORBIDDEN);
        limited.delete(path).refused(FORBIDDEN);
        assertThat(limited.get("/views").list("views", "name")).isEmpty();
        assertThat(limitedTo(shops.name() + "\", \"" + cities.name())
                        .get(path + "/rows")
                        .rows("shop"))
                .hasSize(2);
    }

    @Test
    void aChangeThatBreaksAViewIsRefused() {
        define(VIEW).ok();

        assertThat(drop(cities).refused(DEFINITION_CONFLICT).detail()).contains(name);
        assertThat(api.put(
                                "/tables/" + cities.name() + "?rebuild=true",
                                "{\"key\": [\"id\"], \"columns\": [{\"name\": \"id\", \"type\": \"integer\"}]}")
                        .refused(DEFINITION_CONFLICT)
                        .detail())
                .contains(name);
        api.put("/tables/" + name, SHOPS).refused(DEFINITION_CONFLICT);
        api.put("/views/" + shops.name(), named(VIEW)).refused(DEFINITION_CONFLICT);

        api.delete(path).ok();
        drop(cities).ok();
        assertThat(api.get("/audit?table=" + name).list("entries", "action"))
                .containsExactly("drop-view", "create-view");
    }

    @Test
    void aViewFollowsHarmlessChanges() {
        define(VIEW).ok();
        jdbc.sql("CREATE VIEW warehouse.%1$s_own AS SELECT * FROM warehouse.%1$s".formatted(name))
                .update();
        String added = SHOPS.replace("]}", ", {\"name\": \"more\", \"type\": \"date\"}]}");
        String widened = added.replace("\"city\", \"type\": \"integer\"", "\"city\", \"type\": \"decimal\"");

        for (Runnable change : List.<Runnable>of(
                () -> shops.define(added).ok(),
                () -> shops.define(widened).ok(),
                () -> api.put(shops.path() + "?rebuild=true", widened).ok())) {
            change.run();
            assertThat(api.get(path + "/rows").rows("城市"))
                    .containsExactly("北京", "it's?{}")
                    .isEqualTo(inSql("城市"));
        }
        jdbc.sql("DROP VIEW warehouse." + name + "_own").update();
        shops.define(widened.replace("integer", "decimal")).ok();
        assertThat(inSql("pg_typeof(shop)::text")).containsOnly("numeric");
    }

    @Test
    void ofAViewAndADropThatRaceOnlyOneSucceeds() {
        for (int round = 0; round < 8; round++) {
            cities = newTable(TableUnderTest.ID_AND_VALUE);
            CompletableFuture<Answer> dropped = CompletableFuture.supplyAsync(() -> drop(cities));
            int defined = define(VIEW).status();

            assertThat(defined + " " + dropped.join().status()).isIn("200 409", "400 200");
        }
    }

    @Test
    void anEventSeesTheTableOfItsDay() {
        TableUnderTest log = newTable("""
            {"kind": "events", "eventTime": "ts", "columns": [{"name": "city", "type": "integer"}, {"name": "ts", "type": "timestamp"}]}""");
        define("""
            {"from": "LOG", "joins": [{"table": "CITIES", "on": {"id": "LOG.city"}}], "columns": {"shop": "LOG.ts", "name": "CITIES.v"}}""".replace("LOG", log.name())).ok();
        cities.delta(5, "id,v", "1,北京市").ok();
        log.delta(
                        6,
                        "city,ts",
                        "1,2024-03-05 00:00:00",
                        "1,2024-03-04 23:59:59",
                        "1,2024-02-01 08:00:00",
                        "9,2024-03-06 08:00:00")
                .ok();

        assertThat(inSql("name")).containsExactly("北京", "北京", "北京市", null);
        assertThat(api.get(path + "/rows?format=csv&select=name").text()).isEqualTo("name\n北京\n北京\n北京市\n\n");
        Answer first = api.get(path + "/rows?from=2024-03-01&limit=1");
        assertThat(first.rows("name", "event_date")).containsExactly("北京|2024-03-04");
        assertThat(api.get(first.fields("next")).rows("name")).containsExactly("北京市");
        api.get(path + "/versions").refused(INVALID_REQUEST);
        define(VIEW.replace("CITIES", log.name())).refused(INVALID_DEFINITION);
    }

    private Answer define(String view) {
        return api.put(path, named(view));
    }

    private String named(String view) {
        return view.replace("SHOPS", shops.name()).replace("CITIES", cities.name());
    }

    private Answer drop(TableUnderTest table) {
        return api.delete(table.path() + "?confirm=" + table.name());
    }

    private long revision() {
        return Long.parseLong(api.get(path + "/rows").ok().fields("revision"));
    }

    private List<String> inSql(String column) {
        return jdbc.sql("SELECT " + column + " FROM warehouse." + name + " ORDER BY shop")
                .query(String.class)
                .list();
    }

    private Api limitedTo(String tables) {
        return anonymous.as(api.post(
                        "/tokens",
                        "{\"name\": \"%s\", \"role\": \"admin\", \"tables\": [\"%s\"]}"
                                .formatted(newTableName(), tables))
                .ok()
                .fields("token"));
    }
}
