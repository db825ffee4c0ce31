package dev.lalian.benchmark.cases.command;

import static java.util.stream.Collectors.joining;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A directory of 300 tables with 20 columns each, against bare calls from a warm client, which check nothing beforehand. */
public record ApplyCase() implements BenchmarkCase {
    private static final int TABLES = 300;
    private static final List<String> TYPES = List.of("integer", "text", "decimal", "timestamp", "date");
    private static final String DEFINITION = IntStream.range(0, 20)
            .mapToObj(column -> "{\"name\": \"c%d\", \"type\": \"%s\", \"comment\": \"Column %1$d\"}"
                    .formatted(column, TYPES.get(column % TYPES.size())))
            .collect(joining(",\n", "{\"key\": [\"c0\"], \"columns\": [\n", "]}"));

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        JavaProcess java = new JavaProcess(bench);
        Path directory = Files.createTempDirectory(bench.service().directory(), "definitions");
        List<String> applied = Stream.generate(bench::newName).limit(TABLES).toList();
        List<String> put = Stream.generate(bench::newName).limit(TABLES).toList();
        Path tables = Files.createDirectory(directory.resolve("tables"));
        for (String name : applied) {
            Files.writeString(tables.resolve(name + ".json"), DEFINITION);
        }

        Timings first = bench.race(number -> {
            if (number > 0) {
                drop(bench, applied);
                drop(bench, put);
            }
            return new TimedRound(() -> java.command("create: " + TABLES, "apply", directory), () -> put(bench, put));
        });
        drop(bench, put);
        String unchanged = "unchanged: " + TABLES;
        Timings again = bench.race(
                number -> new TimedRound(() -> java.command(unchanged, "apply", directory), () -> put(bench, applied)));
        Timings plan = bench.race(
                number -> new TimedRound(() -> java.command(unchanged, "plan", directory), () -> put(bench, applied)));
        drop(bench, applied);
        return List.of(first, again, plan);
    }

    private static void put(Workbench bench, List<String> names) throws IOException {
        for (String name : names) {
            bench.service().send("PUT", "/tables/" + name, DEFINITION);
        }
    }

    private static void drop(Workbench bench, List<String> names) throws IOException {
        for (String name : names) {
            bench.service().send("DELETE", "/tables/" + name + "?confirm=" + name, "");
        }
    }
}
