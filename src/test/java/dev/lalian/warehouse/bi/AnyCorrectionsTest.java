package dev.lalian.warehouse.bi;

import static dev.lalian.support.TableUnderTest.march;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After any loads and corrections, the SQL views show what the API does, and {@code factsAsOf} what the source had on that day. */
class AnyCorrectionsTest extends ServiceTest {
    private static final int DAYS = 9;
    private static final String COLUMNS = """
            "key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "shop", "type": "integer"},
                {"name": "amount", "type": "integer"}, {"name": "created", "type": "date"}]""";
    private static final String CHANGING = "\"maxDeletePercent\": 100, \"maxNullPercent\": 100,";
    private static final List<String> KINDS = List.of(
            CHANGING,
            CHANGING + "\"kind\": \"periodic-fact\", \"period\": {\"createdAt\": \"created\", \"days\": 30},",
            "\"kind\": \"events\", \"eventTime\": \"created\",");
    private static final String[] DAILY = {"day", "shop", "orders", "total", "least", "prices", "mean"};
    private static final String[] RANKED = {
        "shop", "orders_3d", "total_3d", "total_all", "least_all", "prices_3d", "prices_all", "basket_3d"
    };

    private final List<String> undoable = new ArrayList<>();
    private Random random;
    private String summary;
    private String report;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("summary.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bothEqualTheirOracles(int seed) {
        random = new Random(seed * 7919L);
        boolean events = seed % KINDS.size() == 2;
        TableUnderTest facts = newTable("{%s %s}".formatted(KINDS.get(seed % KINDS.size()), COLUMNS));
        TableUnderTest shops = newTable("{%s %s}".formatted(CHANGING, COLUMNS));
        String source = seed % 4 == 3 ? facts.name() : joined(facts, shops, seed % 2 == 1);
        summary = newTableName();
        report = newTableName();
        api.put("/summaries/" + summary, """
                {"from": "%s", "day": "created", "groupBy": ["shop"], "measures": {"orders": {"fn": "count"},
                 "total": {"fn": "sum", "column": "amount"}, "least": {"fn": "min", "column": "amount"},
                 "prices": {"fn": "distinct", "column": "amount"}, "mean": {"fn": "avg", "column": "amount"},
                 "basket": {"fn": "ratio", "of": "total", "to": "orders"}}}""".formatted(source)).ok();
        api.put("/reports/" + report, """
                {"summary": "%s", "windows": ["3", "all"], "orderBy": ["-total_3d"], "limit": 3}""".formatted(summary)).ok();

        if (!events) {
            api.put("/summaries/" + summary + "_live", """
                    {"from": "%s", "groupBy": ["shop"], "measures": {"large": {"fn": "live", "filter": ["amount:gt:2"]}}}""".formatted(source)).ok();
            api.put(
                            "/reports/" + report + "_live",
                            "{\"summary\": \"%s_live\", \"windows\": [\"3\"]}".formatted(summary))
                    .ok();
        }

        List<String> counted = List.of();
        List<String> ranked = List.of();
        for (int step = 0; step < 10; step++) {
            boolean ofFacts = step == 0 || (step > 1 && random.nextInt(3) > 0);
            operate(ofFacts ? facts : shops, ofFacts ? 12 : 4, !(ofFacts && events), step);
            List<String> shown = select(summary, "ORDER BY day, shop", DAILY);
            List<String> reported = select(report, "", RANKED);
            compareWithSource(source, events, march(1 + random.nextInt(DAYS)));

            List<String> rows = api.get("/summaries/" + summary + "/rows").rows(DAILY);
            List<String> best = api.get("/reports/" + report + "/rows").rows(RANKED);
            assertThat(shown).as("step %d", step).isIn(marked(counted, false), marked(rows, true));
            assertThat(reported).as("step %d", step).isIn(marked(ranked, false), marked(best, true));
            assertThat(select(summary, "ORDER BY day, shop", DAILY)).isEqualTo(marked(rows, true));
            assertThat(select(report, "", RANKED)).isEqualTo(marked(best, true));
            counted = rows;
            ranked = best;
            if (!events && step % 3 == 0) {
                compareLiveCounts(facts, source, march(1 + random.nextInt(DAYS)));
            }
        }
    }

    private void compareWithSource(String source, boolean events, String day) {
        String facts = "FROM warehouse.%s WHERE %s"
                .formatted(
                        source,
                        (events ? "event_date <= '%s'" : "'%s' BETWEEN start_date AND end_date").formatted(day));
        String from = march(random.nextInt(4) + 1);
        assertThat(api.get("/summaries/%s/rows?factsAsOf=%s&from=%s&to=%s".formatted(summary, day, from, march(7)))
                        .rows(DAILY))
                .as("as of %s", day)
                .isEqualTo(lines(
                        "SELECT created, shop, count(*), coalesce(sum(amount), 0), min(amount), count(DISTINCT amount), round(avg(amount::numeric(40, 20)), 18) %s AND created BETWEEN '%s' AND '%s' GROUP BY 1, 2 ORDER BY 1, 2"
                                .formatted(facts, from, march(7))));
        assertThat(api.get("/reports/%s/rows?factsAsOf=%s&asOf=%s".formatted(report, day, day))
                        .rows(RANKED))
                .isEqualTo(lines("""
                        SELECT shop, count(*) FILTER (WHERE recent), coalesce(sum(amount) FILTER (WHERE recent), 0), coalesce(sum(amount), 0), min(amount),
                            count(DISTINCT amount) FILTER (WHERE recent), count(DISTINCT amount), round(avg(amount::numeric(40, 20)) FILTER (WHERE recent), 18)
                        FROM (SELECT *, created > DATE '%2$s' - 3 AS recent %1$s AND created <= '%2$s') f
                        GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 3""".formatted(facts, day)));
    }

    private void compareLiveCounts(TableUnderTest facts, String source, String day) {
        String live = summary + "_live";
        List<String> shown =
                lines("SELECT day, shop, large FROM warehouse.%s WHERE _current ORDER BY 1, 2".formatted(live));
        List<String> rows = api.get("/summaries/" + live + "/rows").rows("day", "shop", "large");
        assertThat(shown).isIn(List.of(), rows);
        assertThat(select(live, "ORDER BY 1, 2", "day", "shop", "large")).isEqualTo(marked(rows, true));
        assertThat(select(report + "_live", "", "shop", "large_3d"))
                .isEqualTo(marked(api.get("/reports/" + report + "_live/rows").rows("shop", "large_3d"), true));

        String loaded = api.get(facts.path()).fields("latestDate");
        assertThat(api.get("/summaries/" + live + "/rows?factsAsOf=" + day).rows("day", "shop", "large"))
                .as("live as of %s", day)
                .isEqualTo(lines("""
                        SELECT day::date, shop, count(*)
                        FROM generate_series(DATE '2024-03-01', least(DATE '%s', nullif('%s', 'null')::date), '1 day') day
                        JOIN warehouse.%s ON day::date BETWEEN start_date AND end_date AND amount > 2
                        GROUP BY 1, 2 ORDER BY 1, 2""".formatted(day, loaded, source)));
    }

    private String joined(TableUnderTest facts, TableUnderTest shops, boolean atCreation) {
        String view = newTableName();
        api.put("/views/" + view, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "s", %3$s "on": {"id": "%1$s.shop"}}],
                 "columns": {"id": "%1$s.id", "shop": "s.shop", "amount": "%1$s.amount", "created": "%1$s.created"}}""".formatted(
                                facts.name(),
                                shops.name(),
                                atCreation ? "\"at\": \"%s.created\",".formatted(facts.name()) : ""))
                .ok();
        return view;
    }

    private void operate(TableUnderTest table, int keys, boolean mayBeFull, int step) {
        int choice = step < 2 ? 0 : random.nextInt(10);
        if (choice < 6 || undoable.isEmpty()) {
            int day = step < 2 ? 1 : 2 + random.nextInt(DAYS - 1);
            Stream<String> rows = random.ints(4, 0, keys).distinct().boxed().toList().stream()
                    .map(id -> "%d,%d,%d,%s"
                            .formatted(id, random.nextInt(4), random.nextInt(9), march(1 + random.nextInt(day))));
            String mode = mayBeFull && random.nextInt(6) == 0 ? "full" : "delta";
            long load = table.load(
                            "replace=true&allowGap=true&backfill=true&mode=%s&date=%s".formatted(mode, march(day)),
                            Stream.concat(Stream.of("id,shop,amount,created"), rows)
                                    .toArray(String[]::new))
                    .id();
            undoable.add(table.path() + "/loads/" + load + "/withdraw");
        } else if (choice == 6) {
            undoable.add(
                    "/rollbacks/" + table.rollBackTo(1 + random.nextInt(DAYS)).id() + "/undo");
        } else {
            // Later operations may have made it moot.
            assertThat(api.post(undoable.remove(random.nextInt(undoable.size())))
                            .status())
                    .isIn(200, 400, 409);
        }
    }

    private List<String> select(String view, String order, String... columns) {
        return lines("SELECT %s, _current FROM warehouse.%s %s".formatted(String.join(", ", columns), view, order));
    }

    private List<String> lines(String query) {
        return SqlRows.of(jdbc, query);
    }

    private static List<String> marked(List<String> rows, boolean current) {
        return rows.stream().map(row -> row + "|" + current).toList();
    }
}
