package dev.lalian.backup;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static java.util.stream.Collectors.toMap;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.capacity.Gate;
import dev.lalian.db.CopyOutStream;
import dev.lalian.db.DriverConnection;
import dev.lalian.db.Sql;
import dev.lalian.db.StoredFormat;
import dev.lalian.history.TableStorage;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.table.Topology;
import dev.lalian.warehouse.DerivedCatalog;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Savepoint;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.postgresql.PGConnection;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

/** Streams everything that one snapshot of the database holds. */
@Service
class Backups {

    private static final int ATTEMPTS = 5;

    /**
     * Whoever changes or drops one of these must first lock its table's {@code current}, or its summary's {@code parts}.
     * So a backup keeps just that one lock for each, and thousands fit in PostgreSQL's lock table.
     */
    private static final Pattern LOCKED_LATER =
            Pattern.compile("lalian_data\\.(t\\d+_(closed|journal|log|repeats)|s\\d+_(days|months))");

    private final Gate oneAtATime = new Gate(1);
    private final RelationInventory relations;
    private final Tables tables;
    private final Topology topology;
    private final TableStorage storage;
    private final Audit audit;
    private final Flyway flyway;
    private final JdbcClient jdbc;
    private final DriverConnection driver;
    private final TransactionTemplate snapshot;

    Backups(
            RelationInventory relations,
            Tables tables,
            Topology topology,
            TableStorage storage,
            Audit audit,
            Flyway flyway,
            JdbcClient jdbc,
            DriverConnection driver,
            PlatformTransactionManager transactions) {
        this.relations = relations;
        this.tables = tables;
        this.topology = topology;
        this.storage = storage;
        this.audit = audit;
        this.flyway = flyway;
        this.jdbc = jdbc;
        this.driver = driver;
        this.snapshot = new TransactionTemplate(transactions);
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    }

    void write(Caller caller, OutputStream file) throws IOException {
        caller.require(Role.ADMIN);
        if (caller.tables() != null) {
            throw FORBIDDEN.refusal(
                    "A backup holds every table, and the token \"%s\" is limited to some. Use an admin token for all tables.",
                    caller.name());
        }
        tables.all().stream()
                .filter(table -> table.schema().hasMasks())
                .forEach(table -> caller.requireUnmasked(table.name()));
        try (BackupWriter writer = new BackupWriter(file)) {
            Gate.Permit pass = oneAtATime
                    .enterIfFree()
                    .orElseThrow(() -> BUSY.refusal("Another backup is running. Try again when it is done."));
            // Closed before the last byte, so that a caller who has the file can ask for the next at once.
            try (pass) {
                audit.record(caller, "backup", null, null, "A backup of everything was begun.");
                copyAll(writer);
            }
            writer.finish();
        }
    }

    private void copyAll(BackupWriter writer) {
        // The database's format, which another instance of a later release may have migrated.
        MigrationVersion format = flyway.info().current().getVersion();
        if (!format.equals(StoredFormat.of(flyway).version())) {
            throw BUSY.refusal("The database has been upgraded. Take the backup from an instance of the new release.");
        }
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (snapshot.execute(transaction -> tryCopy(transaction, format, writer))) {
                return;
            }
        }
        throw BUSY.refusal("Definitions kept changing while the backup began. Try again shortly.");
    }

    /** False, with nothing written, if a relation of the snapshot was dropped before it could be locked. */
    private boolean tryCopy(TransactionStatus transaction, MigrationVersion format, BackupWriter writer) {
        ShortTransactions.NO_TIME_LIMITS.update(jdbc);
        BackupManifest manifest;
        try {
            manifest = lockSnapshot();
        } catch (BadSqlGrammarException | ConcurrencyFailureException dropped) {
            transaction.setRollbackOnly();
            return false;
        }
        copy(format, manifest, writer);
        return true;
    }

    /** Takes the snapshot, and keeps its relations from being dropped. */
    private BackupManifest lockSnapshot() {

        topology.holdEverythingStill(
                () -> Sql.join("; ", List.of(Tables.LOCK_OUT_WRITERS, DerivedCatalog.LOCK_OUT_WRITERS))
                        .update(jdbc));
        List<SavedRelation> catalog = relations.catalog();
        List<SavedRelation> data = relations.data();
        List<SavedRelation> lockedNow = Stream.concat(catalog.stream(), data.stream())
                .filter(relation -> !LOCKED_LATER.matcher(relation.name()).matches())
                .toList();
        Sql.of("LOCK {relations} IN ACCESS SHARE MODE")
                .with("relations", Sql.list(lockedNow, SavedRelation::name))
                .update(jdbc);
        return new BackupManifest(Instant.now(), catalog, data, relations.sequences(), months(), relations.sqlViews());
    }

    private Map<String, List<String>> months() {
        return tables.all().stream()
                .filter(table -> table.schema().period() != null)
                .collect(toMap(
                        Table::name,
                        table -> storage.months(table).stream()
                                .sorted()
                                .map(YearMonth::toString)
                                .toList()));
    }

    private void copy(MigrationVersion format, BackupManifest manifest, BackupWriter writer) {
        driver.use(connection -> {
            try {
                writer.begin(format, manifest);
                Savepoint beforeReading = connection.setSavepoint();
                for (List<SavedRelation> part : List.of(manifest.catalog(), manifest.data())) {
                    for (SavedRelation relation : part) {
                        CopyOutStream.send(
                                connection.unwrap(PGConnection.class),
                                relation.fill("COPY (SELECT {columns} FROM {relation}) TO STDOUT")
                                        .text(),
                                writer.rows());
                        writer.endRows();
                        // Frees the locks that reading took on the relation, its partitions and their indexes.
                        connection.rollback(beforeReading);
                    }
                }
                return manifest;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }
}
