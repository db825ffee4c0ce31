package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BaselineSession;
import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/** Every version in force on the history's last day, in order of key, beside COPY of that query on a relation. */
public record CsvExportCase(Function<TablePair, String> relation) implements BenchmarkCase {
    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        TablePair pair = bench.history(shape);
        // A later day, so that the answer has closed versions as well as open ones.
        pair.load(new ExtractGenerator(shape)
                .daily(GeneratedExtract.Mode.DELTA, 1)
                .get(0));
        LocalDate day = DataShape.date(shape.history());
        String path = pair.lalian().path() + "/rows?format=csv&asOf=" + day;
        String query =
                "SELECT %s, start_date, end_date FROM %s WHERE DATE '%s' BETWEEN start_date AND end_date ORDER BY %s"
                        .formatted(
                                shape.rows().names(),
                                relation.apply(pair),
                                day,
                                String.join(", ", shape.rows().key()));
        String copy = "COPY (" + query + ") TO STDOUT (FORMAT csv, HEADER)";
        Timings timings = bench.race(number -> new TimedRound(
                () -> bench.service().download(path, OutputStream.nullOutputStream()),
                () -> bench.database().copyOut(copy, OutputStream.nullOutputStream())));
        requireSame(bench, path, query);
        return List.of(timings);
    }

    /** The two spell booleans and times differently, so the export is read back and compared by value. */
    static void requireSame(Workbench bench, String path, String query) throws Exception {
        requireSame(bench, out -> bench.service().download(path, out), query);
    }

    interface Download {
        void to(OutputStream out) throws IOException;
    }

    static void requireSame(Workbench bench, Download export, String query) throws Exception {
        Path file = bench.service().directory().resolve("export.csv");
        try (OutputStream out = Files.newOutputStream(file)) {
            export.to(out);
        }
        BaselineSession database = bench.database();
        database.transaction(() -> {
            database.execute("CREATE TEMP TABLE exported ON COMMIT DROP AS " + query + " WITH NO DATA");
            database.copyIn("COPY exported FROM STDIN (FORMAT csv, HEADER)", file);
            database.requireSame("TABLE exported", query);
        });
    }
}
