package dev.lalian.alert;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static dev.lalian.support.WebhookListener.answering;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.alert.due.Deadlines;
import dev.lalian.alert.receiver.FeishuReceiver;
import dev.lalian.alert.receiver.Notice;
import dev.lalian.alert.receiver.Receiver;
import dev.lalian.alert.receiver.WeComReceiver;
import dev.lalian.common.ErrorCode;
import dev.lalian.support.AdminSession;
import dev.lalian.support.ServiceProcess;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import dev.lalian.support.WebhookListener;
import dev.lalian.support.WebhookListener.Call;
import dev.lalian.table.Tables;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.MessageSource;
import tools.jackson.databind.json.JsonMapper;

@ExtendWith(OutputCaptureExtension.class)
class WebhookTest extends ServiceTest {
    private static final WebhookListener LISTENER = WebhookListener.SHARED;

    @Autowired
    private Webhooks webhooks;

    @Autowired
    private Courier courier;

    @Test
    void aProgramHearsOfEachEventOnceAndOfNoValue() throws Exception {
        TableUnderTest table = hooked("", ID_AND_VALUE);
        table.delta(1, "id,v,dt", "1,planted,x").ok();
        table.load("mode=delta&date=2024-03-02&dryRun=true", "id,v", "planted,a")
                .refused(INVALID_EXTRACT);
        table.load("mode=delta&date=2024-03-01&replace=true&dryRun=true", "id,v,fax", "1,b,c")
                .ok();
        for (int retry = 0; retry < 2; retry++) {
            table.delta(2, "id,v", "planted,a").refused(INVALID_EXTRACT);
        }
        for (int day : List.of(2, 2, 3)) {
            table.delta(day, "id,v,dt,phone", day + ",a,x,planted").ok();
        }
        api.post(
                        "/rollbacks",
                        "{\"tables\": [\"%s\"], \"to\": \"2024-03-01\", \"reason\": \"planted\"}"
                                .formatted(table.name()))
                .ok();
        table.define(ID_AND_VALUE.replace("\"key\"", "\"newFields\": \"add\", \"key\""))
                .ok();
        table.delta(2, "id,v,city", "1,a,planted").ok();
        table.load("mode=delta&date=2024-03-02&replace=true", "id,v,city", "1,a,York")
                .ok();

        List<Call> calls = delivered(table);
        assertThat(calls)
                .map(call -> call.text("/type"))
                .containsExactly("refused", "new-field", "correction", "new-field", "correction");
        assertThat(calls.get(0).text("/data/code")).isEqualTo("INVALID_EXTRACT");
        assertThat(calls.get(1).body()).contains("\"added\":false", "\"fields\":[\"phone\"]");
        assertThat(calls.get(2).text("/text"))
                .contains("A rollback", "Loads taken out: 2", "Keys affected: 2", "Live keys: 3 → 1", "2024-03-02");
        assertThat(calls.get(3).body()).contains("\"added\":true", "\"fields\":[\"city\"]");
        assertThat(calls.get(4).text("/data/effect/versionsChanged")).isEqualTo("1");
        AdminSession session = AdminSession.signIn(anonymous, ADMIN_TOKEN);
        byte[] key = Base64.getDecoder().decode(WebhookListener.JSON_SECRET.substring("whsec_".length()));
        for (Call call : calls) {
            assertThat(call.body()).doesNotContain("planted");
            assertThat(call.headers().getFirst("webhook-id")).isEqualTo(call.text("/id"));
            String signed =
                    String.join(".", call.text("/id"), call.headers().getFirst("webhook-timestamp"), call.body());
            assertThat(call.headers().getFirst("webhook-signature")).isEqualTo("v1," + hmac(key, signed));
            session.pages()
                    .withHeader("Cookie", session.cookie())
                    .get(call.text("/url").replace("https://lalian.example", ""))
                    .ok();
        }
    }

    @Test
    void aFailedCheckIsToldByItsNameAndCount() {
        TableUnderTest table = hooked("", ID_AND_VALUE.replace("\"key\"", """
                "checks": [{"name": "@small", "rows": ["id:lt:5"], "onFail": "warn"}, {"name": "positive", "rows": ["id:gt:0"]}], "key\""""));
        table.load("mode=delta&date=2024-03-01&dryRun=true", "id,v", "0,planted")
                .refused(ErrorCode.CHECK_FAILED);
        table.load("mode=delta&date=2024-03-01&dryRun=true", "id,v", "7,planted")
                .ok();
        String held = "";
        for (int retry = 0; retry < 2; retry++) {
            held = table.delta(1, "id,v", "0,planted")
                    .refused(ErrorCode.CHECK_FAILED)
                    .fields("load");
            table.delta(2, "id,v", "7,planted", "8,planted").ok();
        }
        api.post("/corrections", "{\"activate\": [%s], \"reason\": \"planted\"}".formatted(held))
                .ok();
        long waiting = table.load("mode=delta&date=2024-03-03&hold=true", "id,v", "-1,planted")
                .id();
        for (int retry = 0; retry < 2; retry++) {
            api.post("/corrections", "{\"activate\": [%d]}".formatted(waiting)).refused(ErrorCode.CHECK_FAILED);
        }

        List<Call> calls = delivered(table);
        assertThat(calls).map(call -> call.text("/type")).containsExactly("held", "warned", "correction", "held");
        assertThat(calls).allSatisfy(call -> assertThat(call.body()).doesNotContain("planted"));
        assertThat(calls.get(0).text("/url")).endsWith("/loads/" + held);
        assertThat(calls.get(0).text("/text")).endsWith("· positive: 1 key");
        assertThat(calls.get(2).text("/data/released/0/date")).isEqualTo("2024-03-01");
        assertThat(calls.get(2).text("/text"))
                .endsWith("Load %s for 2024-03-01, which a check had held, was let in.".formatted(held));
        assertThat(calls.get(1).body()).contains("{\"name\":\"@small\",\"keys\":2}", "＠small: 2 keys");
    }

    @Test
    void theCheckOnNullsIsNamedInTheWebhooksLanguage(@Autowired MessageSource messages) {
        TableUnderTest table = hooked("", ID_AND_VALUE);
        table.delta(1, "id,v", IntStream.range(0, 11).mapToObj(id -> id + ",a").collect(joining("\n")))
                .ok();
        table.delta(2, "id,v", IntStream.range(0, 11).mapToObj(id -> id + ",").collect(joining("\n")))
                .refused(ErrorCode.CHECK_FAILED);

        assertThat(delivered(table).get(0).body()).contains("{\"name\":\"nulls in v\",\"column\":\"v\",\"keys\":11}");
        assertThat(new Alert.FailedChecks.Failed("nulls in v", "v", 11)
                        .describe(new AlertWords(messages, Locale.CHINESE)))
                .isEqualTo("· v 变为空值：11 个主键");
    }

    @Test
    void aMissedDayIsToldOnceByAllInstances(
            @Autowired Tables tables, @Autowired Deadlines deadlines, @Autowired Outbox outbox) throws Exception {
        clock.moveTo(Instant.parse("2024-03-02T07:00:00Z"));
        TableUnderTest table = hooked("", ID_AND_VALUE.replace("\"key\"", "\"due\": \"06:00\", \"key\""));
        OverdueAlerts running = new OverdueAlerts(tables, deadlines, outbox, clock);
        for (int day = 0; day < 2; day++) {
            clock.passDays(day);
            running.look();
            new OverdueAlerts(tables, deadlines, outbox, clock).look();
        }
        assertThat(delivered(table))
                .map(call -> call.text("/type") + " " + call.text("/data/date"))
                .containsExactly("overdue 2024-03-01", "overdue 2024-03-02");
        api.delete(table.path() + "?confirm=" + table.name()).ok();
    }

    @Test
    void eachChatGetsItsOwnFormWithNamesAsText() throws Exception {
        TableUnderTest table = hooked("chat_", ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        String longNames =
                IntStream.range(0, 30).mapToObj(index -> index + "长".repeat(90)).collect(Collectors.joining(","));
        table.delta(
                        2,
                        "id,v,<!channel> <@all> [a](https://b),\"<at user_id=all>\n&\"," + longNames,
                        "1,a" + ",x".repeat(32))
                .ok();

        Call slack = LISTENER.awaitCalls("slack", table.name(), 1).get(0);
        assertThat(slack.text("/blocks/0/text/type")).isEqualTo("plain_text");
        assertThat(slack.text("/blocks/1/elements/0/text"))
                .matches("<https://lalian.example/admin/tables/hook_\\w+/loads/\\d+>");
        Call dingTalk = LISTENER.awaitCalls("dingtalk", table.name(), 1).get(0);
        String millis = dingTalk.url().getRawQuery().replaceAll(".*timestamp=(\\d{13}).*", "$1");
        String secret = WebhookListener.ROBOT_SECRET;
        assertThat(dingTalk.url().getRawQuery())
                .isEqualTo(
                        "key=%s&timestamp=%s&sign=%s",
                        WebhookListener.URL_TOKEN,
                        millis,
                        URLEncoder.encode(hmac(secret.getBytes(UTF_8), millis + "\n" + secret), UTF_8));
        Call feishu = LISTENER.awaitCalls("feishu", table.name(), 1).get(0);
        assertThat(feishu.text("/timestamp")).hasSize(10);
        assertThat(feishu.text("/sign"))
                .isEqualTo(hmac((feishu.text("/timestamp") + "\n" + secret).getBytes(UTF_8), ""));
        Call weCom = LISTENER.awaitCalls("wecom", table.name(), 1).get(0);
        assertThat(weCom.text("/text/content")).contains("32 个字段", "https://lalian.example/admin");
        assertThat(List.of(
                        slack.text("/blocks/0/text/text"),
                        dingTalk.text("/text/content"),
                        feishu.text("/content/text"),
                        weCom.text("/text/content")))
                .allSatisfy(text -> {
                    assertThat(text)
                            .startsWith("Lalian")
                            .contains("＜!channel＞ ＜＠all＞ ［a］(https：//b)", "＜at user_id=all＞ ＆", "…")
                            .doesNotContain("<", "@");
                    assertThat(text.getBytes(UTF_8).length).isLessThanOrEqualTo(2_048);
                });
    }

    @Test
    void aReceiverThatHangsAndFailsHoldsUpNothingAndGetsItAllInTheEnd(CapturedOutput log) throws Exception {
        TableUnderTest table = hooked("shaky_", ID_AND_VALUE);
        CompletableFuture<Boolean> released =
                new CompletableFuture<Boolean>().completeOnTimeout(true, 1, TimeUnit.MINUTES);
        LISTENER.script(
                "shaky",
                exchange -> {
                    released.join();
                    answering(429, LISTENER.url("shaky"), "Retry-After", "600").handle(exchange);
                },
                answering(200, ""),
                answering(307, "", "Location", LISTENER.url("elsewhere")));
        try {
            table.delta(1, "id,v", "x,a").refused(INVALID_EXTRACT);
            LISTENER.awaitCalls("shaky", table.name(), 1);
            table.delta(2, "id,v", "x,a").refused(INVALID_EXTRACT);
            table.delta(1, "id,v", "1,a").ok();
            assertThat(delivered(table)).hasSize(2);
            // As another instance would.
            courier.deliver(webhook("shaky"));
            assertThat(LISTENER.calls("shaky", table.name())).hasSize(1);
            assertThat(api.atRoot().get("/actuator/prometheus").text())
                    .contains("lalian_webhook_waiting_alerts{webhook=\"shaky\"} 2");
        } finally {
            released.complete(true);
        }
        endPause("failures = 1 AND free_at > now() + INTERVAL '5 minutes'");
        LISTENER.awaitCalls("shaky", table.name(), 3);
        endPause("failures = 1");

        List<String> ids = LISTENER.awaitCalls("shaky", table.name(), 4).stream()
                .map(call -> call.text("/id"))
                .toList();
        assertThat(ids).containsExactly(ids.get(0), ids.get(1), ids.get(0), ids.get(0));
        assertThat(LISTENER.calls("elsewhere", "")).isEmpty();
        String scrape = api.atRoot().get("/actuator/prometheus").text();
        assertThat(scrape).contains("lalian_webhook_calls_total{outcome=\"failed\",webhook=\"shaky\"} 2");
        assertThat(log.getAll()).contains("did not take the alert " + ids.get(0) + " at try 2: status 307");
        assertThat(log.getAll()
                        + scrape
                        + jdbc.sql("SELECT o::text FROM outbox o")
                                .query(String.class)
                                .list())
                .doesNotContain(WebhookListener.URL_TOKEN, WebhookListener.JSON_SECRET, WebhookListener.ROBOT_SECRET);
    }

    @Test
    void aCallFailsByItsAnswersCodeOrByTakingTooLong() throws Exception {
        URI url = URI.create(LISTENER.url("robot"));
        Notice notice = new Notice(
                UUID.randomUUID(),
                "held",
                Instant.EPOCH,
                "a",
                "b",
                "c",
                JsonMapper.shared().createObjectNode());
        CompletableFuture<Boolean> released =
                new CompletableFuture<Boolean>().completeOnTimeout(true, 1, TimeUnit.MINUTES);
        LISTENER.script(
                "robot",
                answering(200, "{\"code\": 19021}"),
                answering(200, "{\"errcode\": 45009}"),
                answering(200, "{}"),
                answering(200, "<html>".repeat(100_000)),
                exchange -> {
                    answering(200, "{").handle(exchange);
                    exchange.getResponseBody().flush();
                    released.join();
                });
        WebhookClient client = new WebhookClient(WebhookClient.PATIENCE);
        Receiver weCom = new WeComReceiver(url);
        List<String> causes = new ArrayList<>();
        for (Receiver receiver : List.of(new FeishuReceiver(url, null), weCom, weCom, weCom)) {
            causes.add(
                    client.send(receiver, notice, Instant.EPOCH).orElseThrow().cause());
        }
        causes.add(new WebhookClient(Duration.ofMillis(200))
                .send(weCom, notice, Instant.EPOCH)
                .orElseThrow()
                .cause());
        released.complete(true);
        assertThat(causes)
                .containsExactly(
                        "code 19021",
                        "errcode 45009",
                        "an answer without errcode",
                        "an answer that is no JSON",
                        "no answer in time");
        assertThat(Stream.of(0, 1, 5, 2_000)
                        .map(failures -> Courier.backOff(failures, Duration.ofMinutes(15))
                                .toSeconds()))
                .containsExactly(1L, 2L, 32L, 900L);
    }

    @Test
    void theOutboxStaysBoundedAndAnErasureTakesNamesOutOfIt() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        jdbc.sql("""
                INSERT INTO outbox (webhook, id, table_id, event, occasion, raised_at, alert)
                SELECT w, gen_random_uuid(), t.id, 'NEW_FIELD', int4send(n), now() - days * INTERVAL '1 day', '{"fields": ["a"]}'
                FROM tables t, (VALUES ('removed', 1, 1, 31), ('removed', 2, 2, 8), ('removed', 3, 3, 6)) v (w, first, last, days), generate_series(first, last) n
                WHERE name = ?
                UNION ALL
                SELECT 'flooded', gen_random_uuid(), 0, 'REFUSED', int4send(n), now(), '{}' FROM generate_series(1, 10002) n""").param(table.name()).update();
        try {
            courier.tidy();
            api.post(table.path() + "/erasures", "{\"keys\": [[1]]}").ok();
            assertThat(jdbc.sql("""
                    SELECT concat_ws(' ', webhook, count(*), count(alert), max(alert)) FROM outbox
                    WHERE webhook IN ('flooded', 'removed') GROUP BY webhook ORDER BY webhook""").query(String.class).list())
                    .containsExactly("flooded 10002 10000 {}", "removed 2 1 {\"fields\": []}");
        } finally {
            jdbc.sql("DELETE FROM outbox WHERE webhook IN ('flooded', 'removed')")
                    .update();
        }
    }

    private TableUnderTest hooked(String prefix, String definition) {
        TableUnderTest table = new TableUnderTest(api, "hook_" + prefix + newTableName());
        table.define(definition).ok();
        return table;
    }

    private Webhook webhook(String name) {
        return webhooks.all().stream()
                .filter(webhook -> webhook.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** All that the webhook for programs is to get about the table. This thread races the service's own for each. */
    private List<Call> delivered(TableUnderTest table) {
        ServiceProcess.patiently().until(() -> {
            courier.deliver(webhook("program"));
            return jdbc.sql("SELECT count(alert) = 0 FROM outbox WHERE webhook = 'program'")
                    .query(Boolean.class)
                    .single();
        });
        return LISTENER.calls("program", table.name());
    }

    /** Waits until the shaky webhook rests like this, and lets it go on. */
    private void endPause(String condition) {
        ServiceProcess.patiently()
                .until(() ->
                        jdbc.sql("UPDATE webhook_turns SET free_at = now() WHERE webhook = 'shaky' AND " + condition)
                                        .update()
                                == 1);
        jdbc.sql("UPDATE outbox SET next_try_at = now() WHERE webhook = 'shaky' AND tries > 0")
                .update();
    }

    private static String hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
    }
}
