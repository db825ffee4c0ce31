package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.TimedWork;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import dev.lalian.benchmark.data.RowGenerator;
import dev.lalian.benchmark.data.ShopRows;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Shops joined to their city and region, one of which was renamed: one key, pages, and a whole day. */
public final class ViewReadsCase implements BenchmarkCase {
    private static final int CLIENTS = 8;
    private static final int CALLS_EACH = 1_000;
    private static final int PAGES = 20;
    private static final String NAMES = "c.name AS city_name, r.name AS region_name";

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        TablePair shops = bench.history(shape);
        shops.load(new ExtractGenerator(shape)
                .daily(GeneratedExtract.Mode.DELTA, 1)
                .get(0));
        String areas = shops.lalian().name() + "_areas";
        String wide = "/views/" + shops.lalian().name() + "_wide";
        String narrow = "/views/" + shops.lalian().name() + "_narrow";
        loadAreas(bench, areas);
        bench.database()
                .execute("CREATE TABLE %s_areas AS TABLE warehouse.%s"
                        .formatted(shops.sql().name(), areas));
        define(
                bench,
                wide,
                shops,
                areas,
                shape.rows().columns().stream().map(RowGenerator.Column::name).toList(),
                "[]");
        define(bench, narrow, shops, areas, List.of("shop_id", "shop_name"), "[]");

        LocalDate day = DataShape.date(shape.history());
        String export = "/rows?format=csv&asOf=" + day;
        String everything = join(
                shops,
                day,
                shape.rows().list(column -> "s." + column.name()) + ", " + NAMES
                        + ", greatest(s.start_date, c.start_date, r.start_date) AS start_date, least(s.end_date, c.end_date, r.end_date) AS end_date");
        String four = join(shops, day, "s.shop_id, s.shop_name, " + NAMES);
        String undated = narrow + export + "&select=shop_id,shop_name,city_name,region_name";
        CsvExportCase.requireSame(bench, wide + export, everything);
        CsvExportCase.requireSame(bench, undated, four);
        String merged = islands(shops, day);
        CsvExportCase.requireSame(bench, narrow + export, merged);
        List<Timings> timings = List.of(
                bench.race(number -> new TimedRound(
                        keys(bench, shape, wide),
                        keys(bench, shape, shops.lalian().path()))),
                bench.race(number -> new TimedRound(
                        pages(bench, shape, wide),
                        pages(bench, shape, shops.lalian().path()))),
                export(bench, wide + export, everything),
                export(bench, undated, four),
                export(bench, narrow + export, four),
                export(bench, narrow + export, merged));

        bench.service().send("DELETE", wide, "");
        bench.service().send("DELETE", narrow, "");
        bench.service().send("DELETE", "/tables/" + areas + "?confirm=" + areas, "");
        bench.database().execute("DROP TABLE " + shops.sql().name() + "_areas");
        return timings;
    }

    static void loadAreas(Workbench bench, String name) throws Exception {
        bench.service().send("PUT", "/tables/" + name, """
                {"key": ["id"], "columns": [{"name": "id", "type": "text"}, {"name": "parent_id", "type": "text"}, {"name": "name", "type": "text"}]}""");
        List<String> days = List.of(
                ShopRows.CITIES.stream()
                        .map(city -> city + ",cn," + city + "\n")
                        .collect(Collectors.joining("", "cn,,中国\n", "")),
                "北京,cn,北京市\n");
        for (int day = 0; day < days.size(); day++) {
            Path file = Files.writeString(
                    bench.service().directory().resolve("areas.csv"), "id,parent_id,name\n" + days.get(day));
            bench.service()
                    .upload(
                            "/tables/" + name + "/loads?mode=delta&date=" + DataShape.date(day),
                            Map.of("Content-Type", "text/csv"),
                            file);
        }
    }

    static void define(Workbench bench, String path, TablePair shops, String areas, List<String> columns, String filter)
            throws Exception {
        String from = shops.lalian().name();
        bench.service().send("PUT", path, """
                {"from": "%1$s",
                 "joins": [{"table": "%2$s", "as": "c", "on": {"id": "%1$s.city"}}, {"table": "%2$s", "as": "r", "on": {"id": "c.parent_id"}}],
                 "filter": %4$s, "columns": {%3$s, "city_name": "c.name", "region_name": "r.name"}}""".formatted(
                        from,
                        areas,
                        columns.stream()
                                .map(column -> "\"%1$s\": \"%2$s.%1$s\"".formatted(column, from))
                                .collect(Collectors.joining(", ")),
                        filter));
    }

    private static String join(TablePair shops, LocalDate day, String columns) {
        return """
                SELECT %3$s FROM %1$s s
                LEFT JOIN %1$s_areas c ON c.id = s.city AND DATE '%2$s' BETWEEN c.start_date AND c.end_date
                LEFT JOIN %1$s_areas r ON r.id = c.parent_id AND DATE '%2$s' BETWEEN r.start_date AND r.end_date
                WHERE DATE '%2$s' BETWEEN s.start_date AND s.end_date ORDER BY s.shop_id""".formatted(shops.sql().name(), day, columns);
    }

    /** It leaves out gaps in the areas' history, which has none. */
    private static String islands(TablePair shops, LocalDate day) {
        return """
                WITH pieces AS (
                    SELECT s.shop_id, s.shop_name, %3$s,
                           greatest(s.start_date, c.start_date, r.start_date) AS since, least(s.end_date, c.end_date, r.end_date) AS until
                    FROM %1$s s
                    LEFT JOIN %1$s_areas c ON c.id = s.city AND c.start_date <= s.end_date AND c.end_date >= s.start_date
                    LEFT JOIN %1$s_areas r ON r.id = c.parent_id
                        AND r.start_date <= least(s.end_date, c.end_date) AND r.end_date >= greatest(s.start_date, c.start_date)),
                marked AS (
                    SELECT *, (lag(until) OVER w + 1, lag(shop_name) OVER w, lag(city_name) OVER w, lag(region_name) OVER w)
                              IS DISTINCT FROM (since, shop_name, city_name, region_name) AS opens
                    FROM pieces WINDOW w AS (PARTITION BY shop_id ORDER BY since)),
                islands AS (SELECT *, sum(opens::int) OVER (PARTITION BY shop_id ORDER BY since) AS island FROM marked)
                SELECT shop_id, shop_name, city_name, region_name, min(since) AS start_date, max(until) AS end_date
                FROM islands GROUP BY shop_id, island, shop_name, city_name, region_name
                HAVING DATE '%2$s' BETWEEN min(since) AND max(until) ORDER BY shop_id""".formatted(shops.sql().name(), day, NAMES);
    }

    private static TimedWork keys(Workbench bench, DataShape shape, String path) {
        return () -> KeepAliveClient.call(
                bench.service(),
                CLIENTS,
                CALLS_EACH,
                random -> path + "/rows?key=" + (ShopRows.FIRST_ID + random.nextInt(shape.keys())) + "&asOf="
                        + DataShape.date(random.nextInt(shape.history() + 1)));
    }

    private static TimedWork pages(Workbench bench, DataShape shape, String path) {
        return () -> {
            for (int page = 0; page < PAGES; page++) {
                bench.service()
                        .download(
                                path + "/rows?asOf=" + DataShape.date(shape.history()) + "&filter=shop_id:ge:"
                                        + (ShopRows.FIRST_ID + shape.keys() / PAGES * page),
                                OutputStream.nullOutputStream());
            }
        };
    }

    private static Timings export(Workbench bench, String path, String query) throws Exception {
        return bench.race(number -> new TimedRound(
                () -> bench.service().download(path, OutputStream.nullOutputStream()),
                () -> bench.database()
                        .copyOut(
                                "COPY (" + query + ") TO STDOUT (FORMAT csv, HEADER)",
                                OutputStream.nullOutputStream())));
    }
}
