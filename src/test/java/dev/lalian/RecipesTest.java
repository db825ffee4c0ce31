package dev.lalian;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.ScratchDatabase;
import dev.lalian.support.Programs;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs the commands of docs/recipes.md. In place of each exporter, a line of shell writes the files that it would. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The recipes use GNU date.")
class RecipesTest extends ClientTest {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?s)```(?:sh|crontab)\n(.*?)```");
    private static final String CSV = "shop_id,shop_name\n1,旗舰店\n";

    private TableUnderTest table;
    private HttpServer commands;
    private Path data;

    /** To spare each command the start of a JVM, this {@code lalian} hands its arguments to that of the test. */
    @BeforeEach
    void install() throws IOException {
        Programs.require("curl");
        table = newTable("""
                {"key": ["shop_id"], "columns": [{"name": "shop_id", "type": "integer"}, {"name": "shop_name", "type": "text"}]}""");
        data = Files.createDirectory(directory.resolve("data"));
        commands = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        commands.createContext("/", exchange -> {
            CommandRun run =
                    lalian.run(List.of(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("\0")));
            exchange.sendResponseHeaders(run.status() == 0 ? 200 : 400, 0);
            exchange.getResponseBody().write((run.out() + run.err()).getBytes(UTF_8));
            exchange.close();
        });
        commands.start();
        program(
                "lalian",
                "printf '%s\\0' \"$@\" | curl -sS --fail-with-body --data-binary @- http://127.0.0.1:"
                        + commands.getAddress().getPort());
    }

    @AfterEach
    void uninstall() {
        if (commands != null) {
            commands.stop(0);
        }
    }

    @Test
    void aDatabaseIsPulledAndAnotherGetsTheCopy() throws Exception {
        ScratchDatabase mall = newPostgres();
        ScratchDatabase reports = newPostgres();
        mall.execute(
                "CREATE TABLE shops (shop_id int, shop_name text)", "INSERT INTO shops VALUES (1, 'NULL'), (2, NULL)");

        run(on(mall, recipe("lalian pull"))).ok();
        run(on(reports, recipe("lalian sync"))).ok();

        assertThat(reports.jdbc()
                        .sql("SELECT shop_name FROM " + table.name() + " ORDER BY shop_id")
                        .query(String.class)
                        .list())
                .containsExactly("NULL", null);
    }

    @Test
    void eachKindOfFileLoads() throws IOException {
        Files.writeString(data.resolve("shops.csv"), CSV);
        Files.writeString(data.resolve("shops-gbk.csv"), CSV, Charset.forName("GBK"));

        assertThat(run("gzip -k data/shops.csv\n" + recipe("GBK")).output()).contains("--expected-rows");
        run("set -e; echo 1 > data/shops.count\n" + recipe("GBK")).ok();

        assertThat(table.statuses()).hasSize(3).containsOnly("active");
        assertThat(table.versions("shop_name")).containsExactly("旗舰店|2020-09-06|open");
    }

    @Test
    void curlFailsWithoutItsFileAndAfterARefusal() throws IOException {
        String recipe = recipe("umask");
        assertThat(run(recipe).status()).isNotZero();

        Files.writeString(data.resolve("shops.csv"), CSV + "x,y\n");
        Programs.Exit refused = run(recipe);
        assertThat(refused.status()).isEqualTo(22);
        assertThat(refused.output()).contains("INVALID_EXTRACT");

        Files.writeString(data.resolve("shops.csv"), CSV);
        run(recipe).ok();
        assertThat(names()).containsExactly("旗舰店");
    }

    @Test
    void aScheduledJobFailsWithoutItsFile() throws IOException {
        String cron =
                recipe("* * *").split("\\* \\* \\* ", 2)[1].replace("\\%", "%").replace("yesterday", "2020-09-01");
        String dolphin = recipe("system.biz.date").replace("${system.biz.date}", "20200902");
        assertThat(run(cron).status()).isNotZero();
        assertThat(run(dolphin).status()).isNotZero();
        assertThat(table.statuses()).isEmpty();

        Path files = Files.createDirectories(data.resolve("shops"));
        Files.writeString(files.resolve("2020-09-01.csv"), CSV);
        Files.writeString(files.resolve("20200902.csv"), CSV);
        run(cron).ok();
        run(dolphin).ok();
        assertThat(api.get(table.path() + "/loads").list("loads", "date")).containsExactly("2020-09-02", "2020-09-01");
    }

    @Test
    void aHiveTableIsBackfilledAlsoOverAnEarlierCopy() throws IOException {
        // As hdfs dfs -get does, cp puts the directory inside a target that exists.
        program("hdfs", "cp -r \"$HOME$3\" \"$4\"");
        program(
                "add-day",
                "mkdir -p warehouse/ods.db/shops/dt=$1 && printf '1\\001%s\\n' $1 > warehouse/ods.db/shops/dt=$1/000000_0");

        run("add-day 2020-09-01; add-day 2020-09-02\n" + recipe("hdfs dfs")).ok();
        run("add-day 2020-09-03\n" + recipe("hdfs dfs")).ok();

        assertThat(names()).containsExactly("2020-09-03");
        assertThat(table.statuses()).containsExactly("active", "active", "active");
    }

    @Test
    void dataxKeepsEmptyTextApartFromNull() throws IOException {
        program("datax.py", """
                mkdir -p data/datax/$day && cd data/datax/$day
                printf 'shop_id,shop_name\\n1,\\n' > shops__20200101_0a1b_4c2d_8e3f_0123456789ab
                printf 'shop_id,shop_name\\n2,\\\\N\\n3,"a,b"\\n' > shops__20200102_0a1b_4c2d_8e3f_0123456789ab""");

        run(recipe("datax.py")).ok();

        assertThat(names()).containsExactly("", "null", "a,b");
    }

    @Test
    void hiveAndSparkSendTheirFormats() throws IOException {
        program(
                "hive",
                "mkdir -p data/hive/$day && cd data/hive/$day && printf '1\\001a,b\\n' > 000000_0 && : > 000001_0");
        run(recipe("hive -e")).ok();
        assertThat(names()).containsExactly("a,b");
        byte[] parquet = api.get(table.path() + "/rows?format=parquet").ok().bytes();
        table.load("date=2020-09-11&mode=full", "shop_id,shop_name", "1,other").ok();

        String spark = "day=2020-09-12\n" + recipe("_SUCCESS");
        Path files = Files.createDirectories(data.resolve("spark/2020-09-12"));
        Files.write(files.resolve("part-00000-c000.snappy.parquet"), parquet);
        assertThat(run(spark).status()).isNotZero();
        Files.createFile(files.resolve("_SUCCESS"));
        run(spark).ok();
        assertThat(names()).containsExactly("a,b");
    }

    private List<String> names() {
        return api.get(table.path() + "/rows").rows("shop_name");
    }

    /** The code block that holds these words, with the test's own table and directories. */
    private String recipe(String words) throws IOException {
        return CODE_BLOCK
                .matcher(Files.readString(Path.of("docs", "recipes.md"), UTF_8))
                .results()
                .map(block -> block.group(1))
                .filter(code -> code.contains(words))
                .findFirst()
                .orElseThrow()
                .replace("/data/", data + "/")
                .replace("/usr/local/bin", directory.toString())
                .replaceAll("(lalian \\w+) shops", "$1 " + table.name())
                .replace("/tables/shops", table.path());
    }

    private static String on(ScratchDatabase database, String recipe) {
        return recipe.replaceFirst("--jdbc \\S+", "'" + String.join("' '", database.options()) + "'");
    }

    private void program(String name, String script) throws IOException {
        Files.writeString(directory.resolve(name), script).toFile().setExecutable(true);
    }

    private Programs.Exit run(String script) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script).directory(directory.toFile());
        shell.environment().putAll(lalian.environment());
        shell.environment()
                .putAll(Map.of(
                        "HOME",
                        directory.toString(),
                        "PATH",
                        directory + ":" + System.getenv("PATH"),
                        "day",
                        "2020-09-10"));
        return Programs.run(shell);
    }
}
