package dev.lalian.benchmark.cases.pull;

import dev.lalian.benchmark.BenchmarkCase;
import dev.lalian.benchmark.LalianTable;
import dev.lalian.benchmark.TimedRound;
import dev.lalian.benchmark.Timings;
import dev.lalian.benchmark.Workbench;
import dev.lalian.benchmark.data.DataShape;
import dev.lalian.benchmark.data.DefinitionExtras;
import dev.lalian.benchmark.data.ShopRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** The shops, from MariaDB into the service: by {@code pull}, and by mysql's client and curl. Each is a process, whose start is timed too. */
public record PullCase() implements BenchmarkCase {
    private static final String SHOPS = """
            CREATE TABLE shops (shop_id bigint PRIMARY KEY, shop_name varchar(60), city varchar(20), address varchar(100), owner_id bigint,
              opened_on date, status varchar(10), balance decimal(12,2), verified boolean, modify_time datetime);
            INSERT INTO shops
            SELECT seq, concat(conv(crc32(seq), 10, 36), elt(seq %% 3 + 1, '百货', '书店', '茶行')), elt(crc32(seq) %% 4 + 1, '北京', '上海', '广州', '深圳'),
              if(seq %% 20 = 0, NULL, concat('人民路', crc32(seq) %% 3000, '号 Room ', seq %% 1900)), crc32(-seq) %% 100000000,
              DATE '2010-01-01' + INTERVAL crc32(seq) %% 3650 DAY, elt(seq %% 3 + 1, 'open', 'paused', 'closed'), crc32(-seq) / 1000, seq %% 2,
              TIMESTAMP '2019-01-01 00:00:00' + INTERVAL crc32(seq) %% 30000000 SECOND
            FROM (SELECT CAST(seq AS SIGNED) AS seq FROM seq_1_to_%d) numbers""";

    @Override
    public List<Timings> run(Workbench bench, DataShape shape) throws Exception {
        try (SourceServer source = new SourceServer(bench.service())) {
            SourceServer.run(source.mysql(SHOPS.formatted(shape.keys())));
            LalianTable pulled = new LalianTable(bench.service(), bench.newName(), new ShopRows(shape.seed()));
            LalianTable scripted = new LalianTable(bench.service(), bench.newName(), pulled.rows());
            Days days = new Days(bench, source, pulled, scripted);

            Timings first = bench.race(number -> {
                for (LalianTable table : List.of(pulled, scripted)) {
                    if (number > 0) {
                        table.drop();
                    }
                    bench.service().send("PUT", table.path(), DefinitionExtras.PLAIN.definition(table.rows()));
                }
                return days.round(DataShape.date(0));
            });
            Timings daily = bench.race(number -> {
                SourceServer.run(
                        source.mysql("UPDATE shops SET balance = balance + 1 WHERE crc32(shop_id + %d) %% %d < %d"
                                .formatted((long) number * shape.keys(), shape.keys(), shape.changedKeys())));
                return days.round(DataShape.date(number + 1));
            });

            String digest = "SELECT count(*), sum(hashtextextended(versions::text, 0)) FROM (%s) versions";
            String columns = pulled.rows().names();
            bench.database()
                    .requireSame(
                            digest.formatted(pulled.versionsFrom(DataShape.date(0), columns)),
                            digest.formatted(scripted.versionsFrom(DataShape.date(0), columns)));
            pulled.drop();
            scripted.drop();
            return List.of(first, daily);
        }
    }

    private record Days(Workbench bench, SourceServer source, LalianTable pulled, LalianTable scripted) {
        TimedRound round(LocalDate date) {
            return new TimedRound(() -> pull(date), () -> script(date));
        }

        private void pull(LocalDate date) throws IOException, InterruptedException {
            ProcessBuilder client = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx256m",
                    "-Djava.io.tmpdir=" + bench.service().directory(),
                    "-jar",
                    bench.service().directory().resolve("lalian.jar").toString(),
                    "pull",
                    pulled.name(),
                    "--jdbc",
                    source.url(),
                    "--user",
                    SourceServer.USER,
                    "--from",
                    "shops",
                    "--date",
                    date.toString());
            client.environment().putAll(bench.service().clientSettings());
            client.environment().put("LALIAN_JDBC_PASSWORD", source.password());
            SourceServer.run(client.redirectOutput(ProcessBuilder.Redirect.DISCARD));
        }

        /** With -T, curl streams the file, which it would read into memory for --data-binary. */
        private void script(LocalDate date) throws IOException, InterruptedException {
            Path file = bench.service().directory().resolve("shops.tsv");
            SourceServer.run(source.mysql("SELECT * FROM shops").redirectOutput(file.toFile()));
            ProcessBuilder curl = new ProcessBuilder(
                    "sh",
                    "-c",
                    "curl -sS --fail -H \"Authorization: Bearer $LALIAN_TOKEN\" -X POST -T \"$0\" \"$LALIAN_URL/api/v1$1\"",
                    file.toString(),
                    scripted.path() + "/loads?mode=full&dialect=mysql&date=" + date);
            curl.environment().putAll(bench.service().clientSettings());
            SourceServer.run(curl.redirectOutput(ProcessBuilder.Redirect.DISCARD));
            Files.delete(file);
        }
    }
}
