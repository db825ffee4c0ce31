package dev.lalian.model;

import dev.lalian.common.Settings;
import dev.lalian.db.embedded.EmbeddedDatabase;
import dev.lalian.support.Api;
import dev.lalian.support.MovableClock;
import dev.lalian.support.ServiceProcess;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** The model's trials on two instances that take turns, so that what each remembers is often out of date. One of them is killed and started again. */
class TwoInstancesTest {
    private static final int STEPS = 30;

    /** No retention, which would need their clocks. */
    private static final List<Long> SEEDS = List.of(5L);

    @Test
    void aTableEqualsItsActiveLoadsWhicheverInstanceTakesACall(@TempDir Path temporary) throws Exception {
        Settings settings = new Binder(new MapConfigurationPropertySource(
                        Map.of("lalian.data-dir", temporary.resolve("database").toString())))
                .bindOrCreate("lalian", Settings.class);
        try (EmbeddedDatabase database = new EmbeddedDatabase(settings);
                Instances instances = new Instances(temporary.resolve("data"), database)) {
            Random random = new Random(1);
            Api api = new Api(() -> instances.ports[random.nextInt(4) / 3])
                    .as(instances.running.get(0).adminToken());
            for (long seed : SEEDS) {
                new Trial(new TableUnderTest(api, "trial_" + seed), seed, new MovableClock()).run(STEPS, step -> {
                    if (seed == SEEDS.get(0) && step == STEPS / 2) {
                        instances.restartFirst();
                    }
                });
            }
        }
    }

    private static final class Instances implements AutoCloseable {
        final List<ServiceProcess> running = new ArrayList<>();
        final int[] ports = new int[2];
        private final Path data;
        private final String[] login;

        Instances(Path data, EmbeddedDatabase database) throws IOException {
            this.data = data;
            this.login = new String[] {
                "spring.datasource.url=" + database.getJdbcUrl(),
                "spring.datasource.username=" + database.getUsername(),
                "spring.datasource.password=" + database.getPassword()
            };
            running.add(new ServiceProcess(data, login));
            running.add(new ServiceProcess(data, login));
            ports[0] = running.get(0).api().port();
            ports[1] = running.get(1).api().port();
        }

        void restartFirst() {
            try {
                running.get(0).kill();
                running.set(0, new ServiceProcess(data, login));
                ports[0] = running.get(0).api().port();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        @Override
        public void close() {
            running.forEach(ServiceProcess::close);
        }
    }
}
