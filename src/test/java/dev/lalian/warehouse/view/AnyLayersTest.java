package dev.lalian.warehouse.view;

import static dev.lalian.support.TableUnderTest.march;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.db.Sql;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After any loads and corrections, each of some filtered views over views equals the day-by-day join of what it reads, and a summary of
 * the last one equals the aggregate of its rows. -Dseeds runs more.
 */
class AnyLayersTest extends ServiceTest {
    private static final int DAYS = 8;
    private static final String NULL = "null";
    private static final String OPEN = "9999-12-31";
    private static final String TABLE = """
            {%s "key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "link", "type": "integer"},
             {"name": "v", "type": "text"}, {"name": "day", "type": "date"}]}""";
    private static final String DIMENSION = "\"maxDeletePercent\": 100,";
    private static final List<String> FACTS = List.of(
            DIMENSION,
            DIMENSION + "\"kind\": \"periodic-fact\", \"period\": {\"createdAt\": \"day\", \"days\": 30},",
            "\"kind\": \"events\", \"eventTime\": \"day\",");
    private static final List<String> SHARED = List.of("id", "link", "v", "day");

    /** A view that joins one source, and the calendar. Each of its columns comes from {@code f}, {@code j} or {@code c}, and its filter is on one of those. */
    private record Layer(
            String name,
            String from,
            String joined,
            boolean at,
            Map<String, String> columns,
            String tested,
            String unwanted) {}

    private final List<Layer> layers = new ArrayList<>();
    private final List<String> corrections = new ArrayList<>();
    private Random random;
    private TableUnderTest facts;
    private boolean events;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", FACTS.size()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachLayerEqualsTheJoinOfWhatItReads(int seed) {
        random = new Random(seed * 7919L + 3);
        events = seed % FACTS.size() == 2;
        facts = newTable(TABLE.formatted(FACTS.get(seed % FACTS.size())));
        List<TableUnderTest> tables =
                List.of(facts, newTable(TABLE.formatted(DIMENSION)), newTable(TABLE.formatted(DIMENSION)));
        String dimension = define(tables.get(1).name(), tables.get(2).name(), random.nextInt(4) == 0);
        String middle = define(facts.name(), pick(dimension, tables.get(1).name()), events || random.nextInt(4) > 0);
        String top = define(middle, pick(dimension, tables.get(2).name()), events || random.nextInt(4) > 0);
        api.put("/summaries/" + top, """
                {"from": "%s", "day": "day", "groupBy": ["v", "weekday", "version"], "measures": {"n": {"fn": "count"}}}""".formatted(top)).ok();
        if (!events) {
            api.put("/summaries/" + middle, """
                    {"from": "%s", "groupBy": ["version"], "measures": {"n": {"fn": "live"}}}""".formatted(top)).ok();
        }
        for (int step = 0; step < 15; step++) {
            operate(tables.get(step % 3), step < 3);
            checkSummary(top, step);
            if (!events && step % 4 == 2) {
                checkLiveKeys(middle, top);
            }
        }
        layers.forEach(this::check);

        String then = api.get("/views/" + top + "/rows?format=csv").ok().text();
        String moment = jdbc.sql("SELECT clock_timestamp()")
                .query(OffsetDateTime.class)
                .single()
                .toInstant()
                .toString();
        tables.forEach(table -> operate(table, false));
        assertThat(api.get("/views/" + top + "/rows?format=csv&knownAt=" + moment)
                        .ok()
                        .text())
                .isEqualTo(then);
    }

    private String define(String from, String joined, boolean at) {
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put("id", "f.id");
        columns.put("link", pick("f.link", "f.link", "j.link"));
        columns.put("v", pick("f.v", "j.v", "j.v"));
        columns.put("day", "f.day");
        columns.put("weekday", "c.weekday");
        columns.put("version", pick("j._version_id", "j._version_id", "j.v", "f._version_id"));
        String tested = pick("f.v", "f.v", "j.v", "c.weekday", columns.get("v"));
        Layer layer = new Layer(newTableName(), from, joined, at, columns, tested, tested.endsWith(".v") ? "b" : "4");
        String named = tested.equals(columns.get("v")) ? "v" : tested;
        api.put("/views/" + layer.name(), """
                {"from": "FROM", "filter": ["%s:ne:%s"], "columns": {%s},
                 "joins": [{"table": "calendar", "as": "c", "on": {"day": "f.day"}}, {"table": "%s", "as": "j", %s "on": {"id": "f.link"}}]}""".formatted(
                                named,
                                layer.unwanted(),
                                Sql.list(
                                        List.copyOf(columns.keySet()),
                                        name -> "\"%s\": \"%s\"".formatted(name, columns.get(name))),
                                joined,
                                at ? "\"at\": \"c.day\"," : "")
                        .replace("\"f.", "\"FROM.")
                        .replace("FROM", from))
                .ok();
        layers.add(layer);
        return layer.name();
    }

    private void operate(TableUnderTest table, boolean first) {
        int day = first ? 2 : 2 + random.nextInt(DAYS - 2);
        int choice = first ? 9 : random.nextInt(10);
        if (choice == 0) {
            table.rollBackTo(day).ok();
        } else if (choice < 3) {
            String call = corrections.remove(random.nextInt(corrections.size()));
            // Later operations may have made it moot.
            assertThat(api.post(call).status()).isLessThan(500);
            corrections.add(call.replace("withdraw", "restore"));
        } else {
            boolean ofEvents = events && table.equals(facts);
            List<String> lines = new ArrayList<>(List.of("id,link,v,day"));
            for (int id = 1; id <= (table.equals(facts) ? 9 : 4); id++) {
                if (id == 1 || random.nextInt(3) > 0) {
                    lines.add("%d,%s,%s,%s"
                            .formatted(
                                    id,
                                    pick("", "1", "1", "2", "2", "3", "6"),
                                    pick("", "a", "a", "c", "b"),
                                    march(1 + random.nextInt(day))));
                }
            }
            String mode = ofEvents ? "delta" : pick("full", "delta", "delta");
            long load = table.load(
                            "replace=true&allowGap=true&backfill=true&mode=%s&date=%s".formatted(mode, march(day)),
                            lines.toArray(String[]::new))
                    .id();
            corrections.add(table.path() + "/loads/" + load + "/withdraw");
        }
    }

    private void checkSummary(String view, int step) {
        String[] groups = {"day", "v", "weekday", "version"};
        Map<String, Integer> counts = new HashMap<>();
        api.get("/views/" + view + "/rows").rows(groups).forEach(row -> counts.merge(row, 1, Integer::sum));
        assertThat(api.get("/summaries/" + view + "/rows").rows("day", "v", "weekday", "version", "n"))
                .as("after step %d of %s", step, layers)
                .containsExactlyInAnyOrderElementsOf(counts.keySet().stream()
                        .map(group -> group + "|" + counts.get(group))
                        .toList());
    }

    /** On the day of the first loads. */
    private void checkLiveKeys(String summary, String view) {
        Map<String, Integer> counts = new HashMap<>();
        api.get("/views/" + view + "/rows?asOf=" + march(2))
                .rows("version")
                .forEach(row -> counts.merge(row, 1, Integer::sum));
        assertThat(api.get("/summaries/" + summary + "/rows?to=" + march(2)).rows("version", "n"))
                .as("live keys of %s", layers)
                .containsExactlyInAnyOrderElementsOf(counts.keySet().stream()
                        .map(group -> group + "|" + counts.get(group))
                        .toList());
    }

    private void check(Layer layer) {
        boolean ofEvents = events && !layer.equals(layers.get(0));
        List<Map<String, String>> first = read(layer.from(), ofEvents);
        List<Map<String, String>> joined = read(layer.joined(), false);
        List<Map<String, String>> days = IntStream.rangeClosed(0, DAYS)
                .mapToObj(day -> rowsOn(march(day), layer, first, joined))
                .toList();
        List<String> fields = new ArrayList<>(layer.columns().keySet());
        if (ofEvents) {
            assertAnswer(layer, "rows?", fields, List.copyOf(days.get(0).values()));
            return;
        }
        fields.addAll(List.of("start_date", "end_date"));
        assertAnswer(
                layer,
                "versions?",
                fields,
                IntStream.rangeClosed(1, DAYS)
                        .boxed()
                        .flatMap(day -> versionsOn(days, day).stream())
                        .distinct()
                        .toList());
        int day = 2 + random.nextInt(DAYS - 2);
        assertAnswer(layer, "rows?", fields, versionsOn(days, DAYS));
        assertAnswer(layer, "rows?asOf=" + march(day) + "&", fields, versionsOn(days, day));
        String path = "/views/" + layer.name();
        List<String> ids = IntStream.rangeClosed(1, 9).mapToObj(String::valueOf).toList();
        String lookups = Sql.list(ids, id -> "{\"key\": [%s], \"asOf\": \"%s\"}".formatted(id, march(day)));
        assertThat(api.post(path + "/lookups", "{\"lookups\": [" + lookups + "]}")
                        .rows("id"))
                .isEqualTo(ids.stream()
                        .map(id -> days.get(day).containsKey(id) ? id : NULL)
                        .toList());
        assertThat(api.get(path + "/changes?from=%s&to=%s".formatted(march(day), march(DAYS)))
                        .ok()
                        .json()
                        .required("rows")
                        .valueStream()
                        .map(change -> change.get(change.get("after").isNull() ? "before" : "after")
                                .get("id")
                                .toString()))
                .containsExactlyElementsOf(ids.stream()
                        .filter(id -> !Objects.equals(
                                days.get(day).get(id), days.get(DAYS).get(id)))
                        .toList());
    }

    /** A page, an export and the SQL view are planned differently. */
    private void assertAnswer(Layer layer, String call, List<String> fields, List<String> expected) {
        String path = "/views/" + layer.name() + "/" + call + "select=" + String.join(",", fields);
        assertThat(api.get(path).rows(fields.toArray(String[]::new)))
                .as("%s of %s", call, layer)
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(api.get(path + "&format=csv").ok().text().lines().skip(1))
                .as("%s of %s as CSV", call, layer)
                .containsExactlyInAnyOrderElementsOf(expected.stream()
                        .map(row -> row.replace(NULL, "").replace('|', ','))
                        .toList());
        if (call.startsWith("versions") || !fields.contains("start_date")) {
            assertThat(jdbc.sql("SELECT array_to_string(ARRAY[%s], '|', 'null') FROM warehouse.%s"
                                    .formatted(Sql.list(fields, field -> field + "::text"), layer.name()))
                            .query(String.class)
                            .list())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    /** An event stands as a version that always holds. */
    private List<Map<String, String>> read(String source, boolean ofEvents) {
        List<String> fields = new ArrayList<>(SHARED);
        fields.addAll(ofEvents ? List.of("_version_id") : List.of("_version_id", "start_date", "end_date"));
        String space = layers.stream().anyMatch(layer -> layer.name().equals(source)) ? "/views/" : "/tables/";
        List<Map<String, String>> versions = new ArrayList<>();
        for (String row : api.get(
                        space + source + (ofEvents ? "/rows" : "/versions") + "?select=" + String.join(",", fields))
                .rows(fields.toArray(String[]::new))) {
            Map<String, String> version = new HashMap<>(Map.of("start_date", march(0), "end_date", OPEN));
            String[] cells = row.split("\\|", -1);
            fields.forEach(field -> version.put(field, cells[fields.indexOf(field)]));
            versions.add(version);
        }
        return versions;
    }

    private static Map<String, String> rowsOn(
            String date, Layer layer, List<Map<String, String>> first, List<Map<String, String>> joined) {
        Map<String, String> rows = new TreeMap<>();
        first.stream().filter(version -> holds(version, date)).forEach(left -> {
            String day = layer.at() ? left.get("day") : date;
            List<Map<String, String>> ofKey = joined.stream()
                    .filter(version -> version.get("id").equals(left.get("link")))
                    .toList();
            Map<String, String> right = ofKey.stream()
                    .filter(version -> holds(version, day))
                    .findFirst()
                    .or(() -> ofKey.stream()
                            .findFirst()
                            .filter(version ->
                                    layer.at() && version.get("start_date").compareTo(day) > 0))
                    .orElse(Map.of());
            Map<String, String> calendar = Map.of(
                    "weekday",
                    "" + LocalDate.parse(left.get("day")).getDayOfWeek().getValue());
            UnaryOperator<String> value = origin -> Map.of('f', left, 'j', right, 'c', calendar)
                    .get(origin.charAt(0))
                    .getOrDefault(origin.substring(2), NULL);
            if (!value.apply(layer.tested()).equals(layer.unwanted())) {
                rows.put(
                        left.get("id"),
                        String.join(
                                "|",
                                layer.columns().values().stream().map(value).toList()));
            }
        });
        return rows;
    }

    private static boolean holds(Map<String, String> version, String date) {
        return version.get("start_date").compareTo(date) <= 0
                && version.get("end_date").compareTo(date) >= 0;
    }

    private static List<String> versionsOn(List<Map<String, String>> days, int day) {
        List<String> versions = new ArrayList<>();
        days.get(day).forEach((id, values) -> {
            int start = day;
            int end = day;
            while (values.equals(days.get(start - 1).get(id))) {
                start--;
            }
            while (end < DAYS && values.equals(days.get(end + 1).get(id))) {
                end++;
            }
            versions.add(values + "|" + march(start) + "|" + (end == DAYS ? OPEN : march(end)));
        });
        return versions;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
