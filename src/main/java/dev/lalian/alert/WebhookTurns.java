package dev.lalian.alert;

import dev.lalian.db.Sql;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Lets one instance at a time call a webhook, and keeps the pauses between calls. A turn is a row and no lock, so it needs no
 * connection while a receiver hangs, works behind a pooler, and runs out if its instance dies.
 */
@Repository
class WebhookTurns {
    private static final Duration LONGEST_TURN = WebhookClient.PATIENCE.multipliedBy(3);

    private final JdbcClient jdbc;

    /** @param failures how many calls in a row have failed before it */
    record Turn(String webhook, OffsetDateTime freeAt, int failures) {}

    WebhookTurns(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Empty if there is nothing to send, or the webhook is being called, or it rests. */
    Optional<Turn> take(Webhook webhook) {
        return Sql.of("""
                INSERT INTO webhook_turns AS t (webhook, free_at)
                SELECT :webhook, now() + :millis * INTERVAL '1 millisecond' WHERE {hasReady}
                ON CONFLICT (webhook) DO UPDATE SET free_at = excluded.free_at WHERE t.free_at <= now()
                RETURNING webhook, free_at, failures""")
                .bind("webhook", webhook.name())
                .bind("millis", LONGEST_TURN.toMillis())
                .with("hasReady", Outbox.hasReady(webhook))
                .on(jdbc)
                .query(Turn.class)
                .optional();
    }

    /** It does nothing if the turn has run out and another has been taken. */
    void end(Turn turn, Duration pause, int failures) {
        Sql.of("""
                UPDATE webhook_turns SET free_at = now() + :millis * INTERVAL '1 millisecond', failures = :failures
                WHERE webhook = :webhook AND free_at = :taken""")
                .bind("millis", pause.toMillis())
                .bind("failures", failures)
                .bind("webhook", turn.webhook())
                .bind("taken", turn.freeAt())
                .update(jdbc);
    }
}
