package dev.lalian.client.export;

import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExportCommandTest extends ClientTest {

    private static final String HEADER = "id,v,start_date,end_date\n";
    private static final String CURRENT = HEADER + "1,c,2024-03-02,9999-12-31\n2,b,2024-03-01,9999-12-31\n";

    private TableUnderTest table;

    @BeforeEach
    void load() {
        table = newTable(ID_AND_VALUE);
        table.full(1, "id,v", "1,a", "2,b").ok();
        table.delta(2, "id,v", "1,c").ok();
    }

    private CommandRun export(Object... options) {
        return lalian.run("export", table.name(), List.of(options));
    }

    private List<String> files() {
        return List.of(directory.toFile().list());
    }

    @Test
    void choosesRows() {
        assertThat(export().ok().out()).isEqualTo(CURRENT);
        assertThat(export("--select", "v", "--as-of", "20240301").ok().out()).isEqualTo("v\na\nb\n");
        assertThat(export("--select", "v", "--known-at", 2, "--limit", 1).ok().out())
                .isEqualTo("v\na\n");
        assertThat(export("--select", "v", "--versions", "--key", 1).ok().out()).isEqualTo("v\na\nc\n");
        assertThat(export("--select", "v", "--versions", "--from", "2024-03-02", "--filter", "v:in:a,c")
                        .ok()
                        .out())
                .isEqualTo("v\nc\n");

        export("--versions", "--as-of", "today").exited(2);
        assertThat(export("--filter", "x:eq:1").exited(1).out()).isEmpty();
        assertThat(lalian.run("export", "nothing").exited(1).err()).contains("There is no table nothing");
    }

    @Test
    void findsViewsSummariesAndReports() {
        String view = newTableName();
        String report = newTableName();
        api.put(
                        "/views/" + view,
                        "{\"from\": \"%1$s\", \"columns\": {\"id\": \"%1$s.id\", \"v\": \"%1$s.v\"}}"
                                .formatted(table.name()))
                .ok();
        api.put("/summaries/" + table.name(), """
                {"from": "%s", "day": "start_date", "groupBy": ["v"], "measures": {"n": {"fn": "count"}}}""".formatted(table.name())).ok();
        api.put(
                        "/reports/" + report,
                        "{\"summary\": \"%s\", \"windows\": [\"1\"], \"filter\": [\"n_1d:gt:0\"]}"
                                .formatted(table.name()))
                .ok();

        assertThat(lalian.run("export", view, "--versions", "--select", "v")
                        .ok()
                        .out())
                .isEqualTo("v\na\nc\nb\n");
        assertThat(export().ok().out()).isEqualTo(CURRENT);
        assertThat(export("--kind", "summary").ok().out()).isEqualTo("day,v,n\n2024-03-01,b,1\n2024-03-02,c,1\n");
        assertThat(export("--kind", "summary", "--windows", "1").ok().out()).isEqualTo("v,n_1d\nb,0\nc,1\n");
        assertThat(lalian.run("export", report).ok().out()).isEqualTo("v,n_1d\nc,1\n");

        String token = api.post(
                        "/tokens",
                        "{\"name\": \"%s\", \"role\": \"reader\", \"tables\": [\"%s\"]}".formatted(view, table.name()))
                .json()
                .required("token")
                .asString();
        lalian = lalian.with("LALIAN_TOKEN", token);
        assertThat(lalian.run("export", view, "--select", "v").ok().out()).isEqualTo("v\nc\nb\n");
        assertThat(lalian.run("export", report).exited(1).err()).contains("FORBIDDEN");
        lalian.run("export", report, "--kind", "report").ok();
    }

    @Test
    void aTerminalGetsATableAndNothingBinary() {
        table.delta(
                        3,
                        Stream.concat(
                                        Stream.of("id,v", "3,\u001b[2J"),
                                        IntStream.range(4, 200).mapToObj(id -> id + ",x"))
                                .toArray(String[]::new))
                .ok();
        lalian = lalian.atTerminal("");

        assertThat(export("--versions", "--key", 1).ok().out()).isEqualTo("""
                id  v  start_date  end_date
                 1  a  2024-03-01  2024-03-01
                 1  c  2024-03-02  9999-12-31
                """);
        CommandRun all = export().ok();
        assertThat(all.out()).hasLineCount(101).contains("\\u001b[2J");
        assertThat(all.err()).contains("more rows");
        assertThat(export("--key", 999).ok().out()).isEqualTo("No rows.\n");
        assertThat(export("--format", "parquet", "-o", "/dev/stdout").exited(2).out())
                .isEmpty();
    }

    @Test
    void jsonIsTheRowsOrWithAFileItsReceipt() {
        assertThat(export("--json", "--select", "id").ok().json())
                .isEqualTo(Answer.parse("{\"revision\": 3, \"rows\": [{\"id\": 1}, {\"id\": 2}]}"));
        assertThat(export("--json", "--key", 9).ok().json().required("rows")).isEmpty();
        export("--json", "--format", "csv").exited(2);

        JsonNode receipt =
                export("--json", "-o", directory.resolve("a.csv")).ok().json();
        assertThat(receipt.path("revision").intValue()).isEqualTo(3);
        assertThat(receipt.path("bytes").intValue()).isEqualTo(CURRENT.length());
    }

    @Test
    void theFilesNameGivesItsFormat() throws IOException {
        for (String name : List.of("a.parquet", "a.XLSX", "a.jsonl", "a.csv.gz")) {
            export("-o", directory.resolve(name)).ok();
        }
        export("-o", directory.resolve("a.tsv")).exited(2);
        export("--format", "csv", "-o", directory + "/new/").exited(2);
        export("-o", directory).exited(2);
        assertThat(export("-o", directory.resolve("no/a.csv")).exited(1).err()).contains("does not exist");

        assertThat(files()).hasSize(4);
        assertThat(Files.readString(directory.resolve("a.parquet"), StandardCharsets.ISO_8859_1))
                .startsWith("PAR1")
                .endsWith("PAR1");
        assertThat(Files.readString(directory.resolve("a.XLSX"), StandardCharsets.ISO_8859_1))
                .startsWith("PK");
        assertThat(Files.readAllLines(directory.resolve("a.jsonl")))
                .hasSize(2)
                .allMatch(line -> line.startsWith("{\"id\""));
        try (InputStream unpacked = new GZIPInputStream(Files.newInputStream(directory.resolve("a.csv.gz")))) {
            assertThat(unpacked).hasContent(CURRENT);
        }
    }

    @Test
    void keepsALinkAndPermissions() throws IOException {
        Path file = directory.resolve("a.csv");
        Path link = Files.createSymbolicLink(directory.resolve("latest.csv"), Path.of("a.csv"));
        export("-o", link).ok();
        assertThat(Files.getPosixFilePermissions(file))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(directory.resolve("plain"))));
        Files.setPosixFilePermissions(Files.writeString(file, "older"), PosixFilePermissions.fromString("rw-r-----"));

        export("-o", link).ok();

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent(CURRENT);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(export("-o", "/dev/stdout").ok().out()).isEqualTo(CURRENT);
    }

    @Test
    void aCutDownloadIsTriedAgainOrLeavesNothing() throws IOException {
        table.delta(3, "id,v", "3," + "long".repeat(100_000)).ok();
        String whole = export().ok().out();
        Path file = Files.writeString(directory.resolve("a.csv"), "older");
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            lalian = lalian.with("LALIAN_URL", proxy.url());

            proxy.cutAnswer("/rows", 200_000);
            export("-o", file, "--retry-for", 0).exited(3);
            assertThat(file).hasContent("older");
            assertThat(files()).containsExactly("a.csv");

            proxy.cutAnswer("/rows", 200_000);
            assertThat(export("--retry-for", 0).exited(3).out()).isEmpty();

            proxy.cutAnswer("/rows", 200_000);
            assertThat(export().ok().out()).isEqualTo(whole);
        }
    }

    @Test
    void aKilledExportLeavesTheOlderFileAndTheNextTidiesUp() throws Exception {
        table.delta(3, "id,v", "3," + "long".repeat(100_000)).ok();
        Path file = Files.writeString(directory.resolve("a.csv"), "older");
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            CompletableFuture<Process> run = new CompletableFuture<>();
            proxy.cutAnswer("/rows", 200_000, () -> run.join().destroyForcibly());
            run.complete(lalian.with("LALIAN_URL", proxy.url())
                    .process("export", table.name(), "-o", file)
                    .start());
            assertThat(run.join().waitFor()).isNotZero();
        }
        assertThat(file).hasContent("older");
        assertThat(files()).hasSize(2).filteredOn(name -> !name.startsWith(".")).containsExactly("a.csv");

        export("-o", file).ok();
        assertThat(files()).containsExactly("a.csv");
    }

    @Test
    void theAnswerOfAnotherServerIsNoExport() throws IOException {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", call -> {
            call.getResponseHeaders().add("Content-Type", "application/json");
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write("{\"signIn\": true}".getBytes(UTF_8));
            call.close();
        });
        other.start();
        try {
            lalian = lalian.with(
                    "LALIAN_URL", "http://127.0.0.1:" + other.getAddress().getPort());

            assertThat(export("-o", directory.resolve("a.csv")).exited(3).err()).contains("not as Lalian does");
            assertThat(files()).isEmpty();
            lalian.atTerminal("").run("export", table.name()).exited(3);
        } finally {
            other.stop(0);
        }
    }
}
