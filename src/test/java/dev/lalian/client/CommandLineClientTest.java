package dev.lalian.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.lalian.client.shell.Shell;
import dev.lalian.client.support.ClientTest;
import dev.lalian.client.support.CommandRun;
import dev.lalian.client.support.CommandRunner;
import dev.lalian.client.support.FaultyProxy;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

/** What all commands share. */
class CommandLineClientTest extends ClientTest {
    @Test
    void settingsAloneStartTheService() {
        assertThat(CommandLineClient.isAskedFor()).isFalse();
        assertThat(CommandLineClient.isAskedFor("--server.port=9000", "--debug"))
                .isFalse();
        assertThat(Stream.of("status", "stauts", "-h", "--help", "--version", "--json", "--url=x"))
                .allMatch(CommandLineClient::isAskedFor);
    }

    @Test
    void everyCommandIsInTheHelpAndTheCompletionAndHasExamples() {
        String help = lalian.run("--help").ok().out();
        String completion = lalian.run("completion").ok().out();

        for (Class<?> command : CommandList.ALL) {
            String name = command.getAnnotation(Command.class).name();
            assertThat(help).contains("\n  " + name + " ");
            assertThat(completion).contains("_picocli_lalian_" + name);
            assertThat(lalian.run(name, "--help").ok().out())
                    .containsSubsequence("--json", "Examples:", "lalian " + name);
        }
        assertThat(completion).contains("--max-delete-percent", "\"full\" \"delta\"");
    }

    @Test
    void wrongUsageExitsWithTwoAndSaysWhatIsMeant() {
        assertThat(lalian.run("rolback").exited(2).err()).contains("Did you mean rollback?");
        assertThat(lalian.run("log", "data/shops.csv").exited(2).err()).contains("is no name of a table");
        lalian.run("log", "").exited(2);
        assertThat(lalian.run("log").exited(2).err()).contains("TABLE", "See lalian log --help.");
        assertThat(lalian.run("rollback", "shops", "--to", "2020-02-30")
                        .exited(2)
                        .err())
                .contains("\"2020-02-30\" is no day");
        assertThat(lalian.run("--json").exited(2).json().path("code").asString())
                .isEqualTo("WRONG_USAGE");
    }

    @Test
    void aRefusalExitsWithOneAndListsItsFaults() throws IOException {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        Path file = Files.writeString(directory.resolve("day.csv"), "id,v\nx,a\n\u001b[2J,b\n");
        List<Object> load = List.of("load", table.name(), file, "--date", "20240301", "--mode", "delta");

        CommandRun forPeople = lalian.run(load).exited(1);

        assertThat(forPeople.out()).isEmpty();
        assertThat(forPeople.err())
                .contains("INVALID_EXTRACT", "line 2, column id", "line 3, column id")
                .doesNotContain("\u001b");
        assertThat(lalian.run(load, "--json").exited(1).json().path("errors")).hasSize(2);
        assertThat(lalian.run("log", "none").exited(1).err()).contains("There is no table none. lalian status lists");
    }

    @Test
    void aClosedPipeFailsOnlyACommandWhoseResultIsAllItsWork() throws IOException {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        Path file = Files.writeString(directory.resolve("day.csv"), "id,v\n1,a\n");
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        Shell shell = new Shell(lalian.environment(), InputStream.nullInputStream(), closed, closed, UTF_8, false);

        assertThat(CommandLineClient.run(
                        shell, "load", table.name(), file.toString(), "--date=20240301", "--mode=delta", "--dry-run"))
                .isEqualTo(1);
        assertThat(CommandLineClient.run(
                        shell, "load", table.name(), file.toString(), "--date=20240301", "--mode=delta"))
                .isZero();
        assertThat(CommandLineClient.run(shell, "log", table.name())).isEqualTo(1);
        assertThat(table.statuses()).containsExactly("active");
    }

    @Test
    void aRemedyIsSpeltAsAnOption() throws IOException {
        Path file = Files.writeString(directory.resolve("day.csv"), "1,a\n");
        List<Object> load =
                List.of("load", newTable(TableUnderTest.ID_AND_VALUE).name(), file, "--date=20240301", "--mode=delta");

        assertThat(lalian.run(load).exited(1).err())
                .contains("header=false is --no-header", "skipLines is --skip-lines");
        assertThat(lalian.run(load, "--charset", "ansi").exited(2).err()).contains("\"ansi\" is no charset");
    }

    @Test
    void aLostAnswerIsAskedForAgainAndAServiceThatStaysAwayExitsWithThree() throws IOException {
        try (FaultyProxy proxy = new FaultyProxy(api.port())) {
            CommandRunner throughProxy = lalian.with("LALIAN_URL", proxy.url() + "/");
            proxy.cutAnswer("/commits", 600);

            CommandRun retried = throughProxy.run("log", "areas").ok();

            assertThat(retried.err()).contains("Trying again");
            assertThat(retried.out()).isEqualTo(lalian.run("log", "areas").ok().out());
            proxy.cutAnswer("/commits", 0);
            assertThat(throughProxy
                            .run("log", "areas", "--retry-for", 0, "--json")
                            .exited(3)
                            .json()
                            .path("code")
                            .asString())
                    .isEqualTo("SERVICE_AWAY");
        }
    }

    @Test
    void aPageOfSomethingElseIsNoSuccess() throws IOException {
        HttpServer signIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        signIn.createContext("/", call -> {
            try (call) {
                call.getResponseHeaders().set("Content-Type", "text/html");
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write("<h1>Sign in</h1>".getBytes(UTF_8));
            }
        });
        signIn.start();
        try {
            assertThat(lalian.run(
                                    "status",
                                    "--url",
                                    "http://127.0.0.1:" + signIn.getAddress().getPort())
                            .exited(3)
                            .err())
                    .contains("not as Lalian does");
        } finally {
            signIn.stop(0);
        }
    }

    @Test
    void theTokenComesFromTheEnvironmentAFileOrTheDemo() throws IOException {
        Path file = Files.writeString(directory.resolve("admin-token"), "\uFEFF" + ADMIN_TOKEN + "\r\n");
        CommandRunner without = lalian.with("LALIAN_TOKEN", "").with("LALIAN_DATA_DIR", directory.resolve("none"));

        assertThat(without.run("log", "areas").exited(2).err()).contains("Set LALIAN_TOKEN");
        without.with("LALIAN_TOKEN_FILE", file).run("log", "areas").ok();
        without.with("LALIAN_DATA_DIR", directory).run("log", "areas").ok();
        assertThat(lalian.with("LALIAN_TOKEN", "wrong")
                        .run("log", "areas")
                        .exited(1)
                        .err())
                .contains("UNAUTHENTICATED");
        lalian.with("LALIAN_TOKEN", "wrong")
                .run("log", "areas", "--token-file", file)
                .ok();
    }

    @Test
    void aPasswordOnTheCommandLineIsRefusedAndNotRepeated() {
        String service = "http://me:s3cret@127.0.0.1:" + api.port();
        String database = "jdbc:postgresql://127.0.0.1:" + api.port() + "/mall?password=s3cret";

        assertThat(lalian.run("status", "--url", service).exited(2).err())
                .contains("without a password")
                .doesNotContain("s3cret");
        assertThat(lalian.run("sync", "areas", "--jdbc", database).exited(2).err())
                .contains("LALIAN_JDBC_PASSWORD")
                .doesNotContain("s3cret");
    }
}
