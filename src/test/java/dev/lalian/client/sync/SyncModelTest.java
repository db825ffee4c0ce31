package dev.lalian.client.sync;

import static dev.lalian.support.TableUnderTest.march;
import static java.util.stream.Collectors.joining;

import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random changes of a table, after some of which both copies must equal it. Longer runs: {@code -Dtrials=50 -Dseed=1}. */
class SyncModelTest extends CopyTest {

    private static final int STEPS = 25;
    private static final int KEYS = 8;

    private Random random;
    private TableUnderTest table;
    private int newestDay;
    private int namesGiven;

    /** Each column but the key, with its type. */
    private Map<String, String> columns;

    private Map<String, String> moreFields;

    static LongStream seeds() {
        long first = Long.getLong("seed", 1);
        return LongStream.range(first, first + Long.getLong("trials", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCopiesEqualTheTable(long seed) throws Exception {
        random = new Random(seed);
        columns = new LinkedHashMap<>();
        columns.put("a", "integer");
        columns.put("b", "integer");
        columns.put("price", "decimal");
        moreFields = new HashMap<>(Map.of(
                "b",
                "\"history\": \"" + List.of("track", "overwrite", "previous").get((int) (seed % 3)) + "\""));
        table = newTable(definitionWith(Map.of()));
        List<ScratchDatabase> databases = List.of(newMariaDb(), newPostgres());

        for (int step = 1; step <= STEPS; step++) {
            change();
            for (ScratchDatabase database : databases) {
                if (step == STEPS || random.nextInt(3) == 0) {
                    syncAndCompare(table, database);
                }
            }
        }
    }

    /** The service refuses some of these, which then change nothing. */
    private void change() {
        switch (newestDay == 0 ? 0 : random.nextInt(12)) {
            case 0, 1, 2, 3 -> load(++newestDay).ok();
            case 4, 5 -> load(1 + random.nextInt(newestDay));
            case 6 -> table.rollBackTo(1 + random.nextInt(newestDay));
            case 7 ->
                api.post(
                        table.path() + "/erasures",
                        "{\"keys\": [[%d]], \"reason\": \"asked\"}".formatted(random.nextInt(KEYS)));
            default -> redefine();
        }
    }

    private Answer load(int day) {
        List<String> lines = new ArrayList<>(List.of("id," + String.join(",", columns.keySet())));
        for (int key = 0; key < KEYS; key++) {
            if (key == day % KEYS || random.nextBoolean()) {
                lines.add(key + "," + columns.values().stream().map(this::value).collect(joining(",")));
            }
        }
        return table.load(
                "replace=true&allowGap=true&mode=%s&date=%s"
                        .formatted(random.nextBoolean() ? "full" : "delta", march(day)),
                lines.toArray(String[]::new));
    }

    private String value(String type) {
        return random.nextInt(6) == 0
                ? ""
                : BigDecimal.valueOf(random.nextInt(3), type.equals("decimal") ? random.nextInt(1 + newestDay) : 0)
                        .toPlainString();
    }

    private void redefine() {
        Map<String, String> oldColumns = new LinkedHashMap<>(columns);
        Map<String, String> oldFields = new HashMap<>(moreFields);
        Map<String, String> renamedFrom = new HashMap<>();
        String column = List.copyOf(columns.keySet()).get(random.nextInt(columns.size()));
        String newName = "n" + ++namesGiven;
        boolean rebuild = false;
        switch (random.nextInt(6)) {
            case 0, 1 -> columns.put(newName, random.nextBoolean() ? "integer" : "decimal");
            case 2 -> {
                columns.put(newName, columns.remove(column));
                Optional.ofNullable(moreFields.remove(column)).ifPresent(fields -> moreFields.put(newName, fields));
                renamedFrom.put(newName, column);
            }
            case 3 -> columns.compute(column, (name, type) -> type.equals("integer") ? "decimal" : "text");
            case 4 -> moreFields.putIfAbsent(column, "\"retired\": true");
            default -> {
                rebuild = columns.size() > 1;
                columns.keySet().removeAll(rebuild ? Set.of(column) : Set.of());
            }
        }
        if (api.put(table.path() + "?rebuild=" + rebuild, definitionWith(renamedFrom))
                        .status()
                != 200) {
            columns = oldColumns;
            moreFields = oldFields;
        }
    }

    private String definitionWith(Map<String, String> renamedFrom) {
        return definition(columns.keySet().stream()
                .map(name -> (name + " " + columns.get(name) + " "
                                + Stream.concat(
                                                Stream.ofNullable(moreFields.get(name)),
                                                Stream.ofNullable(renamedFrom.get(name))
                                                        .map("\"renamedFrom\": \"%s\""::formatted))
                                        .collect(joining(", ")))
                        .strip())
                .toArray(String[]::new));
    }
}
