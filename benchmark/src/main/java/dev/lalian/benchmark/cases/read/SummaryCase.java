package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.DefinitionExtras;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import dev.lalian.benchmark.data.OrderRows;
import dev.lalian.benchmark.data.ReturningOrderRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A summary of {@code -Dkeys} orders over 400 days and 1,000 shops, beside plain SQL and beside one of 40 days. */
public final class SummaryCase implements BenchmarkCase {
    private static final int DAYS = 400;
    private static final int DAYS_A_LOAD = 40;
    private static final String DEFINITION = """
            {"from": "%s", "day": "create_time", "groupBy": ["shop_id"],
             "measures": {"orders": {"fn": "count"}, "revenue": {"fn": "sum", "column": "amount"}%s}}""";
    private static final String BUYERS = """
            , "buyers": {"fn": "distinct", "column": "buyer"}""";
    private static final String BUYERS_IN_SQL = """
            , count(DISTINCT buyer) FILTER (WHERE create_time >= DATE '%1$s' - 6) AS buyers_7d,
              count(DISTINCT buyer) FILTER (WHERE create_time >= DATE '%1$s' - 29) AS buyers_30d,
              count(DISTINCT buyer) AS buyers_all""";

    private final boolean countsBuyers;

    public SummaryCase(boolean countsBuyers) {
        this.countsBuyers = countsBuyers;
    }

    /** A table whose first orders are loaded, and the deltas that come next. */
    private record Side(Workbench bench, TablePair pair, List<GeneratedExtract> days, boolean countsBuyers) {
        String summary() {
            return "/summaries/" + pair.lalian().name();
        }

        void summarise() throws IOException {
            bench.service()
                    .send("PUT", summary(), DEFINITION.formatted(pair.lalian().name(), countsBuyers ? BUYERS : ""));
        }

        void load(int number) throws IOException {
            pair.lalian().load(days.get(number));
        }

        /** Reads one row, so that the time is that of the refresh. */
        void refresh() throws IOException {
            bench.service()
                    .download(summary() + "/rows?limit=1&from=" + days.get(0).date(), OutputStream.nullOutputStream());
        }

        void totals(OutputStream out) throws IOException {
            bench.service().download(summary() + "/totals?windows=7,30,all&format=csv&asOf=" + lastDay(), out);
        }

        void aggregate(OutputStream out) throws IOException, SQLException {
            bench.database()
                    .copyOut(
                            """
                    COPY (SELECT shop_id,
                                 count(*) FILTER (WHERE create_time >= DATE '%2$s' - 6) AS orders_7d,
                                 count(*) FILTER (WHERE create_time >= DATE '%2$s' - 29) AS orders_30d,
                                 count(*) AS orders_all,
                                 coalesce(sum(amount) FILTER (WHERE create_time >= DATE '%2$s' - 6), 0) AS revenue_7d,
                                 coalesce(sum(amount) FILTER (WHERE create_time >= DATE '%2$s' - 29), 0) AS revenue_30d,
                                 sum(amount) AS revenue_all %3$s
                          FROM %1$s WHERE end_date = '9999-12-31' AND create_time < DATE '%2$s' + 1
                          GROUP BY shop_id ORDER BY shop_id) TO STDOUT (FORMAT csv, HEADER)""".formatted(
                                            pair.lalian().view(),
                                            lastDay(),
                                            countsBuyers ? BUYERS_IN_SQL.formatted(lastDay()) : ""),
                            out);
        }

        void requireSame() throws IOException, SQLException {
            ByteArrayOutputStream totals = new ByteArrayOutputStream();
            ByteArrayOutputStream aggregate = new ByteArrayOutputStream();
            totals(totals);
            aggregate(aggregate);
            if (!Arrays.equals(totals.toByteArray(), aggregate.toByteArray())) {
                throw new IllegalStateException("The totals of " + summary() + " are not the aggregate of its facts.");
            }
        }

        void drop() throws IOException, SQLException {
            bench.service().send("DELETE", summary(), "");
            bench.drop(pair);
        }

        private LocalDate lastDay() {
            return days.get(days.size() / 2 - 1).date();
        }
    }

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        int rounds = bench.options().allRounds();
        Side longer = side(bench, shape, DAYS);
        Side usual = side(bench, shape, DAYS / 10);
        Side plain = side(bench, shape, DAYS / 10);
        longer.summarise();
        usual.summarise();
        bench.database().vacuum();
        System.err.printf(Locale.ROOT, "  counting all facts: %.3f s%n", bench.seconds(longer::refresh));
        usual.refresh();

        Timings refreshes = bench.raceRightAfter(
                number -> new TimedRound(() -> longer.load(number), () -> usual.load(number)),
                new TimedRound(longer::refresh, usual::refresh));
        for (int number = 0; number < rounds; number++) {
            plain.load(number);
        }
        OutputStream nowhere = OutputStream.nullOutputStream();
        Timings totals = countsBuyers
                ? bench.raceOnce(longer::totals, longer::aggregate)
                : bench.race(number -> new TimedRound(() -> longer.totals(nowhere), () -> longer.aggregate(nowhere)));
        Timings loads = bench.race(
                number -> new TimedRound(() -> usual.load(rounds + number), () -> plain.load(rounds + number)));
        for (Side side : List.of(longer, usual)) {
            side.requireSame();
            side.drop();
        }
        bench.drop(plain.pair());
        return List.of(totals, refreshes, loads);
    }

    private Side side(Workbench bench, DataShape size, int history) throws IOException {
        int daily = Math.max(1, size.keys() / DAYS);
        OrderRows orders = new OrderRows(daily, size.seed());
        DataShape shape = new DataShape(
                countsBuyers ? new ReturningOrderRows(orders) : orders,
                daily * history,
                history,
                1,
                size.shuffled(),
                size.seed());
        TablePair pair = bench.emptyTable(shape, DefinitionExtras.ORDERS);
        ExtractGenerator extracts = new ExtractGenerator(shape);
        for (int next = DAYS_A_LOAD; next <= history; next += DAYS_A_LOAD) {
            pair.lalian()
                    .load(extracts.write(
                            next - 1,
                            GeneratedExtract.Mode.DELTA,
                            IntStream.range((next - DAYS_A_LOAD) * daily, next * daily),
                            key -> key / daily));
        }
        List<GeneratedExtract> days = new ArrayList<>();
        while (days.size() < 2 * bench.options().allRounds()) {
            int day = history + days.size();
            days.add(extracts.write(day, GeneratedExtract.Mode.DELTA, OrderRows.keysOfDay(day, daily), key -> day));
        }
        return new Side(bench, pair, days, countsBuyers);
    }
}
