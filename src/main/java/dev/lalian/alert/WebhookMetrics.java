package dev.lalian.alert;

import io.micrometer.core.instrument.MeterRegistry;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** Shows whether alerts get through. A webhook is labelled with its name alone. */
@Component
class WebhookMetrics {
    private final MeterRegistry meters;

    WebhookMetrics(Outbox outbox, MeterRegistry meters, PrometheusRegistry registry) {
        this.meters = meters;
        gauge("waiting_alerts", "Alerts that the webhook has yet to take.", outbox, Outbox.Waiting::alerts)
                .register(registry);
        gauge(
                        "oldest_waiting_seconds",
                        "How long the oldest of them has waited, or 0.",
                        outbox,
                        Outbox.Waiting::oldestSeconds)
                .register(registry);
    }

    void called(Webhook webhook, boolean delivered) {
        meters.counter("lalian.webhook.calls", "webhook", webhook.name(), "outcome", delivered ? "delivered" : "failed")
                .increment();
    }

    void gaveUp(Outbox.Tally dropped) {
        meters.counter("lalian.webhook.dropped.alerts", "webhook", dropped.webhook())
                .increment((double) dropped.alerts());
    }

    private static GaugeWithCallback.Builder gauge(
            String name, String help, Outbox outbox, ToDoubleFunction<Outbox.Waiting> value) {
        return GaugeWithCallback.builder()
                .name("lalian_webhook_" + name)
                .help(help)
                .labelNames("webhook")
                .callback(gauge -> outbox.waiting()
                        .forEach(waiting -> gauge.call(value.applyAsDouble(waiting), waiting.webhook())));
    }
}
