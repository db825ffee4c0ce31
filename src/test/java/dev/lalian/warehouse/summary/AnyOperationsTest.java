package dev.lalian.warehouse.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After any loads and corrections, a summary equals the aggregate of its source's rows. -Dsummary.seeds runs more. */
class AnyOperationsTest extends ServiceTest {
    private static final LocalDate FIRST = LocalDate.of(2024, 2, 24);
    private static final int DAYS = 12;
    private static final int STEPS = 24;
    private static final String COLUMNS = """
            "columns": [{"name": "id", "type": "integer"}, {"name": "shop", "type": "integer"}, {"name": "amount", "type": "decimal"},
             {"name": "created", "type": "timestamp"}, {"name": "paid", "type": "date"}, {"name": "changed", "type": "timestamp"}]""";
    private static final String PERIODIC = """
            "kind": "periodic-fact", "period": {"createdAt": "created", "days": 5}, "maxDeletePercent": 100,""";
    private static final String TIMED = "\"changedAt\": [\"changed\"],";
    private static final List<String> FACTS = List.of(
            PERIODIC,
            PERIODIC + TIMED,
            "\"kind\": \"events\", \"eventTime\": \"created\",",
            "\"maxDeletePercent\": 100,");

    private final List<String> undoable = new ArrayList<>();
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("summary.seeds", 2 * FACTS.size()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSummaryEqualsTheAggregateOfItsSource(int seed) {
        random = new Random(seed * 7919L);
        String kind = FACTS.get(seed % FACTS.size());
        String overwritten = COLUMNS.replace("\"shop\",", "\"shop\", \"history\": \"overwrite\",");
        TableUnderTest facts = newTable("{%s \"key\": [\"id\"], %s}"
                .formatted(kind, seed % 3 == 1 && !kind.contains("events") ? overwritten : COLUMNS));
        TableUnderTest shops = newTable("{%s \"maxDeletePercent\": 100, \"key\": [\"id\"], %s}"
                .formatted(seed / FACTS.size() % 2 == 0 ? "" : TIMED, seed % 5 == 4 ? overwritten : COLUMNS));
        String view = newTableName();
        // Each kind of facts meets a join without at in one of its first two seeds.
        String at = seed / FACTS.size() % 2 == seed % 2
                ? ""
                : pick(
                        "\"at\": \"%1$s.created\",",
                        "\"at\": \"%1$s.created\", \"beforeFirst\": \"null\",", "\"at\": \"%1$s.paid\",");
        api.put("/views/" + view, """
                {"from": "%1$s",
                 "joins": [{"table": "%2$s", "as": "s", AT "on": {"id": "%1$s.shop"}}, {"table": "%2$s", "as": "parent", AT "on": {"id": "s.shop"}}],
                 "columns": {"id": "%1$s.id", "shop": "s.shop", "amount": "parent.amount", "created": "%1$s.created", "paid": "%1$s.paid"}}""".replace("AT", at).formatted(facts.name(), shops.name()))
                .ok();
        boolean hasVersions = !kind.contains("events");
        List<SummaryModel> models = new ArrayList<>();
        models.add(new SummaryModel(api, facts, "/tables/", facts.name(), hasVersions));
        models.add(new SummaryModel(api, facts, "/views/", view, hasVersions));
        models.add(new SummaryModel(api, facts, "/views/", filteredAndNested(view, shops, at), hasVersions));
        models.forEach(SummaryModel::declare);

        for (int step = 0; step < STEPS; step++) {
            boolean ofFacts = step == 0 || (step > 1 && random.nextBoolean());
            operate(ofFacts ? facts : shops, ofFacts ? 20 : 4, !ofFacts || hasVersions, step);
            if (random.nextInt(4) > 0) {
                SummaryModel model = models.get(random.nextInt(models.size()));
                model.compare(random, day(DAYS), day(DAYS + 2), "after step " + step);
            }
        }
    }

    /** A view that filters another, and joins a filtered one. */
    private String filteredAndNested(String view, TableUnderTest shops, String at) {
        String joined = newTableName();
        String nested = newTableName();
        api.put("/views/" + joined, """
                {"from": "%1$s", "filter": ["amount:ne:1"], "columns": {"id": "%1$s.id", "shop": "%1$s.shop", "amount": "%1$s.amount"}}""".formatted(shops.name())).ok();
        api.put("/views/" + nested, """
                {"from": "%1$s", "joins": [{"table": "%2$s", "as": "s", AT "on": {"id": "%1$s.shop"}}], "filter": ["%3$s"],
                 "columns": {"id": "%1$s.id", "shop": "s.shop", "amount": "%1$s.amount", "created": "%1$s.created", "paid": "%1$s.paid"}}""".replace("AT", at).formatted(view, joined, pick("shop:ne:2", "paid:notnull")))
                .ok();
        return nested;
    }

    private void operate(TableUnderTest table, int keys, boolean mayBeFull, int step) {
        int choice = step < 2 ? 0 : random.nextInt(10);
        if (choice < 6 || undoable.isEmpty()) {
            int day = step < 2 ? 0 : 1 + random.nextInt(DAYS);
            Stream<String> rows =
                    random
                            .ints(0, keys)
                            .distinct()
                            .limit(1 + random.nextInt(Math.min(keys, 5)))
                            .boxed()
                            .toList()
                            .stream()
                            .map(id -> row(id, day));
            String mode = mayBeFull && random.nextInt(6) == 0 ? "full" : "delta";
            long load = table.load(
                            "replace=true&allowGap=true&backfill=true&mode=%s&date=%s"
                                    .formatted(mode, FIRST.plusDays(day)),
                            Stream.concat(Stream.of("id,shop,amount,created,paid,changed"), rows)
                                    .toArray(String[]::new))
                    .id();
            undoable.add(table.path() + "/loads/" + load + "/withdraw");
        } else if (choice == 6) {
            Answer rollback =
                    api.post("/rollbacks", "{\"tables\": [\"%s\"], \"to\": \"%s\"}".formatted(table.name(), day(DAYS)));
            undoable.add("/rollbacks/" + rollback.id() + "/undo");
        } else {
            String call = undoable.remove(random.nextInt(undoable.size()));
            // Later operations may have made it moot.
            assertThat(api.post(call).status()).isIn(200, 400, 409);
            if (call.endsWith("withdraw")) {
                undoable.add(call.replace("withdraw", "restore"));
            }
        }
    }

    private String row(int id, int day) {
        return "%d,%s,%s,%s %s,%s,%s 10:00:00"
                .formatted(
                        id,
                        pick("0", "1", "2", "3", ""),
                        pick("1", "2.5", "5", "5.00", "8.25", ""),
                        day(day),
                        pick("00:00:00", "23:59:59"),
                        pick("", day(DAYS).toString(), day(DAYS).toString()),
                        FIRST.plusDays(day - random.nextInt(3)));
    }

    private LocalDate day(int latest) {
        return FIRST.plusDays(random.nextInt(latest + 1));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
