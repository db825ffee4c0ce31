package dev.lalian.benchmark.cases.read;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.MeasuredService;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A CSV export of users whose phone numbers have each mask in turn, beside the same export with the numbers. */
public final class MaskedExportCase implements BenchmarkCase {
    public static final List<String> MASKS = List.of("hide", "partial", "hash");

    private static final String USERS = """
            {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "name", "type": "text"},
              {"name": "phone", "type": "text", "mask": "%s"}, {"name": "city", "type": "text"}, {"name": "level", "type": "integer"}]}""";

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        MeasuredService service = bench.service();
        String name = bench.newName();
        String table = "/tables/" + name;
        service.send("PUT", table, USERS.formatted(MASKS.get(0)));
        load(service, table, shape);
        String reader = service.newReaderToken();
        String export = table + "/rows?format=csv";
        List<Timings> timings = new ArrayList<>();
        for (String mask : MASKS) {
            service.send("PUT", table + "?unmask=true", USERS.formatted(mask));
            timings.add(bench.race(number -> new TimedRound(
                    () -> service.downloadAs(reader, export, OutputStream.nullOutputStream()),
                    () -> service.download(export, OutputStream.nullOutputStream()))));
            CsvExportCase.requireSame(
                    bench,
                    out -> service.downloadAs(reader, export, out),
                    "SELECT id, name, phone, city, level, start_date, end_date FROM warehouse." + name);
        }
        service.send("DELETE", table + "?confirm=" + name, "");
        return timings;
    }

    private static void load(MeasuredService service, String table, DataShape shape) throws Exception {
        Path file = service.directory().resolve("users.csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.append("id,name,phone,city,level\n");
            for (long key = 0; key < shape.keys(); key++) {
                out.append(String.format(
                        Locale.ROOT,
                        "%d,user %d,138%08d,city %d,%d\n",
                        key,
                        key,
                        key * 7919 % 100_000_000,
                        key % 300,
                        key % 5));
            }
        }
        service.upload(table + "/loads?mode=full&date=" + DataShape.date(0), Map.of("Content-Type", "text/csv"), file);
        Files.delete(file);
    }
}
