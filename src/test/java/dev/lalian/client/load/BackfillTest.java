package dev.lalian.client.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BackfillTest extends LoadScenario {
    @ParameterizedTest
    @ValueSource(strings = {"full", "delta"})
    void givesTheHistoryOfDayByDayLoadsInOneCommit(String mode) throws IOException {
        TableUnderTest byDay = newTable(ID_VALUE_AND_CITY);
        Random random = new Random(7);
        for (int day = 1; day <= 8; day++) {
            List<String> all = new ArrayList<>(List.of(HEADER));
            Map<String, List<String>> byCity =
                    Map.of("x", new ArrayList<>(List.of("id,v")), "y", new ArrayList<>(List.of("id,v")));
            for (int id = 1; id <= 9; id += 1 + random.nextInt(2)) {
                String city = random.nextInt(4) == 0 ? "x" : "y";
                String row = id + "," + random.nextInt(2);
                byCity.get(city).add(row);
                all.add(row + "," + city);
            }
            for (String city : byCity.keySet()) {
                write(
                        (day % 2 == 0 ? "ds=2024-03-0" : "ds=2024030") + day + "/city=" + city + "/part-0",
                        byCity.get(city).toArray(String[]::new));
            }
            byDay.load("mode=" + mode + "&date=2024-03-0" + day, all.toArray(String[]::new))
                    .ok();
        }
        for (TableUnderTest each : List.of(table, byDay)) {
            each.load("mode=delta&date=2024-06-01", HEADER, "1,june,x").ok();
        }
        List<Object> command = List.of("load", table.name(), directory, "--mode", mode);
        int commits = commits();

        assertThat(lalian.run(command).exited(2).err()).contains("--date-partition ds");
        assertThat(as("loader").run(command, "--date-partition", "ds").ok().out())
                .contains("all days are in", "new 8");

        assertThat(table.versions("id", "v", "city")).isEqualTo(byDay.versions("id", "v", "city"));
        assertThat(commits()).isEqualTo(commits + 1);
        table.assertSound();
    }

    @Test
    void goesOnAfterKillWithTheFilesAsTheyAreThen() throws Exception {
        writeDays("a", "b", "c", "d");
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            CompletableFuture<Process> client = new CompletableFuture<>();
            proxy.cutAnswer(
                    "date=2024-03-03",
                    0,
                    () -> client.join().destroyForcibly().onExit().join());
            client.complete(
                    lalian.with("LALIAN_URL", proxy.url()).process(command()).start());
            assertThat(client.get().waitFor()).isEqualTo(137);
        }
        assertThat(table.statuses()).containsExactly("held", "held", "held");
        Path changed = directory.resolve("dt=2024-03-02/part-0");
        FileTime before = Files.getLastModifiedTime(changed);
        writeDay(2, "B");
        Files.setLastModifiedTime(changed, before);

        JsonNode report = backfill("--json").ok().json();

        assertThat(sent(report)).containsExactly(false, true, false, true);
        assertThat(report.get("discarded")).hasSize(1);
        assertThat(table.versions("v")).containsExactly("a|01|01", "B|02|02", "c|03|03", "d|04|open");
        assertThat(table.statuses()).doesNotContain("held");
        assertThat(sent(backfill("--json").ok().json())).containsOnly(false);
    }

    @Test
    void stopsAtABadDayAndNamesWhatALoaderCannotDiscard() throws IOException {
        lalian = as("loader");
        writeDays("a", "b", "c,too,many");
        assertThat(backfill().exited(1).err())
                .contains("stopped at 2024-03-03", "lalian withdraw", "dt=2024-03-03/part-0, line 2");
        assertThat(rows()).isEmpty();

        writeDays("A", "b", "c");
        JsonNode report = backfill("--json").ok().json();

        assertThat(sent(report)).containsExactly(true, false, true);
        assertThat(backfill().ok().err())
                .contains("lalian withdraw " + report.get("leftHeld").get(0));
        assertThat(table.versions("v")).containsExactly("A|01|01", "b|02|02", "c|03|open");
    }

    @Test
    void otherReadingOptionsAreNoResumption() throws IOException {
        writeDays("-", "b");
        backfill("--hold").ok();

        JsonNode report = backfill("--null", "-", "--json").ok().json();

        assertThat(table.versions("v")).containsExactly("null|01|01", "b|02|open");
        assertThat(report.get("leftHeld")).hasSize(2);
    }

    @Test
    void replacesOnlyTheDaysThatDifferAndOnlyIfToldTo() throws IOException {
        writeDays("a", "b", "c");
        lalian.run("load", table.name(), directory.resolve("dt=2024-03-01"), "--date", "2024-03-01", "--mode", "delta")
                .ok();
        table.delta(3, HEADER, "1,wrong,x").ok();

        assertThat(backfill().exited(1).err()).contains("LOAD_EXISTS", "--replace");
        assertThat(backfill("--replace", "--dry-run").ok().out())
                .contains("Nothing was stored", "new 2 (1 in place of other loads), in already 1");
        assertThat(backfill("--replace").ok().out())
                .contains("new 2 (1 in place of other loads), in already 1, uploaded 2");
        assertThat(backfill("--replace").ok().out()).contains("Nothing has changed", "uploaded 1");
        assertThat(table.versions("v")).containsExactly("a|01|01", "b|02|02", "c|03|open");

        table.rollBackTo(1).ok();
        assertThat(backfill().ok().out()).contains("new 2");
        assertThat(rows()).containsExactly("1|c|x");
    }

    @Test
    void aDryRunStoresNothingAndShowsTheEffectOfHeldDays() throws IOException {
        writeDays("a", "b");
        assertThat(backfill("--dry-run").ok().out()).contains("Nothing was stored", "new 2", "rows 2");
        assertThat(table.statuses()).isEmpty();

        assertThat(backfill("--hold").ok().out()).contains("are held", "lalian activate");
        JsonNode preview = backfill("--dry-run", "--json").ok().json().get("correction");
        assertThat(preview.at("/effect/versionsAdded").asInt()).isEqualTo(2);
        assertThat(table.statuses()).containsExactly("held", "held");

        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());
            proxy.cutAnswer("/corrections", 0);
            assertThat(backfill("--revision", preview.get("revision")).ok().out())
                    .contains("uploaded 0");
        }
        assertThat(table.statuses()).containsExactly("active", "active");
    }

    @Test
    void anAdminsRetryLetsNoFailedCheckIn() throws IOException {
        writeDays("a", "bad");
        assertThat(backfill().exited(1).err()).contains("CHECK_FAILED", "no bad", "lalian withdraw");
        backfill().exited(1);
        backfill("--dry-run").exited(1);
        backfill("--hold").exited(1);
        assertThat(rows()).isEmpty();

        writeDay(2, "good");
        assertThat(backfill().ok().out()).contains("uploaded 1");
        assertThat(table.statuses()).doesNotContain("held");
    }

    @Test
    void theGuardOnDeletesIsWaivedWithoutAnotherUpload() throws IOException {
        write(
                "dt=2024-03-01/a",
                Stream.concat(Stream.of(HEADER), IntStream.range(0, 20).mapToObj(id -> id + ",a,x"))
                        .toArray(String[]::new));
        writeDay(2, "a");
        List<Object> command = List.of("load", table.name(), directory, "--mode", "full");

        assertThat(lalian.run(command).exited(1).err()).contains("TOO_MANY_DELETES", "--max-delete-percent");
        assertThat(lalian.run(command, "--max-delete-percent", 100).ok().out()).contains("uploaded 0");
    }

    @Test
    void masksWithholdTheDigestsAndStillNothingDoubles() throws IOException {
        table = newTable(ID_VALUE_AND_CITY.replace("\"city\",", "\"city\", \"mask\": \"hash\","));
        lalian = as("loader");
        writeDays("a", "b");
        backfill().ok();

        assertThat(backfill().ok().out()).contains("Nothing has changed", "uploaded 2");
        assertThat(table.statuses()).containsExactly("active", "active");
    }

    @Test
    void everyFileNeedsOneDay() throws IOException {
        writeDays("a");
        assertThat(backfill("--expected-rows", 1).exited(2).err()).contains("about one load");
        Path twice = write("dt=20240301/part-0", HEADER);
        assertThat(backfill().exited(1).err()).contains("spelt in two ways");
        Files.move(twice.getParent(), directory.resolve("dt=__HIVE_DEFAULT_PARTITION__"));
        assertThat(backfill().exited(1).err()).contains("which is no day");
        write("a.csv", HEADER);
        assertThat(backfill().exited(2).err()).contains("its date is unknown");
        assertThat(table.statuses()).isEmpty();
    }

    private void writeDays(String... values) throws IOException {
        for (int day = 1; day <= values.length; day++) {
            writeDay(day, values[day - 1]);
        }
    }

    private void writeDay(int day, String value) throws IOException {
        write("dt=2024-03-0" + day + "/part-0", HEADER, "1," + value + ",x");
    }

    private List<Object> command() {
        return List.of("load", table.name(), directory, "--mode", "delta");
    }

    private CommandRun backfill(Object... options) {
        return lalian.run(command(), List.of(options));
    }

    private int commits() {
        return api.get(table.path() + "/commits")
                .ok()
                .json()
                .required("commits")
                .size();
    }

    private static List<Boolean> sent(JsonNode report) {
        return report.get("days")
                .valueStream()
                .map(day -> day.get("sent").asBoolean())
                .toList();
    }
}
