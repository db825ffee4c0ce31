package dev.lalian.client.support;

import dev.lalian.common.Secrets;
import dev.lalian.support.Programs;
import dev.lalian.support.ServiceProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** A MariaDB on loopback that the tests of a JVM share. It starts when the first needs it, and ends with the JVM. */
public final class MariaDbServer {
    private static MariaDbServer shared;

    private final String password = Secrets.generate();
    private final int port;

    private MariaDbServer() throws IOException {
        Path home = Files.createTempDirectory("mariadb");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path setUp = Files.writeString(
                home.resolve("set-up.sql"),
                "CREATE USER etl@'127.0.0.1' IDENTIFIED BY '%s';\nGRANT ALL ON *.* TO etl@'127.0.0.1' WITH GRANT OPTION;\n"
                        .formatted(password));
        Programs.run(command("mariadb-install-db", home, "--skip-test-db")).ok();
        Process server = command(
                        "mariadbd",
                        home,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + home.resolve("socket"),
                        "--init-file=" + setUp,
                        "--character-set-server=utf8mb4")
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroyForcibly().onExit().join();
            FileSystemUtils.deleteRecursively(home.toFile());
        }));
        ServiceProcess.patiently()
                .until(() -> !server.isAlive()
                        || Files.readString(home.resolve("log")).contains("ready for connections"));
        if (!server.isAlive()) {
            throw new IllegalStateException(Files.readString(home.resolve("log")));
        }
    }

    static synchronized MariaDbServer shared() throws IOException {
        Programs.require("mariadbd", "mariadb-install-db");
        if (shared == null) {
            shared = new MariaDbServer();
        }
        return shared;
    }

    ScratchDatabase newDatabase(String name, Path directory) throws IOException {
        new JdbcTemplate(new DriverManagerDataSource("jdbc:mariadb://127.0.0.1:" + port, "etl", password))
                .execute("CREATE DATABASE " + name);
        return ScratchDatabase.of(
                "jdbc:mysql://127.0.0.1:" + port + "/" + name, "etl", password, directory, "DROP DATABASE " + name);
    }

    private static ProcessBuilder command(String program, Path home, String... options) {
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--datadir=" + home.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--skip-name-resolve",
                "--innodb-log-file-size=16M",
                "--innodb-flush-log-at-trx-commit=0"));
        command.addAll(List.of(options));
        return new ProcessBuilder(command);
    }
}
