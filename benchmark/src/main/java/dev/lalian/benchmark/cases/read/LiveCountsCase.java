package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.AccountRows;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** Accounts by plan on each of 365 days, over {@code -Dkeys} accounts with a delta a day, beside plain SQL and beside a tenth of those days. */
public final class LiveCountsCase implements BenchmarkCase {
    private static final int DAYS = 365;
    private static final String DEFINITION = """
            {"from": "%s", "groupBy": ["plan"], "measures": {"accounts": {"fn": "live"}}}""";

    /** A summarised table with its history, and the deltas that come next. */
    private record Side(Workbench bench, TablePair pair, List<GeneratedExtract> days) {
        String summary() {
            return "/summaries/" + pair.lalian().name();
        }

        void load(int number) throws IOException {
            pair.lalian().load(days.get(number));
        }

        /** Asks for days without rows, so that the time is that of the refresh. */
        void refresh() throws IOException {
            bench.service().download(summary() + "/rows?to=" + DataShape.date(-1), OutputStream.nullOutputStream());
        }

        void drop() throws IOException, SQLException {
            bench.service().send("DELETE", summary(), "");
            bench.drop(pair);
        }
    }

    @Override
    public List<Timings> run(Workbench bench, DataShape size) throws Exception {
        DataShape shape =
                new DataShape(new AccountRows(size.seed()), size.keys(), 0, size.changedPercent(), false, size.seed());
        Side longer = side(bench, shape, DAYS);
        Side usual = side(bench, shape, DAYS / 10);
        Timings refreshes = bench.raceRightAfter(
                number -> new TimedRound(() -> longer.load(number), () -> usual.load(number)),
                new TimedRound(longer::refresh, usual::refresh));
        Timings counts = countYear(bench, longer);
        longer.drop();
        usual.drop();
        return List.of(counts, refreshes);
    }

    /** The year includes the days that were counted by key. The baseline gets a table of only the columns that it reads. */
    private static Timings countYear(Workbench bench, Side side) throws Exception {
        LocalDate last = side.days().get(side.days().size() - 1).date();
        LocalDate first = last.minusDays(DAYS - 1);
        String zipper = bench.schema() + ".zipper";
        bench.database()
                .execute("CREATE TABLE %s AS SELECT plan, start_date, end_date FROM %s"
                        .formatted(zipper, side.pair().lalian().view()));
        Timings counts = bench.raceOnce(
                out -> bench.service().download(side.summary() + "/rows?format=csv&from=" + first, out),
                out -> bench.database().copyOut("""
                        COPY (SELECT day, plan, count(*) AS accounts
                              FROM (SELECT DATE '%s' + n AS day FROM generate_series(0, %d) n) calendar
                              JOIN %s ON day BETWEEN start_date AND end_date
                              GROUP BY day, plan ORDER BY day, plan) TO STDOUT (FORMAT csv, HEADER)""".formatted(first, DAYS - 1, zipper), out));
        bench.database().execute("DROP TABLE " + zipper);
        return counts;
    }

    private static Side side(Workbench bench, DataShape shape, int history) throws IOException {
        TablePair pair = bench.emptyTable(shape);
        ExtractGenerator extracts = new ExtractGenerator(shape);
        pair.lalian().load(extracts.allChanged(0));
        List<GeneratedExtract> days = extracts.daily(
                GeneratedExtract.Mode.DELTA, history + bench.options().allRounds());
        for (GeneratedExtract day : days.subList(0, history)) {
            pair.lalian().load(day);
        }
        Side side = new Side(bench, pair, days.subList(history, days.size()));
        bench.service()
                .send("PUT", side.summary(), DEFINITION.formatted(pair.lalian().name()));
        side.refresh();
        return side;
    }
}
