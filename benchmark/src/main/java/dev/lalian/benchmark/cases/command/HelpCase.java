package dev.lalian.benchmark.cases.command;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import java.util.List;

/** The jar's help, against a Java that starts and does nothing. */
public record HelpCase() implements BenchmarkCase {
    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        JavaProcess java = new JavaProcess(bench);
        return List.of(bench.race(number -> new TimedRound(
                () -> java.run("apply", "-jar", bench.options().jar().toString(), "--help"),
                () -> java.run("version", "-version"))));
    }
}
