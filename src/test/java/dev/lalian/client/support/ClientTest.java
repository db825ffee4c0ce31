package dev.lalian.client.support;

import com.zaxxer.hikari.HikariDataSource;
import dev.lalian.support.ServiceTest;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;

/** A test of commands against the running service, with databases of its own to read from and copy to. */
public abstract class ClientTest extends ServiceTest {
    /** Runs commands as an admin. */
    protected CommandRunner lalian;

    @TempDir
    protected Path directory;

    @Autowired
    private DataSource serviceDatabase;

    private final List<ScratchDatabase> databases = new ArrayList<>();

    @BeforeEach
    void findService() {
        lalian = new CommandRunner(
                Map.of("LALIAN_URL", "http://127.0.0.1:" + api.port(), "LALIAN_TOKEN", ADMIN_TOKEN), null);
    }

    @AfterEach
    void dropDatabases() {
        databases.forEach(ScratchDatabase::drop);
    }

    protected ScratchDatabase newMariaDb() throws IOException {
        return kept(MariaDbServer.shared().newDatabase(newTableName(), directory));
    }

    /** A schema beside the service's. */
    protected ScratchDatabase newPostgres() throws IOException, SQLException {
        HikariDataSource pool = serviceDatabase.unwrap(HikariDataSource.class);
        String schema = newTableName();
        jdbc.sql("CREATE SCHEMA " + schema).update();
        String url = pool.getJdbcUrl().split("\\?", 2)[0] + "?currentSchema=" + schema;
        return kept(ScratchDatabase.of(
                url, pool.getUsername(), pool.getPassword(), directory, "DROP SCHEMA " + schema + " CASCADE"));
    }

    private ScratchDatabase kept(ScratchDatabase database) {
        databases.add(database);
        return database;
    }
}
