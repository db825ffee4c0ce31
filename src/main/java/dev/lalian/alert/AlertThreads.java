package dev.lalian.alert;

import dev.lalian.common.RedactedFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Runs the alerts' work beside the calls. Each webhook has a thread of its own, so one that hangs holds up nothing else. */
@Component
class AlertThreads implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(AlertThreads.class);
    private static final Duration LOOK_FOR_ALERTS = Duration.ofMillis(500);
    private static final Duration LOOK_FOR_OVERDUE = Duration.ofSeconds(5);
    private static final Duration TIDY = Duration.ofMinutes(1);

    private final List<ScheduledExecutorService> threads = new CopyOnWriteArrayList<>();
    private final Webhooks webhooks;
    private final Courier courier;
    private final OverdueAlerts overdue;

    private interface Work {
        void run() throws InterruptedException;
    }

    AlertThreads(Webhooks webhooks, Courier courier, OverdueAlerts overdue) {
        this.webhooks = webhooks;
        this.courier = courier;
        this.overdue = overdue;
    }

    @Override
    public void start() {
        // Even without webhooks, since the outbox may hold the alerts of some that have been removed.
        repeat("alerts-tidy", TIDY, courier::tidy);
        if (!webhooks.all().isEmpty()) {
            repeat("alerts-overdue", LOOK_FOR_OVERDUE, overdue::look);
        }
        webhooks.all()
                .forEach(webhook ->
                        repeat("webhook-" + webhook.name(), LOOK_FOR_ALERTS, () -> courier.deliver(webhook)));
    }

    /** A call that is cut short is made again when its turn has run out. */
    @Override
    public void stop() {
        threads.forEach(ScheduledExecutorService::shutdownNow);
        threads.clear();
    }

    @Override
    public boolean isRunning() {
        return !threads.isEmpty();
    }

    private void repeat(String name, Duration interval, Work work) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(name + "-");
        factory.setDaemon(true);
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(factory);
        threads.add(thread);
        AtomicBoolean failing = new AtomicBoolean();
        Runnable once = () -> {
            try {
                work.run();
                failing.set(false);
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException | OutOfMemoryError failure) {
                // Once, and not twice a second for as long as the database is away.
                if (!failing.getAndSet(true) && !thread.isShutdown()) {
                    LOG.warn("The work of {} is put off.", name, new RedactedFailure(failure));
                }
            }
        };
        var unused =
                thread.scheduleWithFixedDelay(once, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }
}
