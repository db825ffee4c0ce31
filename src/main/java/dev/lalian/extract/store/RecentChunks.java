package dev.lalian.extract.store;

import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fetches a pool's chunks for one extract. Reading a file opens it several times, and small files lie in the same chunk. */
final class RecentChunks {
    private final Pool pool;
    private final NavigableMap<Long, SoftReference<Pool.Chunk>> byFirstByte = new TreeMap<>();
    private WeakReference<Pool.@Nullable Chunk> last = new WeakReference<>(null);

    RecentChunks(Pool pool) {
        this.pool = pool;
    }

    /** For bytes that lie together. Only the chunk that was read last is kept. */
    InputStream open(long start, long length) {
        return Pool.open(start, length, this::inPassing);
    }

    private synchronized Pool.Chunk inPassing(long position) {
        Pool.Chunk chunk = last.get();
        if (chunk == null || position < chunk.firstByte() || position >= chunk.end()) {
            chunk = pool.chunkWith(position);
            last = new WeakReference<>(chunk);
        }
        return chunk;
    }

    /** It is kept while the heap has room. */
    synchronized Pool.Chunk with(long position) {
        Map.Entry<Long, SoftReference<Pool.Chunk>> entry = byFirstByte.floorEntry(position);
        Pool.Chunk chunk = entry == null ? null : entry.getValue().get();
        if (chunk == null || position >= chunk.end()) {
            chunk = pool.chunkWith(position);
            byFirstByte.put(chunk.firstByte(), new SoftReference<>(chunk));
        }
        return chunk;
    }
}
