package dev.lalian.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.access.Caller;
import dev.lalian.history.Counts;
import dev.lalian.load.present.PresentLoad;
import dev.lalian.load.present.PresentLoads;
import dev.lalian.support.Answer;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;

/** After any corrections, a load counts and lists what it would have if the active loads had come in order. */
class PresentCountsTest extends ServiceTest {
    private static final Caller ADMIN = Caller.allPowerful("admin");
    private static final String COLUMNS = """
            "key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "at", "type": "timestamp"%s}, {"name": "v", "type": "text"},
              {"name": "w", "type": "text"%s}]""";

    @Autowired
    private PresentLoads loads;

    private record Sent(String query, List<String> lines) {
        Answer to(TableUnderTest table) {
            return table.load(query + "&replace=true", lines.toArray(String[]::new))
                    .ok();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dimension", "timed", "events"})
    void theyAreThoseOfTheSameLoadsInOrder(String kind) {
        String definition = switch (kind) {
            case "events" -> "{\"kind\": \"events\", \"eventTime\": \"at\", " + COLUMNS.formatted("", "") + "}";
            default ->
                "{\"maxDeletePercent\": 100, \"deleteWhen\": {\"field\": \"op\", \"values\": [\"D\"]}, "
                        + (kind.equals("timed") ? "\"changedAt\": [\"at\"], " : "")
                        + COLUMNS.formatted(", \"history\": \"keep\"", ", \"history\": \"overwrite\"") + "}";
        };
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            TableUnderTest corrected = newTable(definition);
            Map<Long, Sent> sent = new HashMap<>();
            for (int step = 0; step < 12; step++) {
                Sent load = load(random, !kind.equals("events"));
                Answer receipt = load.to(corrected);
                sent.put(receipt.id(), load);
                if (random.nextInt(4) == 0) {
                    corrected.correct(receipt, "withdraw").ok();
                }
            }
            TableUnderTest inOrder = newTable(definition);
            for (PresentLoad load : loads.among(ADMIN, corrected.name(), List.copyOf(sent.keySet()))) {
                if (load.isActive()) {
                    Counts now = load.counts();
                    String place = "seed " + seed + ", " + load.receipt().date() + " "
                            + load.receipt().batch();
                    assertThat("%d|%d|%d|%d".formatted(now.inserted(), now.updated(), now.deleted(), now.unchanged()))
                            .as(place)
                            .isEqualTo(sent.get(load.receipt().id())
                                    .to(inOrder)
                                    .fields("counts/inserted", "counts/updated", "counts/deleted", "counts/unchanged"));
                    if (kind.equals("dimension")) {
                        assertThat(loads.changedKeys(
                                                ADMIN,
                                                load.receipt(),
                                                List.of(alias -> alias + ".c3", alias -> alias + ".c4"),
                                                List.of(),
                                                100)
                                        .keys())
                                .as(place)
                                .hasSize((int) (now.inserted() + now.updated() + now.deleted()))
                                .allMatch(key -> !Objects.equals(key.before(), key.after()));
                    }
                }
            }
        }
    }

    private static Sent load(Random random, boolean mayBeFull) {
        int day = 1 + random.nextInt(5);
        int batch = random.nextInt(2);
        boolean full = mayBeFull && batch == 0 && random.nextBoolean();
        List<String> lines = new ArrayList<>(List.of("id,at,v,w,op"));
        for (int id = 0; id < 8; id++) {
            if (id == 0 || random.nextInt(4) > 0) {
                String op = !full && id > 0 && random.nextInt(4) == 0 ? "D" : "U";
                lines.add("%d,%s 0%d:00:00,v%d,w%d,%s"
                        .formatted(id, TableUnderTest.march(day), batch, random.nextInt(2), random.nextInt(5) / 4, op));
            }
        }
        return new Sent(
                "mode=%s&date=%s&batch=%d".formatted(full ? "full" : "delta", TableUnderTest.march(day), batch), lines);
    }
}
