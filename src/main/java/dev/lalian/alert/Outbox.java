package dev.lalian.alert;

import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The alerts that wait for their webhooks. Its times are the database's, on which all instances agree. */
@Repository
class Outbox {
    static final int MOST_WAITING = 10_000;
    static final int DAYS_TRIED = 7;
    private static final int DAYS_REMEMBERED = 30;
    private static final int MOST_REMEMBERED = 10_000;

    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final Webhooks webhooks;

    /** @param tries those that have failed */
    record Entry(long number, UUID id, AlertEvent event, Instant raisedAt, Alert alert, int tries) {}

    /** How many of a webhook's alerts something is true of. */
    record Tally(String webhook, long alerts) {}

    record Waiting(String webhook, long alerts, double oldestSeconds) {}

    Outbox(JdbcClient jdbc, JsonMapper json, Webhooks webhooks) {
        this.jdbc = jdbc;
        this.json = json;
        this.webhooks = webhooks;
    }

    boolean isWanted(AlertEvent event, Table table) {
        return !webhooks.wanting(event, table).isEmpty();
    }

    /**
     * In the caller's transaction. It sends no statement unless a webhook wants the alert.
     *
     * @param occasion a webhook gets one alert of the table and the event for it, however often that is raised
     */
    void raise(AlertEvent event, Table table, String occasion, Alert alert) {
        List<Webhook> wanting = webhooks.wanting(event, table);
        if (wanting.isEmpty()) {
            return;
        }
        Sql.of("""
                INSERT INTO outbox (webhook, id, table_id, event, occasion, alert)
                SELECT unnest(:webhooks), :id, :table, :event, sha256(convert_to(:occasion, 'UTF8')), :alert
                ON CONFLICT DO NOTHING""")
                .bind("webhooks", wanting.stream().map(Webhook::name).toArray(String[]::new))
                .bind("id", UUID.randomUUID())
                .bind("table", table.id())
                .bind("event", event.name())
                .bind("occasion", occasion)
                .bind("alert", json.writeValueAsString(alert))
                .update(jdbc);
    }

    /** Takes the names of new fields out of the table's waiting alerts. */
    void forgetFieldNames(Table table) {
        Sql.of("""
                UPDATE outbox SET alert = jsonb_set(alert::jsonb, ARRAY['fields'], '[]')::text
                WHERE table_id = :table AND event = 'NEW_FIELD' AND alert IS NOT NULL""").bind("table", table.id()).update(jdbc);
    }

    /** The condition that one of the webhook's alerts is to be tried now. */
    static Sql hasReady(Webhook webhook) {
        return Sql.of("EXISTS (SELECT FROM outbox WHERE {ready})").with("ready", ready(webhook));
    }

    /** One that has failed goes behind those that came meanwhile, so an alert that a receiver will not take holds up no other. */
    Optional<Entry> next(Webhook webhook) {
        return Sql.of("SELECT * FROM outbox WHERE {ready} ORDER BY next_try_at, number LIMIT 1")
                .with("ready", ready(webhook))
                .on(jdbc)
                .query(this::entry)
                .optional();
    }

    void delivered(Entry entry) {
        Sql.of("UPDATE outbox SET alert = NULL WHERE number = :number")
                .bind("number", entry.number())
                .update(jdbc);
    }

    void postpone(Entry entry, Duration wait) {
        Sql.of(
                        "UPDATE outbox SET tries = tries + 1, next_try_at = now() + :millis * INTERVAL '1 millisecond' WHERE number = :number")
                .bind("millis", wait.toMillis())
                .bind("number", entry.number())
                .update(jdbc);
    }

    /** Gives up the alerts that have waited too long, and the oldest of too many. Also those of webhooks that are no longer set. */
    List<Tally> giveUpOld() {
        return Sql.of("""
                WITH ranked AS (
                    SELECT number, raised_at, row_number() OVER (PARTITION BY webhook ORDER BY number DESC) AS place
                    FROM outbox WHERE alert IS NOT NULL),
                dropped AS (
                    UPDATE outbox SET alert = NULL
                    WHERE alert IS NOT NULL
                      AND number IN (SELECT number FROM ranked WHERE place > :most OR raised_at < now() - :days * INTERVAL '1 day')
                    RETURNING webhook)
                SELECT webhook, count(*) AS alerts FROM dropped GROUP BY webhook""")
                .bind("most", MOST_WAITING)
                .bind("days", DAYS_TRIED)
                .on(jdbc)
                .query(Tally.class)
                .list();
    }

    /** A flood of other alerts does not push out an overdue day, which would then be raised again. */
    void forgetOld() {
        Sql.of("""
                DELETE FROM outbox WHERE number IN (
                    SELECT number
                    FROM (SELECT number, event, raised_at, row_number() OVER (PARTITION BY webhook ORDER BY number DESC) AS place
                          FROM outbox WHERE alert IS NULL) ended
                    WHERE (place > :most AND event <> 'OVERDUE') OR raised_at < now() - :days * INTERVAL '1 day')""").bind("most", MOST_REMEMBERED).bind("days", DAYS_REMEMBERED).update(jdbc);
    }

    /** Of each webhook in the settings. */
    List<Waiting> waiting() {
        return Sql.of("""
                SELECT w.webhook, count(number) AS alerts, coalesce(extract(epoch FROM now() - min(raised_at)), 0) AS oldest_seconds
                FROM unnest(:webhooks) w (webhook) LEFT JOIN outbox o ON o.webhook = w.webhook AND alert IS NOT NULL
                GROUP BY w.webhook""")
                .bind("webhooks", webhooks.all().stream().map(Webhook::name).toArray(String[]::new))
                .on(jdbc)
                .query(Waiting.class)
                .list();
    }

    private static Sql ready(Webhook webhook) {
        return Sql.of("webhook = :webhook AND alert IS NOT NULL AND next_try_at <= now()")
                .bind("webhook", webhook.name());
    }

    private Entry entry(ResultSet row, int number) throws SQLException {
        AlertEvent event = AlertEvent.valueOf(row.getString("event"));
        return new Entry(
                row.getLong("number"),
                row.getObject("id", UUID.class),
                event,
                row.getObject("raised_at", OffsetDateTime.class).toInstant(),
                json.readValue(row.getString("alert"), event.facts()),
                row.getInt("tries"));
    }
}
