package dev.lalian.db;

import dev.lalian.common.CannotStart;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** Refuses a database that cannot serve, before anything is created in it. */
@Component
class DatabaseRequirements implements FlywayMigrationStrategy {
    private static final int OLDEST_VERSION = 15;

    @Override
    public void migrate(Flyway flyway) {
        DataSource database = flyway.getConfiguration().getDataSource();
        JdbcClient jdbc = JdbcClient.create(database);
        requireFitServer(jdbc);
        requireTransactions(database);
        requireClearSchema(jdbc);
        MigrationInfo last = flyway.info().current();
        if (last != null && last.isVersioned()) {
            // Flyway itself would pass over migrations that it does not know.
            StoredFormat.of(flyway).requireReadable("The database", last.getVersion());
            MisplacedCatalog.move(jdbc);
            // Only a migration that commits as it goes can be left half done, and those are safe to run again.
            Sql.of("DELETE FROM lalian.flyway_schema_history WHERE NOT success").update(jdbc);
        }
        flyway.migrate();
    }

    private static void requireFitServer(JdbcClient jdbc) {
        Server server = Sql.of("""
                    SELECT current_setting('server_version_num')::integer / 10000 AS version,
                           current_setting('server_encoding') AS encoding
                    """).on(jdbc).query(Server.class).single();
        if (server.version() < OLDEST_VERSION) {
            throw new CannotStart(
                    "The database is PostgreSQL " + server.version() + ".",
                    "Use PostgreSQL " + OLDEST_VERSION + " or newer.");
        }
        if (!server.encoding().equals("UTF8")) {
            throw new CannotStart(
                    "The database's encoding is " + server.encoding() + ", which cannot hold every text.",
                    "Use a database created with ENCODING 'UTF8'.");
        }
        if (ReadOnlyServer.isAnswering(jdbc)) {
            throw new CannotStart(
                    "The database is read-only: it is a standby, or has default_transaction_read_only on.",
                    "Name the primary in SPRING_DATASOURCE_URL.");
        }
    }

    /** A role that was given its other schemas may not be allowed to make this one, which came later. */
    private static void requireClearSchema(JdbcClient jdbc) {
        boolean allowed = Sql.of("""
                SELECT coalesce(has_schema_privilege(to_regnamespace('warehouse_clear')::oid, 'CREATE'),
                                has_database_privilege(current_database(), 'CREATE'))""").on(jdbc).query(Boolean.class).single();
        if (!allowed) {
            throw new CannotStart(
                    "The service's role may not create the schema warehouse_clear, or views in it.",
                    "As the database's owner, run CREATE SCHEMA warehouse_clear AUTHORIZATION <the service's role>, or give the role that schema if it exists. Nothing was changed.");
        }
    }

    private static void requireTransactions(DataSource database) {
        try {
            new TransactionTemplate(new JdbcTransactionManager(database))
                    .executeWithoutResult(transaction -> Sql.of("SELECT").runOn(JdbcClient.create(database)));
        } catch (DataAccessException | TransactionException refused) {
            throw new CannotStart(
                    "The database did not keep a transaction open: "
                            + NestedExceptionUtils.getMostSpecificCause(refused).getMessage(),
                    "If a pooler is between, put it in transaction or session mode, not in statement mode.");
        }
    }

    private record Server(int version, String encoding) {}
}
