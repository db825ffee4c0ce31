package dev.lalian.client.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.common.ErrorCode;
import dev.lalian.support.Programs;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LoadCommandTest extends LoadScenario {
    private static final String SPARK_PART = "part-0000%d-%s1b2c3d4-0000-4000-8000-123456789abc-c000.csv";

    @Test
    void everyParameterOfALoadHasAnOption() throws IOException {
        Set<String> options =
                new CommandLine(new LoadCommand()).getCommandSpec().optionsMap().keySet();
        Object description = new Yaml().load(Files.readString(Path.of("api", "openapi.yaml")));
        JsonNode load =
                JsonMapper.shared().valueToTree(description).at("/paths/~1api~1v1~1tables~1{table}~1loads/post");

        List<String> wanted = load.get("parameters")
                .valueStream()
                .filter(parameter -> parameter.get("in").asString().equals("query"))
                .map(parameter -> "--"
                        + parameter
                                .get("name")
                                .asString()
                                .replaceAll("[A-Z]", "-$0")
                                .toLowerCase(Locale.ROOT))
                .toList();

        assertThat(wanted).hasSizeGreaterThan(30);
        assertThat(options).containsAll(wanted);
    }

    @Test
    void theSameCommandAgainIsARetryUntilTheLoadIsRolledBack() throws IOException {
        Path file = write("a.csv", HEADER + ",extra", "1,a,x,e", "2,b,y,e");

        assertThat(load(file, "--dry-run", "--sample", 1).ok().out())
                .contains("Nothing was stored", "inserted 2", "id=1");
        assertThat(table.statuses()).isEmpty();
        assertThat(load(file).ok().out()).contains("is in", "rows 2, inserted 2", "Ignored fields: extra");
        assertThat(load(file).ok().out()).contains("was in already");
        table.rollBackTo(1).ok();
        assertThat(load(file, "--json").ok().json().get("repeated").asBoolean()).isFalse();

        write("a.csv", HEADER, "1,c,x", "2,b,y");
        assertThat(load(file).exited(1).err()).contains("LOAD_EXISTS", "--replace");
        assertThat(load(file, "--replace", "--sample", 1).ok().out()).contains("v=\"c\"");
        assertThat(rows()).containsExactly("1|c|x", "2|b|y");
    }

    @Test
    void readingOptionsReachTheService() throws IOException {
        Path gbk =
                Files.writeString(directory.resolve("shops.json"), "title\n1; 旗舰店;-\nx;y;z\n", Charset.forName("GBK"));

        CommandRun run = load(
                gbk,
                "--format",
                "csv",
                "--charset",
                "GBK",
                "--no-header",
                "--no-trim",
                "--skip-lines",
                1,
                "--delimiter",
                ";",
                "--null",
                "-",
                "--max-rejects",
                1,
                "--expected-rows",
                2,
                "--cursor",
                "7",
                "--after-cursor",
                "");

        assertThat(run.ok().out()).contains("rejected 1", "/rejects");
        assertThat(rows()).containsExactly("1| 旗舰店|null");
        assertThat(api.get(table.path() + "/loads").list("loads", "cursor")).containsExactly("7");
    }

    @Test
    void aLoadThatACheckHoldsIsNoSuccess() throws IOException {
        Path file = write("a.csv", HEADER, "1,bad,x");
        assertThat(load(file).exited(1).err()).contains("CHECK_FAILED", "no bad");
        load(file).exited(1);

        long held = load(file, "--hold", "--json").ok().json().get("id").asLong();
        assertThat(load(file, "--hold").ok().out()).contains("lalian activate " + held);
        api.post("/corrections", "{\"activate\": [" + held + "]}").refused(ErrorCode.CHECK_FAILED);
        assertThat(load(file, "--hold").exited(1).err()).contains("held for a failed check", "no bad");
        assertThat(rows()).isEmpty();
    }

    @Test
    void aLostAnswerLoadsNothingTwiceAndHidesNoRollback() throws IOException {
        Path file = write("a.csv", HEADER, "1,a,x");
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());
            proxy.cutAnswer("POST ", 0);
            assertThat(load(file).ok().err()).contains("Trying again");
            assertThat(table.statuses()).containsExactly("active");

            proxy.cutAnswer("/result", 0, () -> table.rollBackTo(1).ok());
            assertThat(load(file, "--batch", 1).exited(1).err()).contains("has been withdrawn since");
        }
    }

    @Test
    void directoriesGiveFieldsUnderAnyName() throws IOException {
        Assumptions.assumeTrue(
                System.getProperty("sun.jnu.encoding").equals("UTF-8"),
                "Java reads no Chinese file name in this locale.");
        List<String> cities = List.of(
                "杭州", "100%", "a\"b\\", "a;b+c ", "=?UTF-8?B?YQ==?=", "a\r\nb", "x%2Fy", "__HIVE_DEFAULT_PARTITION__");
        for (int id = 0; id < cities.size(); id++) {
            write("dt=20240302/city=" + cities.get(id) + "/门店 \"0\".csv", "id,v", id + ",a");
        }
        load(directory).ok();
        assertThat(api.get(table.path() + "/rows").rows("city"))
                .containsExactly("杭州", "100%", "a\"b\\", "a;b+c ", "=?UTF-8?B?YQ==?=", "a\r\nb", "x/y", "null");

        Path bad = write("city=杭州/门店%41.csv", "id,v", "x,a");
        assertThat(load(bad, "--replace").exited(1).err()).contains("city=杭州/门店%41.csv, line 2");
    }

    @Test
    void manyPartsGoInTheOrderOfTheirNumbersWithoutMarkers() throws IOException {
        table = newTable(ID_VALUE_AND_CITY.replaceFirst("\\{", "{\"duplicates\": \"last\","));
        for (int part = 1; part <= 120; part++) {
            write("city=x/log." + part, "id,v", "1," + part);
        }
        for (String other : List.of("_SUCCESS", ".log.1.crc", ".swp", "_notes/a")) {
            write("city=x/" + other, "no data");
        }

        assertThat(load(directory.resolve("city=x")).ok().err()).contains(".swp and 1 more");
        assertThat(rows()).containsExactly("1|120|x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _temporary/0/part-00001          | 1 | running or has failed  | --skip-unfinished
            .hive-staging_hive_1/000000_0    | 1 | running or has failed  | --skip-unfinished
            part-00001._COPYING_             | 1 | running or has failed  | --skip-unfinished
            _delta_log/0.json                | 1 | transactional          |
            delta_0000001_0000001/bucket_0   | 1 | transactional          |
            old/part-00000                   | 1 | no partition           |
            dt=2024-03-01/_SUCCESS           | 1 | has no data file       |
            dt=2024-03-01/a                  | 2 | --date is 2024-03-02   | --date-partition=none
            shops_20240301.csv               | 1 | different runs         | --allow-appends
            """)
    void whatIsInDoubtIsRefusedWithAWayThrough(String other, int status, String cause, String remedy)
            throws IOException {
        write("shops_20240302.csv", HEADER, "1,a,x");
        write(other, HEADER, "2,b,y");

        assertThat(load(directory).exited(status).err()).contains(cause);
        assertThat(table.statuses()).isEmpty();
        if (remedy != null) {
            load(directory, remedy).ok();
            assertThat(rows()).hasSize(remedy.equals("--skip-unfinished") ? 1 : 2);
        }
    }

    @Test
    void partsOfAnEarlierRunAreRefused() throws IOException {
        Path first = write("spark/" + SPARK_PART.formatted(0, "a"), HEADER, "1,a,x");
        write("spark/" + SPARK_PART.formatted(1, "a"), HEADER, "2,a,x");
        load(first.getParent(), "--dry-run").ok();
        Path other = write("spark/" + SPARK_PART.formatted(2, "b"), HEADER, "3,a,x");
        assertThat(load(first, other).exited(1).err()).contains("different runs");

        write("hive/000000_0", HEADER, "1,a,x");
        Path stale = write("hive/000001_0", HEADER, "2,a,x");
        Files.setLastModifiedTime(stale, FileTime.from(Instant.now().minus(Duration.ofHours(25))));
        assertThat(load(stale.getParent()).exited(1).err()).contains("000001_0 was written 2", "hours before");
    }

    @Test
    void severalDaysDoNotBecomeOne() throws IOException {
        for (String name : List.of("dt", "ds")) {
            write(name + "/" + name + "=20240301/a", HEADER, "1,a,x");
            write(name + "/" + name + "=20240302/a", HEADER, "2,a,x");
            assertThat(load(directory.resolve(name)).exited(2).err())
                    .contains("2 directories such as " + name + "=20240301");
        }
        assertThat(table.statuses()).isEmpty();
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPathMustLeadToOneWholeFile() throws IOException {
        Path file = write("files/a.csv", HEADER, "1,a,x");
        Path link = Files.createSymbolicLink(directory.resolve("link.csv"), file);
        Path pipe = directory.resolve("pipe");
        Programs.run(new ProcessBuilder("mkfifo", pipe.toString())).ok();

        assertThat(load(file, directory.resolve("b.csv")).exited(2).err()).contains("b.csv does not exist");
        assertThat(load(Files.createDirectory(directory.resolve("empty")))
                        .exited(1)
                        .err())
                .contains("has no data file");
        assertThat(load(write("done/_SUCCESS")).exited(1).err()).contains("is no data file");
        assertThat(load(pipe).exited(1).err()).contains("is a pipe");
        assertThat(load("-").exited(2).err()).contains("Standard input");
        assertThat(load(file.getParent(), link).exited(1).err()).contains("the same file");
        Files.createSymbolicLink(directory.resolve("files/b.csv"), directory.resolve("gone"));
        assertThat(load(file.getParent()).exited(1).err()).contains("link to nothing");
        assertThat(table.statuses()).isEmpty();

        load(link).ok();
        assertThat(rows()).containsExactly("1|a|x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"part-0", "part-1"})
    void aFileThatChangesOrComesAfterTheSearchStopsTheLoad(String name) throws IOException {
        write("part-0", HEADER, "1,a,x");
        // A file system's clock is coarse.
        Files.setLastModifiedTime(directory, FileTime.fromMillis(0));
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());
            proxy.cutAnswer("GET ", 0, () -> Uncheck.get(() -> write(name, HEADER, "2,b,y", "3,c,z")));

            assertThat(load(directory).exited(1).err()).contains("has changed since the command began");
        }
        assertThat(table.statuses()).doesNotContain("running", "active");
    }

    @Test
    void createMakesTheTableOnceFromTheStartOfTheFiles() throws IOException {
        table = new TableUnderTest(api, newTableName());
        write("city=x/000000_0", "1\u0001a");
        write("city=y/000000_0", "2\u0001\\N");
        List<String> reading = List.of("--dialect", "hive", "--columns", "id,v");

        assertThat(load(directory, reading).exited(1).err()).contains("There is no table", "--create");
        assertThat(load(directory, reading, "--create", "--dry-run").ok().err()).contains("This would make");
        api.get(table.path()).refused(ErrorCode.NOT_FOUND);
        assertThat(load(directory, reading, "--create").ok().err())
                .contains("with the key id", "city text", "2 in all");
        assertThat(as("loader")
                        .run(command(directory, reading, "--create"))
                        .ok()
                        .err())
                .isEmpty();

        assertThat(rows()).containsExactly("1|a|x", "2|null|y");
    }

    @Test
    void createTakesTheGivenKeyAndDoesNotPassOverAnother() throws IOException {
        table = new TableUnderTest(api, newTableName());
        Path file = write("day.csv", "id,v,City", "1,a,x");

        assertThat(load(file, "--create", "--key", "none").exited(2).err()).contains("no column none");
        load(file, "--create", "--key", "city,v").ok();

        assertThat(api.get(table.path()).json().path("key").toString()).isEqualToIgnoringCase("[\"city\",\"v\"]");
        load(file, "--create", "--key", "v,city").ok();
        assertThat(load(file, "--create", "--key", "id").exited(1).err()).contains("would not change that");
    }

    @Test
    void anEmptyFileIsADayWithoutRowsOnlyIfThatIsSaid() throws IOException {
        Path file = Files.createFile(directory.resolve("000000_0"));

        assertThat(load(file).exited(1).err()).contains("--allow-empty");
        assertThat(table.statuses()).isEmpty();
        load(file, "--allow-empty", "--dry-run").ok();
        load(file, "--expected-rows", 0, "--dry-run").ok();
        load(directory).ok();
        assertThat(table.statuses()).containsExactly("active");
    }

    @Test
    void aSampleOfALongTextEndsBeforeItsDamagedEnd() throws IOException {
        table = new TableUnderTest(api, newTableName());
        Path file = directory.resolve("long.csv.gz");
        try (OutputStream text = new GZIPOutputStream(Files.newOutputStream(file)) {
            {
                def.setLevel(Deflater.NO_COMPRESSION);
            }
        }) {
            text.write("id,v\n".getBytes(UTF_8));
            for (int id = 0; id < 44_000; id++) {
                text.write((id + "," + "x".repeat(1000) + "\n").getBytes(UTF_8));
            }
        }
        Files.writeString(file, "no gzip", StandardOpenOption.APPEND);

        assertThat(load(file, "--create", "--dry-run").ok().err()).contains("with the key id", "left unread");
    }

    @Test
    void aLongJsonArrayIsNotCutForItsSample() throws IOException {
        table = new TableUnderTest(api, newTableName());
        Path file = write("long.json", "[{\"id\": 1},", (" ".repeat(1023) + "\n").repeat(42_000), "{\"id\": 2}]");

        assertThat(load(file, "--create", "--dry-run").ok().err()).contains("2 in all");
    }

    private CommandRun load(Object... arguments) {
        return lalian.run(command(arguments));
    }

    private List<Object> command(Object... arguments) {
        List<Object> words = new ArrayList<>(List.of("load", table.name(), "--date", "2024-03-02", "--mode", "delta"));
        Stream.of(arguments)
                .forEach(argument -> words.addAll(argument instanceof List<?> several ? several : List.of(argument)));
        return words;
    }
}
