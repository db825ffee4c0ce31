package dev.lalian.benchmark;

import com.sun.management.OperatingSystemMXBean;
import dev.lalian.benchmark.data.DataShape;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Locale;

/** Runs the chosen cases. The report goes to standard output, as Markdown, and progress to standard error. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        BenchmarkOptions options = BenchmarkOptions.read(
                CaseList.ALL.stream().map(CaseList.Entry::name).toList());
        try (MeasuredService service = new MeasuredService(options)) {
            service.awaitReady();
            try (BaselineSession database = BaselineSession.of(service);
                    Workbench bench = new Workbench(options, service, database)) {
                System.out.println(table(bench) + "\n" + conditions(bench));
            }
        }
    }

    private static String table(Workbench bench) throws Exception {
        StringBuilder table = new StringBuilder("""
                | Work | Baseline | Lalian, s | Baseline, s | Lalian ÷ baseline | Speed-up |
                |---|---|---|---|---|---|
                """);
        for (CaseList.Entry entry : CaseList.ALL) {
            if (bench.options().cases().contains(entry.name())) {
                System.err.println(entry.name());
                Iterator<Timings> timings =
                        entry.body().run(bench, bench.options().shape()).iterator();
                for (CaseList.Line line : entry.lines()) {
                    String row = "| %s | %s | %s |\n"
                            .formatted(
                                    line.work(), line.baseline(), timings.next().cells());
                    System.err.print(row);
                    table.append(row);
                }
            }
        }
        System.err.println("comparing the whole histories");
        bench.requireSameHistories();
        return table.toString();
    }

    private static String conditions(Workbench bench) throws SQLException {
        BenchmarkOptions options = bench.options();
        DataShape shape = options.shape();
        OperatingSystemMXBean machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                """
                %,d keys, %,d closed versions, %,d keys changed a day. Median (range) of %d rounds after %d to warm up.
                %d %s cores, %.0f GiB, %s; Java %s with -Xmx%s; PostgreSQL %s with fsync on and shared_buffers %s.""",
                shape.keys(),
                (long) shape.keys() * shape.history(),
                shape.changedKeys(),
                options.rounds(),
                options.warmUps(),
                machine.getAvailableProcessors(),
                machine.getArch(),
                machine.getTotalMemorySize() / (double) (1 << 30),
                machine.getName(),
                System.getProperty("java.version"),
                options.heap(),
                bench.database().value("SHOW server_version"),
                bench.database().value("SHOW shared_buffers"));
    }
}
