package dev.lalian.alert;

import dev.lalian.common.RepeatedWork;
import java.time.Duration;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Runs the alerts' work beside the calls. Each webhook has a thread of its own, so one that hangs holds up nothing else. */
@Component
class AlertThreads implements SmartLifecycle {

    private static final Duration LOOK_FOR_ALERTS = Duration.ofMillis(500);
    private static final Duration LOOK_FOR_OVERDUE = Duration.ofSeconds(5);
    private static final Duration TIDY = Duration.ofMinutes(1);

    private final RepeatedWork threads = new RepeatedWork();
    private final Webhooks webhooks;
    private final Courier courier;
    private final OverdueAlerts overdue;

    AlertThreads(Webhooks webhooks, Courier courier, OverdueAlerts overdue) {
        this.webhooks = webhooks;
        this.courier = courier;
        this.overdue = overdue;
    }

    @Override
    public void start() {
        // Even without webhooks, since the outbox may hold the alerts of some that have been removed.
        threads.repeat("alerts-tidy", TIDY, courier::tidy);
        if (!webhooks.all().isEmpty()) {
            threads.repeat("alerts-overdue", LOOK_FOR_OVERDUE, overdue::look);
        }
        webhooks.all()
                .forEach(webhook ->
                        threads.repeat("webhook-" + webhook.name(), LOOK_FOR_ALERTS, () -> courier.deliver(webhook)));
    }

    /** A call that is cut short is made again when its turn has run out. */
    @Override
    public void stop() {
        threads.stop();
    }

    @Override
    public boolean isRunning() {
        return threads.isRunning();
    }
}
