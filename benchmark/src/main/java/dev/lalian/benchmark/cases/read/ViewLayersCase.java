package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.TimedWork;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.RowGenerator;
import dev.lalian.benchmark.data.ShopRows;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A view over the view of shops with their city and region, and that view with a filter that all rows meet, each beside the plain one. */
public final class ViewLayersCase implements BenchmarkCase {
    private static final int CLIENTS = 2;
    private static final int CALLS_EACH = 200;
    private static final int PAGES = 5;

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        TablePair shops = bench.history(shape);
        String table = shops.lalian().name();
        String areas = table + "_areas";
        String plain = table + "_plain";
        List<String> columns =
                shape.rows().columns().stream().map(RowGenerator.Column::name).toList();
        ViewReadsCase.loadAreas(bench, areas);
        ViewReadsCase.define(bench, "/views/" + plain, shops, areas, columns, "[]");
        ViewReadsCase.define(bench, "/views/" + table + "_filtered", shops, areas, columns, "[\"r.name:eq:中国\"]");
        String passedOn = Stream.concat(columns.stream(), Stream.of("city_name", "region_name"))
                .map(column -> "\"%1$s\": \"%2$s.%1$s\"".formatted(column, plain))
                .collect(Collectors.joining(", "));
        bench.service()
                .send(
                        "PUT",
                        "/views/" + table + "_nested",
                        "{\"from\": \"%s\", \"columns\": {%s}}".formatted(plain, passedOn));

        List<Timings> timings = new ArrayList<>();
        for (String view : List.of(table + "_nested", table + "_filtered")) {
            List<TimedWork> reads = reads(bench, shape, view);
            List<TimedWork> plainReads = reads(bench, shape, plain);
            for (int index = 0; index < reads.size(); index++) {
                TimedRound round = new TimedRound(reads.get(index), plainReads.get(index));
                timings.add(bench.race(number -> round));
            }
            bench.service().send("DELETE", "/views/" + view, "");
        }
        bench.service().send("DELETE", "/views/" + plain, "");
        bench.service().send("DELETE", "/tables/" + areas + "?confirm=" + areas, "");
        return timings;
    }

    /** Single keys, pages, and an export. */
    private static List<TimedWork> reads(Workbench bench, DataShape shape, String view) {
        String day = "/views/" + view + "/rows?asOf=" + DataShape.date(shape.history() - 1);
        return List.of(
                () -> KeepAliveClient.call(
                        bench.service(),
                        CLIENTS,
                        CALLS_EACH,
                        random -> day + "&key=" + (ShopRows.FIRST_ID + random.nextInt(shape.keys()))),
                () -> {
                    for (int page = 0; page < PAGES; page++) {
                        bench.service()
                                .download(
                                        day + "&filter=shop_id:ge:" + (ShopRows.FIRST_ID + shape.keys() / PAGES * page),
                                        OutputStream.nullOutputStream());
                    }
                },
                () -> bench.service().download(day + "&format=csv", OutputStream.nullOutputStream()));
    }
}
