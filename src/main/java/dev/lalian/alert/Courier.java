package dev.lalian.alert;

import dev.lalian.alert.receiver.Notice;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.MessageSource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Takes alerts from the outbox to their webhooks. An alert leaves the outbox only after its receiver has taken it. */
@Component
class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    /** Between two tries of one alert. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

    /** Between any two calls of a webhook that fails, so that a long outbox does not pelt it. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);

    private final WebhookClient client = new WebhookClient(WebhookClient.PATIENCE);
    private final Webhooks webhooks;
    private final Outbox outbox;
    private final WebhookTurns turns;
    private final WebhookMetrics metrics;
    private final MessageSource messages;
    private final JsonMapper json;
    private final Clock clock;

    Courier(
            Webhooks webhooks,
            Outbox outbox,
            WebhookTurns turns,
            WebhookMetrics metrics,
            MessageSource messages,
            JsonMapper json,
            Clock clock) {
        this.webhooks = webhooks;
        this.outbox = outbox;
        this.turns = turns;
        this.metrics = metrics;
        this.messages = messages;
        this.json = json;
        this.clock = clock;
    }

    /** Sends for as long as there is an alert to try and the webhook may be called. */
    void deliver(Webhook webhook) throws InterruptedException {
        for (Optional<WebhookTurns.Turn> turn = turns.take(webhook); turn.isPresent(); turn = turns.take(webhook)) {
            Optional<Outbox.Entry> entry = outbox.next(webhook);
            if (entry.isEmpty()) {
                // Another instance has just sent the last one.
                turns.end(turn.get(), Duration.ZERO, turn.get().failures());
                return;
            }
            send(webhook, turn.get(), entry.get());
        }
    }

    /** Keeps the outbox within its bounds. */
    void tidy() {
        for (Outbox.Tally dropped : outbox.giveUpOld()) {
            metrics.gaveUp(dropped);
            LOG.error(
                    "Gave up {} alerts for the webhook {}. At most {} wait, for up to {} days.",
                    dropped.alerts(),
                    dropped.webhook(),
                    Outbox.MOST_WAITING,
                    Outbox.DAYS_TRIED);
        }
        outbox.forgetOld();
    }

    private void send(Webhook webhook, WebhookTurns.Turn turn, Outbox.Entry entry) throws InterruptedException {
        Duration pace = webhook.receiver().pace();
        Optional<WebhookClient.Failure> failure =
                client.send(webhook.receiver(), notice(webhook, entry), clock.instant());
        metrics.called(webhook, failure.isEmpty());
        if (failure.isEmpty()) {
            outbox.delivered(entry);
            turns.end(turn, pace, 0);
            if (turn.failures() > 0) {
                LOG.info("The webhook {} takes alerts again.", webhook.name());
            }
            return;
        }
        LOG.warn(
                "The webhook {} did not take the alert {} at try {}: {}.",
                webhook.name(),
                entry.id(),
                entry.tries() + 1,
                failure.get().cause());
        outbox.postpone(entry, backOff(entry.tries(), LONGEST_WAIT));
        Duration asked = Collections.min(List.of(failure.get().retryAfter(), LONGEST_WAIT));
        turns.end(
                turn,
                Collections.max(List.of(pace, asked, backOff(turn.failures(), LONGEST_REST))),
                turn.failures() + 1);
    }

    /** A second, and twice as long for each earlier failure. */
    static Duration backOff(int earlierFailures, Duration longest) {
        return Duration.ofSeconds((long) Math.min(Math.pow(2, earlierFailures), (double) longest.toSeconds()));
    }

    private Notice notice(Webhook webhook, Outbox.Entry entry) {
        AlertWords words = new AlertWords(messages, webhook.language());
        Alert alert = entry.alert();
        return new Notice(
                entry.id(),
                entry.event().word(),
                entry.raisedAt(),
                words.title(entry.event(), alert),
                words.details(alert),
                webhooks.linkTo(alert),
                json.valueToTree(alert));
    }
}
