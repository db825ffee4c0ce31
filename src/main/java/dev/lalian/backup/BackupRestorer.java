package dev.lalian.backup;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.common.CannotStart;
import dev.lalian.db.MigrationScripts;
import dev.lalian.db.StoredFormat;
import dev.lalian.table.Tables;
import dev.lalian.table.Topology;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** Fills an empty database from a backup, wholly or not at all, before the service listens or applies any waiting load. */
@Service
class BackupRestorer implements SmartInitializingSingleton {

    private static final Logger LOG = LoggerFactory.getLogger(BackupRestorer.class);
    private static final Caller OPERATOR = Caller.allPowerful("operator");

    private static final int MOST_COMMITS_A_SECOND = 200;

    private final String backupPath;
    private final RestoreWorkspace workspace;
    private final RelationFiller filler;
    private final RestoredRelations generated;
    private final Topology topology;
    private final Audit audit;
    private final Flyway flyway;
    private final MigrationScripts migrations;
    private final Tables tables;
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    BackupRestorer(
            @Value("${lalian.restore:}") String backupPath,
            RestoreWorkspace workspace,
            RelationFiller filler,
            RestoredRelations generated,
            Topology topology,
            Audit audit,
            Flyway flyway,
            MigrationScripts migrations,
            Tables tables,
            JdbcClient jdbc,
            TransactionTemplate transactions) {
        this.backupPath = backupPath;
        this.workspace = workspace;
        this.filler = filler;
        this.generated = generated;
        this.topology = topology;
        this.audit = audit;
        this.flyway = flyway;
        this.migrations = migrations;
        this.tables = tables;
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    @Override
    public void afterSingletonsInstantiated() {
        if (backupPath.isBlank()) {
            discardUnfinished();
        } else {
            from(Path.of(backupPath).toAbsolutePath());
        }
    }

    void from(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new CannotStart(
                    "There is no file to read at " + file + ".", "Give --lalian.restore the path of a backup.");
        }
        BackupManifest manifest = checkAndRestore(file);
        topology.awaitCommits();
        LOG.info("Restored the backup of {}. Leave lalian.restore out of the next start.", manifest.takenAt());
    }

    private BackupManifest checkAndRestore(Path file) {
        StoredFormat format = StoredFormat.of(flyway);
        try {
            // This transaction only keeps other restores out, until it makes the finished one visible.
            return transactions.execute(transaction -> {
                requireNoOtherRestore();
                requireEmpty();
                check(file, format);
                LOG.info("The backup {} is whole. Restoring it.", file);
                return restore(file, format);
            });
        } catch (UncheckedIOException damage) {
            throw new CannotStart(
                    "%s is cut off or damaged, or is no backup of Lalian: %s."
                            .formatted(
                                    file,
                                    NestedExceptionUtils.getMostSpecificCause(damage)
                                            .getMessage()),
                    "Copy it again, or use another backup. Nothing was changed.");
        } catch (DataAccessException | TransactionException failure) {
            throw new CannotStart(
                    "The database did not take the backup: "
                            + failure.getMostSpecificCause().getMessage(),
                    "Put that right and start again. Nothing was changed.");
        } finally {
            discardUnfinished();
        }
    }

    private void requireNoOtherRestore() {
        if (!workspace.claim()) {
            throw new CannotStart(
                    "Another instance is restoring a backup into this database.",
                    "Wait until it is done, and start without lalian.restore. Nothing was changed.");
        }
    }

    /** A table that was dropped counts, because the restore would overwrite its audit trail. */
    private void requireEmpty() {
        if (audit.mentionsAnyTable() || !tables.all().isEmpty()) {
            throw new CannotStart(
                    "A backup is restored only into an empty database, and this one has or has had tables.",
                    "To use it as it is, start without lalian.restore. To restore, name a new database or a new"
                            + " LALIAN_DATA_DIR. Nothing was changed.");
        }
    }

    /** The checksum is at the end, so without this pass damage would show late, and as some error of the database. */
    private static void check(Path file, StoredFormat format) {
        try (BackupReader reader = new BackupReader(file)) {
            format.requireReadable("The backup", reader.format());
            BackupManifest manifest = reader.manifest();
            for (int left = manifest.catalog().size() + manifest.data().size(); left > 0; left--) {
                reader.rows(OutputStream.nullOutputStream());
            }
            reader.end();
        } catch (IOException damage) {
            throw new UncheckedIOException(damage);
        }
    }

    private BackupManifest restore(Path file, StoredFormat format) {
        workspace.discard();
        try (BackupReader reader = new BackupReader(file)) {
            MigrationVersion written = reader.format();
            BackupManifest manifest = reader.manifest();

            workspace.create(() -> {
                migrations.runUpTo(format, written);
                filler.catalog(manifest, reader);
                migrations.runAfter(format, written);
                tables.skipRevisions(revisionsSince(manifest.takenAt()));
            });
            generated.restore(manifest, reader);
            reader.end();

            // An instance that was running all along may have been given a table meanwhile.
            Tables.LOCK_OUT_ALL.update(jdbc);
            requireEmpty();
            workspace.reveal();
            audit.record(
                    OPERATOR,
                    "restore-backup",
                    null,
                    null,
                    "The backup of %s, in format %s.".formatted(manifest.takenAt(), written));
            return manifest;
        } catch (IOException damage) {
            throw new UncheckedIOException(damage);
        }
    }

    /** More than a table can have had since then. A copy may have taken those, so their numbers must never mean anything else. */
    private static long revisionsSince(Instant backup) {
        return MOST_COMMITS_A_SECOND
                * Math.max(60, Duration.between(backup, Instant.now()).toSeconds());
    }

    /** What a failed or killed restore left only takes up room, so the service can do without its removal. */
    private void discardUnfinished() {
        try {
            transactions.executeWithoutResult(transaction -> {
                if (workspace.exists() && workspace.claim()) {
                    workspace.discard();
                }
            });
        } catch (DataAccessException | TransactionException failure) {
            LOG.warn("What an unfinished restore left stays until the next start: {}", failure.getMessage());
        }
    }
}
