package dev.lalian.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The built jar as a process of its own, and calls to it. */
public final class MeasuredService implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(3);
    private static final int BUFFER_BYTES = 1 << 16;

    // Not in the system's temp folder, which may be in memory, where fsync costs nothing.
    private final Path directory = Files.createTempDirectory(Files.createDirectories(BenchmarkOptions.WORK), "data");
    private final Path log;
    private final String token = UUID.randomUUID().toString();
    private final int port;
    private final Process process;

    private final BenchmarkOptions options;

    MeasuredService(BenchmarkOptions options) throws IOException {
        this(options, options.port(), Map.of(), BenchmarkOptions.WORK.resolve("service.log"));
    }

    private MeasuredService(BenchmarkOptions options, int wantedPort, Map<String, String> settings, Path log)
            throws IOException {
        this.options = options;
        this.log = log;
        port = wantedPort == 0 ? freePort() : wantedPort;
        // A copy, so that a build during the run does not change the jar under the service.
        Path jar = Files.copy(options.jar(), directory.resolve("lalian.jar"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java, "-Xmx" + options.heap(), "-jar", jar.toString());
        builder.environment()
                .putAll(Map.of(
                        "SERVER_ADDRESS",
                        "127.0.0.1",
                        "SERVER_PORT",
                        Integer.toString(port),
                        "LALIAN_DATA_DIR",
                        directory.toString(),
                        "LALIAN_ADMIN_TOKEN",
                        token));
        builder.environment().putAll(settings);
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Starts another instance on this one's database, and waits until it is ready. */
    public MeasuredService another() throws IOException, InterruptedException {
        Path home = directory.resolve("postgres");
        Map<String, String> embedded = Files.notExists(home)
                ? Map.of()
                : Map.of(
                        "SPRING_DATASOURCE_URL",
                        "jdbc:postgresql://127.0.0.1:"
                                + Files.readString(home.resolve("port")).strip() + "/lalian",
                        "SPRING_DATASOURCE_USERNAME",
                        "lalian",
                        "SPRING_DATASOURCE_PASSWORD",
                        Files.readString(home.resolve("password")).strip());
        MeasuredService other =
                new MeasuredService(options, 0, embedded, BenchmarkOptions.WORK.resolve("other-service.log"));
        other.awaitReady();
        return other;
    }

    public Path directory() {
        return directory;
    }

    void awaitReady() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LONGEST_START);
        while (!isReady()) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IOException("The service did not start. See " + log + ".");
            }
            Thread.sleep(200);
        }
    }

    public int port() {
        return port;
    }

    /** The environment in which a command finds this service. */
    public Map<String, String> clientSettings() {
        return Map.of("LALIAN_URL", "http://127.0.0.1:" + port, "LALIAN_TOKEN", token);
    }

    /** Makes a token that the service must look up, as it does a user's. */
    public String newReaderToken() throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        send("POST", "/tokens", "{\"name\": \"benchmark\", \"role\": \"reader\"}", answer);
        return JsonMapper.shared()
                .readTree(answer.toByteArray())
                .required("token")
                .asString();
    }

    public void send(String method, String path, String json) throws IOException {
        send(method, path, json, OutputStream.nullOutputStream());
    }

    public void send(String method, String path, String json, OutputStream answer) throws IOException {
        HttpURLConnection call = open(method, path);
        if (!json.isEmpty()) {
            call.setRequestProperty("Content-Type", "application/json");
            call.setDoOutput(true);
            try (OutputStream body = call.getOutputStream()) {
                body.write(json.getBytes(UTF_8));
            }
        }
        receive(call, answer);
    }

    public void upload(String path, Map<String, String> headers, Path file) throws IOException {
        HttpURLConnection call = open("POST", path);
        headers.forEach(call::setRequestProperty);
        call.setDoOutput(true);
        call.setFixedLengthStreamingMode(Files.size(file));
        try (OutputStream body = new BufferedOutputStream(call.getOutputStream(), BUFFER_BYTES)) {
            Files.copy(file, body);
        }
        receive(call, OutputStream.nullOutputStream());
    }

    public void download(String path, OutputStream out) throws IOException {
        receive(open("GET", path), out);
    }

    public void downloadAs(String otherToken, String path, OutputStream out) throws IOException {
        HttpURLConnection call = open("GET", path);
        call.setRequestProperty("Authorization", "Bearer " + otherToken);
        receive(call, out);
    }

    public String text(String path) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        download(path, answer);
        return answer.toString(UTF_8);
    }

    private boolean isReady() throws IOException {
        try {
            return connect("/actuator/health").getResponseCode() == 200;
        } catch (ConnectException notListening) {
            return false;
        }
    }

    private HttpURLConnection open(String method, String path) throws IOException {
        HttpURLConnection call = connect("/api/v1" + path);
        call.setRequestMethod(method);
        call.setRequestProperty("Authorization", "Bearer " + token);
        call.setRequestProperty("Accept", "*/*");
        return call;
    }

    /** A blocking client, which leaves the processors to the two sides. */
    private HttpURLConnection connect(String path) throws IOException {
        return (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
    }

    private static void receive(HttpURLConnection call, OutputStream out) throws IOException {
        if (call.getResponseCode() != 200) {
            InputStream problem = call.getErrorStream();
            String detail = problem == null ? "" : new String(problem.readAllBytes(), UTF_8);
            throw new IOException(call.getURL() + " answered " + call.getResponseCode() + " " + detail);
        }
        try (InputStream body = call.getInputStream()) {
            body.transferTo(out);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public synchronized void close() {
        process.destroy();
        process.onExit().join();
        if (Files.notExists(directory)) {
            return;
        }
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException failure) {
            System.err.println("Could not delete " + directory + ": " + failure);
        }
    }
}
