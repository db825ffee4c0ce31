package dev.lalian.benchmark.cases;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.TablePair;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.DefinitionExtras;
import dev.lalian.benchmark.data.ExtractGenerator;
import dev.lalian.benchmark.data.GeneratedExtract;
import dev.lalian.benchmark.data.ShopRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** A delta into a table with five checks, beside the same delta without them. Then as many changes in a tenth of the keys. */
public final class ChecksCase implements BenchmarkCase {
    private static final String CHECKS = """
            "checks": [
              {"name": "sound", "rows": ["balance:ge:0", "status:in:open,paused,review,closed"]},
              {"name": "named", "rows": ["shop_name:notnull"]},
              {"name": "known city", "column": "city", "references": "%s"},
              {"name": "few move", "column": "city", "maxChangedPercent": 20},
              {"name": "one name for each owner", "columns": ["owner_id", "shop_name"], "unique": true}],""";

    @Override
    public List<Timings> run(Workbench bench, DataShape asked) throws Exception {
        String cities = cities(bench);
        DataShape shape = new DataShape(
                new ShopRows(asked.seed()),
                asked.keys(),
                asked.history(),
                asked.changedPercent(),
                asked.shuffled(),
                asked.seed());
        DataShape tenth =
                shape.sized(shape.keys() / 10, shape.history()).changing(Math.min(100, shape.changedPercent() * 10));
        List<Timings> timings = List.of(race(bench, shape, cities), race(bench, tenth, cities));
        bench.service().send("DELETE", "/tables/" + cities + "?confirm=" + cities, "");
        return timings;
    }

    private static Timings race(Workbench bench, DataShape shape, String cities) throws Exception {
        TablePair plain = bench.ownHistory(shape, DefinitionExtras.PLAIN);
        TablePair checked = bench.ownHistory(shape, new DefinitionExtras(CHECKS.formatted(cities), Map.of()));
        List<GeneratedExtract> days = new ExtractGenerator(shape)
                .daily(GeneratedExtract.Mode.DELTA, bench.options().allRounds());

        Timings timings = bench.race(number -> new TimedRound(
                () -> checked.lalian().load(days.get(number)),
                () -> plain.lalian().load(days.get(number))));
        LocalDate since = DataShape.date(shape.history());
        String columns = shape.rows().names();
        bench.database()
                .requireSame(
                        checked.lalian().versionsFrom(since, columns),
                        plain.lalian().versionsFrom(since, columns));
        bench.drop(checked);
        bench.drop(plain);
        return timings;
    }

    private static String cities(Workbench bench) throws IOException {
        String name = bench.newName();
        bench.service().send("PUT", "/tables/" + name, """
                {"key": ["city"], "columns": [{"name": "city", "type": "text"}]}""");
        Path file = Files.writeString(
                bench.service().directory().resolve(name + ".csv"),
                "city\n" + String.join("\n", ShopRows.CITIES) + "\n");
        bench.service()
                .upload(
                        "/tables/" + name + "/loads?mode=full&date=" + DataShape.date(0),
                        Map.of("Content-Type", "text/csv"),
                        file);
        return name;
    }
}
