package dev.lalian.benchmark;

import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.DefinitionExtras;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** What cases work with: the service, its database, tables on both sides, and the clock. */
public final class Workbench implements AutoCloseable {
    private final BenchmarkOptions options;
    private final MeasuredService service;
    private final BaselineSession database;
    private final String schema = "benchmark_" + UUID.randomUUID().toString().substring(0, 8);
    private final List<TablePair> tables = new ArrayList<>();
    private final Map<DataShape, TablePair> histories = new HashMap<>();
    private int created;

    /** Work whose result both sides write alike. */
    @FunctionalInterface
    public interface Answer {
        void writeTo(OutputStream out) throws Exception;
    }

    Workbench(BenchmarkOptions options, MeasuredService service, BaselineSession database) throws SQLException {
        this.options = options;
        this.service = service;
        this.database = database;
        database.execute("CREATE SCHEMA " + schema);
    }

    public BenchmarkOptions options() {
        return options;
    }

    public MeasuredService service() {
        return service;
    }

    public BaselineSession database() {
        return database;
    }

    /** For the baselines' tables. A case drops those that it makes. */
    public String schema() {
        return schema;
    }

    /** For a table in the service that the case defines and drops itself. */
    public String newName() {
        return schema + "_" + ++created;
    }

    public TablePair emptyTable(DataShape shape) throws IOException {
        return emptyTable(shape, DefinitionExtras.PLAIN);
    }

    public TablePair emptyTable(DataShape shape, DefinitionExtras rules) throws IOException {
        created++;
        TablePair pair = new TablePair(
                new LalianTable(service, schema + "_" + created, shape.rows()),
                new HandTunedTable(database, schema + ".history_" + created, shape.rows()));
        pair.lalian().create(rules);
        tables.add(pair);
        return pair;
    }

    /** A table with its first load on both sides, for one case, which drops it. */
    public TablePair started(DataShape shape) throws Exception {
        TablePair pair = emptyTable(shape);
        GeneratedExtract first = new ExtractGenerator(shape).allChanged(0);
        pair.lalian().load(first);
        pair.sql().loadFirst(first);
        return pair;
    }

    /** Compares the whole histories, and drops them. */
    public void finish(TablePair pair) throws IOException, SQLException {
        pair.requireSameFrom(DataShape.date(0));
        drop(pair);
    }

    public void drop(TablePair pair) throws IOException, SQLException {
        pair.drop();
        tables.remove(pair);
    }

    /** A table as the last day of its history left it. It is built once, and rolled back for each later case. */
    public TablePair history(DataShape shape) throws Exception {
        TablePair pair = histories.get(shape);
        if (pair != null) {
            pair.rollBack(DataShape.date(shape.history()));
            return pair;
        }
        System.err.println("  building the history of " + shape);
        pair = started(shape);
        ExtractGenerator extracts = new ExtractGenerator(shape);
        for (int day = 1; day <= shape.history(); day++) {
            pair.load(extracts.allChanged(day));
            database.execute("VACUUM");
        }
        histories.put(shape, pair);
        return pair;
    }

    /** As {@link #history}, on Lalian's side alone and for one case, which drops it. */
    public TablePair ownHistory(DataShape shape, DefinitionExtras rules) throws IOException, SQLException {
        TablePair pair = emptyTable(shape, rules);
        ExtractGenerator extracts = new ExtractGenerator(shape);
        for (int day = 0; day <= shape.history(); day++) {
            pair.lalian().load(extracts.allChanged(day));
            database.execute("VACUUM");
        }
        return pair;
    }

    /** Times the rounds, alternating which side goes first, and keeps those after the warm-up. */
    public Timings race(TimedRound.Source rounds) throws Exception {
        database.vacuum();
        List<Double> lalian = new ArrayList<>();
        List<Double> baseline = new ArrayList<>();
        for (int number = 0; number < options.allRounds(); number++) {
            TimedRound round = rounds.prepare(number);
            if (number % 2 == 0) {
                lalian.add(seconds(round.lalian()));
                baseline.add(seconds(round.baseline()));
            } else {
                baseline.add(seconds(round.baseline()));
                lalian.add(seconds(round.lalian()));
            }
            System.err.printf(
                    Locale.ROOT,
                    "  %s: Lalian %.3f s, baseline %.3f s%n",
                    number < options.warmUps() ? "warm-up" : "round",
                    lalian.get(number),
                    baseline.get(number));
        }
        return new Timings(
                lalian.subList(options.warmUps(), lalian.size()), baseline.subList(options.warmUps(), baseline.size()));
    }

    /** Times each side at once after its own preparation, before the service can do that work in the background. */
    public Timings raceRightAfter(TimedRound.Source preparations, TimedRound timed) throws Exception {
        database.vacuum();
        List<Double> lalian = new ArrayList<>();
        List<Double> baseline = new ArrayList<>();
        for (int number = 0; number < options.allRounds(); number++) {
            TimedRound preparation = preparations.prepare(number);
            seconds(preparation.lalian());
            lalian.add(secondsFromNow(timed.lalian()));
            seconds(preparation.baseline());
            baseline.add(secondsFromNow(timed.baseline()));
        }
        return new Timings(
                lalian.subList(options.warmUps(), lalian.size()), baseline.subList(options.warmUps(), baseline.size()));
    }

    /** For a baseline that may take minutes. It runs once, and must write what Lalian does. */
    public Timings raceOnce(Answer lalian, Answer baseline) throws Exception {
        database.vacuum();
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        double once = seconds(() -> baseline.writeTo(expected));
        List<Double> rounds = new ArrayList<>();
        for (int number = 0; number < options.allRounds(); number++) {
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            rounds.add(seconds(() -> lalian.writeTo(answer)));
            if (!Arrays.equals(answer.toByteArray(), expected.toByteArray())) {
                throw new IllegalStateException("Lalian's answer is not the baseline's.");
            }
        }
        return new Timings(rounds.subList(options.warmUps(), rounds.size()), List.of(once));
    }

    void requireSameHistories() throws SQLException {
        for (TablePair pair : histories.values()) {
            pair.requireSameFrom(DataShape.date(0));
        }
    }

    public double seconds(TimedWork work) throws Exception {
        // Neither side pays for the other's dirty pages, and both write whole pages to the log, as a daily job does.
        database.execute("CHECKPOINT");
        return secondsFromNow(work);
    }

    private static double secondsFromNow(TimedWork work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    @Override
    public void close() throws IOException, SQLException {
        for (TablePair pair : tables) {
            pair.drop();
        }
        database.execute("DROP SCHEMA " + schema);
    }
}
