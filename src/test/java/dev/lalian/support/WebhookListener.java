package dev.lalian.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.test.context.DynamicPropertyRegistry;
import tools.jackson.databind.JsonNode;

/** The other end of the shared service's webhooks, on loopback. Each has its own path, and only tables whose names start with {@code hook_}. */
public final class WebhookListener {
    public static final String JSON_SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("the key of the tests' webhooks".getBytes(UTF_8));
    public static final String ROBOT_SECRET = "SEC-of-the-tests";

    /** It is in every URL. */
    public static final String URL_TOKEN = "token-in-the-url";

    public static final WebhookListener SHARED = new WebhookListener();

    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Map<String, Queue<HttpHandler>> scripts = new ConcurrentHashMap<>();
    private final HttpServer server;

    public record Call(URI url, Headers headers, String body) {
        public JsonNode json() {
            return Answer.parse(body);
        }

        public String text(String pointer) {
            return json().requiredAt(pointer).asString();
        }
    }

    private WebhookListener() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new IllegalStateException(failure);
        }
        CustomizableThreadFactory threads = new CustomizableThreadFactory("listener-");
        threads.setDaemon(true);
        server.setExecutor(Executors.newCachedThreadPool(threads));
        server.createContext("/", this::handle);
        server.start();
    }

    public static HttpHandler answering(int status, String body, String... headers) {
        return exchange -> {
            for (int index = 0; index < headers.length; index += 2) {
                exchange.getResponseHeaders().add(headers[index], headers[index + 1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        };
    }

    /** Its next calls get these answers, and later ones success. */
    public void script(String webhook, HttpHandler... answers) {
        scripts.put("/" + webhook, new ConcurrentLinkedQueue<>(List.of(answers)));
    }

    public String url(String webhook) {
        return "http://127.0.0.1:%d/%s?key=%s".formatted(server.getAddress().getPort(), webhook, URL_TOKEN);
    }

    /** Those so far that mention a text, such as a table's name. */
    public List<Call> calls(String webhook, String about) {
        return calls.stream()
                .filter(call -> call.url().getPath().equals("/" + webhook)
                        && call.body().contains(about))
                .toList();
    }

    public List<Call> awaitCalls(String webhook, String about, int count) {
        return ServiceProcess.patiently()
                .pollInterval(Duration.ofMillis(20))
                .until(() -> calls(webhook, about), found -> found.size() >= count);
    }

    void configure(DynamicPropertyRegistry settings) {
        settings.add("lalian.public-url", () -> "https://lalian.example/");
        webhook(settings, "program", "format=json", "tables=hook_*", "secret=" + JSON_SECRET);
        webhook(settings, "shaky", "format=json", "tables=hook_shaky_*", "events=refused", "secret=" + JSON_SECRET);
        webhook(settings, "slack", "format=slack", "tables=hook_chat_*");
        webhook(settings, "dingtalk", "format=dingtalk", "tables=hook_chat_*", "language=zh", "secret=" + ROBOT_SECRET);
        webhook(settings, "feishu", "format=feishu", "tables=hook_chat_*", "secret=" + ROBOT_SECRET);
        webhook(settings, "wecom", "format=wecom", "tables=hook_chat_*", "language=zh");
    }

    private void webhook(DynamicPropertyRegistry settings, String name, String... more) {
        settings.add("lalian.webhooks." + name + ".url", () -> url(name));
        for (String setting : more) {
            String[] parts = setting.split("=", 2);
            settings.add("lalian.webhooks." + name + "." + parts[0], () -> parts[1]);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            HttpHandler scripted = scripts.getOrDefault(
                            exchange.getRequestURI().getPath(), new ConcurrentLinkedQueue<>())
                    .poll();
            calls.add(new Call(exchange.getRequestURI(), exchange.getRequestHeaders(), body));
            (scripted == null ? answering(200, "{\"errcode\": 0, \"code\": 0}") : scripted).handle(exchange);
        }
    }
}
