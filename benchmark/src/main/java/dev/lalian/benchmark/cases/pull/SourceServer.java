package dev.lalian.benchmark.cases.pull;

import dev.lalian.benchmark.MeasuredService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A MariaDB on loopback, with the database {@code mall}. */
final class SourceServer implements AutoCloseable {
    static final String USER = "etl";

    private final String password = UUID.randomUUID().toString();
    private final Path home;
    private final int port;
    private final Process server;

    /** Its files lie in the service's directory, and are deleted with that. */
    SourceServer(MeasuredService service) throws IOException, InterruptedException {
        home = Files.createDirectory(service.directory().resolve("mariadb"));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path setUp = Files.writeString(home.resolve("set-up.sql"), """
                CREATE DATABASE mall CHARACTER SET utf8mb4;
                CREATE USER %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';
                GRANT ALL ON mall.* TO %1$s@'127.0.0.1';
                """.formatted(USER, password));
        run(onFiles("mariadb-install-db", "--skip-test-db"));
        Path log = home.resolve("log");
        server = onFiles(
                        "mariadbd",
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=socket",
                        "--init-file=" + setUp,
                        "--innodb-buffer-pool-size=3G",
                        "--innodb-log-file-size=512M")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        while (!Files.readString(log).contains("ready for connections")) {
            if (!server.isAlive()) {
                throw new IOException("MariaDB did not start: " + Files.readString(log));
            }
            Thread.sleep(100);
        }
    }

    private ProcessBuilder onFiles(String program, String... options) {
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--datadir=" + home.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--skip-name-resolve"));
        command.addAll(List.of(options));
        return new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    String url() {
        return "jdbc:mysql://127.0.0.1:" + port + "/mall";
    }

    String password() {
        return password;
    }

    ProcessBuilder mysql(String sql) {
        ProcessBuilder client = new ProcessBuilder(
                "mysql",
                "--no-defaults",
                "--batch",
                "--quick",
                "--default-character-set=utf8mb4",
                "--host=127.0.0.1",
                "--port=" + port,
                "--user=" + USER,
                "--execute=" + sql,
                "mall");
        client.environment().put("MYSQL_PWD", password);
        return client;
    }

    static void run(ProcessBuilder program) throws IOException, InterruptedException {
        if (program.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
            throw new IOException(program.command().get(0) + " failed.");
        }
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
