package dev.lalian.support;

import dev.lalian.Lalian;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/**
 * A test of the running service over HTTP. All subclasses share one service and one database, as long as they add no
 * Spring configuration of their own, so each test works on tables of its own.
 */
@SpringBootTest(
        classes = Lalian.class,
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"lalian.admin-token=" + ServiceTest.ADMIN_TOKEN, "lalian.demo=true"})
@Import(MovableClock.class)
public abstract class ServiceTest {
    public static final String ADMIN_TOKEN = "admin-token-of-the-tests";

    /** Calls as an admin. */
    protected Api api;

    protected Api anonymous;

    @Autowired
    protected JdbcClient jdbc;

    @Autowired
    protected MovableClock clock;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry settings) throws IOException {
        TestDatabase.configure(settings);
        IdentityProvider.SHARED.configure(settings);
        WebhookListener.SHARED.configure(settings);
    }

    @Autowired
    void connect(@Value("${local.server.port}") int port) {
        anonymous = new Api(port);
        api = anonymous.as(ADMIN_TOKEN);
    }

    @AfterEach
    void resetClock() {
        clock.reset();
    }

    protected TableUnderTest newTable(String definition) {
        TableUnderTest table = new TableUnderTest(api, newTableName());
        table.define(definition).ok();
        return table;
    }

    /** One of a table's relations in storage, for a test that must get behind the service's back. */
    protected String relation(TableUnderTest table, String role) {
        long storage = jdbc.sql("SELECT storage_id FROM tables WHERE name = ?")
                .param(table.name())
                .query(Long.class)
                .single();
        return "lalian_data.t" + storage + "_" + role;
    }

    protected boolean onCitus() {
        return jdbc.sql("SELECT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')")
                .query(Boolean.class)
                .single();
    }

    protected static String newTableName() {
        return "t_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    }
}
