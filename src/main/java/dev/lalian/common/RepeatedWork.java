package dev.lalian.common;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Repeats pieces of work, each on a thread of its own, so that one which hangs holds up nothing else. */
public final class RepeatedWork {
    private static final Logger LOG = LoggerFactory.getLogger(RepeatedWork.class);

    private final List<ScheduledExecutorService> threads = new CopyOnWriteArrayList<>();

    public interface Work {
        void run() throws InterruptedException;
    }

    public void stop() {
        threads.forEach(ScheduledExecutorService::shutdownNow);
        threads.clear();
    }

    public boolean isRunning() {
        return !threads.isEmpty();
    }

    public void repeat(String name, Duration interval, Work work) {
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
