package dev.lalian.extract.store;

import dev.lalian.common.fingerprint.FingerprintCache;
import dev.lalian.common.fingerprint.FingerprintCache.Held;
import dev.lalian.common.fingerprint.Fingerprints;
import dev.lalian.db.Sql;
import dev.lalian.extract.Extract;
import dev.lalian.extract.Upload;
import dev.lalian.extract.upload.ContentTypes;
import dev.lalian.format.DataFile;
import dev.lalian.format.TextFormat;
import dev.lalian.table.Partition;
import dev.lalian.table.row.LoadMode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Keeps each load's bytes. Full extracts in text of one partition share a {@link Pool}, and each adds only the lines that it lacks. */
@Component
public class ExtractStore {
    // A pool is deleted only with its last extract, so the lines of an expired extract can stay for this many more
    // loads.
    private static final int MOST_EXTRACTS_A_POOL = 60;
    private static final int MOST_GROWTH = 2;
    private static final int BYTES_A_LINE = 100;

    private final JdbcClient jdbc;
    private final FingerprintCache cache;

    /** A pool up to some length. */
    private record Extent(long id, long bytes) {}

    ExtractStore(JdbcClient jdbc, FingerprintCache cache) {
        this.jdbc = jdbc;
        this.cache = cache;
    }

    /** Returns the extract's id. */
    @Transactional
    public long save(Upload upload, long tableId, Partition partition, LoadMode mode) {
        try (PendingExtract saving = begin(upload, tableId, partition, mode)) {
            return saving.finish();
        }
    }

    /** As {@link #save}, in two steps of the caller's transaction, which must not commit without the second. */
    public PendingExtract begin(Upload upload, long tableId, Partition partition, LoadMode mode) {
        boolean shares = mode == LoadMode.FULL
                && upload.parts().stream().allMatch(part -> part.type().format() instanceof TextFormat);
        Optional<Extent> open = shares
                ? openPool(
                        tableId,
                        partition,
                        upload.parts().stream().mapToLong(DataFile::bytes).sum())
                : Optional.empty();
        return open.flatMap(pool -> append(upload, tableId, partition, pool))
                .orElseGet(() -> new PendingExtract(
                        upload, Pool.create(jdbc, tableId, partition.sortKey(), shares), shares, 0, null));
    }

    public Extract open(long extractId) {
        Map<Long, RecentChunks> chunksByPool = new HashMap<>();
        List<StoredExtract> parts = Sql.of("""
                        SELECT e.*, p.* FROM extracts e JOIN extract_parts p ON p.extract_id = e.id
                        WHERE e.id = :id ORDER BY p.number""")
                .bind("id", extractId)
                .on(jdbc)
                .query((row, number) -> new StoredExtract(
                        row.getString("sha256"),
                        List.of(part(
                                row,
                                chunksByPool.computeIfAbsent(
                                        row.getLong("pool_id"), pool -> new RecentChunks(new Pool(jdbc, pool))))),
                        loss(row)))
                .list();
        if (parts.isEmpty()) {
            throw Pool.gone();
        }
        return new StoredExtract(
                parts.get(0).sha256(),
                parts.stream().flatMap(one -> one.parts().stream()).toList(),
                parts.get(0).loss());
    }

    public void delete(long extractId) {
        Sql.of("DELETE FROM extracts WHERE id = :id RETURNING pool_id")
                .bind("id", extractId)
                .on(jdbc)
                .query(Long.class)
                .optional()
                .ifPresent(pool -> new Pool(jdbc, pool).deleteIfUnused());
    }

    /** The partition's newest shared pool, locked, unless it has grown enough or another load is adding to it. */
    private Optional<Extent> openPool(long tableId, Partition partition, long extractBytes) {
        return Sql.of("""
                        SELECT id, bytes FROM pools p
                        WHERE id = (SELECT max(id) FROM pools WHERE table_id = :table AND partition = :partition AND shared)
                          AND extracts < :mostExtracts
                          AND bytes < :mostBytes + (SELECT coalesce(sum(recipe_bytes), 0) FROM extracts e
                                                    JOIN extract_parts ON extract_id = e.id WHERE e.pool_id = p.id)
                        FOR NO KEY UPDATE SKIP LOCKED""")
                .bind("table", tableId)
                .bind("partition", partition.sortKey())
                .bind("mostExtracts", MOST_EXTRACTS_A_POOL)
                .bind("mostBytes", MOST_GROWTH * extractBytes)
                .on(jdbc)
                .query((row, number) -> new Extent(row.getLong(1), row.getLong(2)))
                .optional();
    }

    /** Empty if there is no memory for the pool's lines. */
    private Optional<PendingExtract> append(Upload upload, long tableId, Partition partition, Extent extent) {
        Optional<Held<Extent>> held =
                cache.take(tableId, partition.sortKey(), Extent.class, label -> label.id() == extent.id());
        if (held.isEmpty() && !cache.couldHold(extent.bytes() / BYTES_A_LINE)) {
            return Optional.empty();
        }
        Fingerprints fingerprints =
                held.map(Held::fingerprints).orElseGet(() -> cache.create(extent.bytes() / BYTES_A_LINE));
        long known = held.map(same -> same.label().bytes()).orElse(0L);
        Pool pool = new Pool(jdbc, extent.id());
        PoolLines lines = new PoolLines(fingerprints);
        try {
            for (Pool.Stretch stretch : pool.stretchesOfLines(known, extent.bytes())) {
                try (InputStream unknown = pool.open(stretch.start(), stretch.length())) {
                    lines.learn(unknown, stretch.start());
                }
            }
        } catch (IOException e) {
            cache.release(fingerprints);
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            cache.release(fingerprints);
            throw e;
        }
        PendingExtract saving = new PendingExtract(upload, pool, true, extent.bytes(), lines);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                if (status == STATUS_COMMITTED) {
                    cache.keep(tableId, partition.sortKey(), new Extent(extent.id(), saving.poolBytes()), fingerprints);
                } else {
                    cache.release(fingerprints);
                }
            }
        });
        return Optional.of(saving);
    }

    private static DataFile part(ResultSet row, RecentChunks chunks) throws SQLException {
        long start = row.getLong("first_byte");
        long bytes = row.getLong("bytes");
        Long recipeBytes = row.getObject("recipe_bytes", Long.class);
        DailyDates dates =
                new DailyDates(List.of((String[]) row.getArray("daily_dates").getArray()));

        return new DataFile(
                row.getString("name"),
                ContentTypes.stored(row.getString("content_type")),
                bytes,
                () -> dates.swappedIn(
                        recipeBytes == null
                                ? chunks.open(start, bytes)
                                : new RecipeStream(chunks, chunks.open(start, recipeBytes), bytes)),
                row.getString("separator"));
    }

    private static Extract.@Nullable Loss loss(ResultSet row) throws SQLException {
        String type = row.getString("received_type");
        return type == null ? null : new Extract.Loss(type, row.getLong("erased_rows"));
    }

    private record StoredExtract(String sha256, List<DataFile> parts, Extract.@Nullable Loss loss) implements Extract {}
}
