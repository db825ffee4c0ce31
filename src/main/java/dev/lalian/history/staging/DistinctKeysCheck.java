package dev.lalian.history.staging;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.common.capacity.Budget;
import dev.lalian.common.io.Spool;
import dev.lalian.history.RowSource;
import dev.lalian.history.storage.KeyBytes;
import dev.lalian.history.storage.KeyHashes;
import dev.lalian.history.storage.RowLayout;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import dev.lalian.table.row.ReadReport;
import dev.lalian.table.row.RejectedRow;
import dev.lalian.table.row.Row;
import dev.lalian.table.row.RowSink;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a load without staging it, if it can tell that no key repeats: by the keys' order, or else by their hashes. It gives up on any
 * other load.
 */
public final class DistinctKeysCheck implements RowSink {
    private static final int MOST_HASHES = 1 << 22;
    private static final int HASHES_A_STEP = 1 << 12;

    /** Once as they are gathered, and once as they are sorted. */
    private static final long BYTES_A_STEP = 2L * Long.BYTES * HASHES_A_STEP;

    private final RowLayout layout;
    private final KeyOrder order;
    private final Budget.Share heap;
    private final KeyBytes keyBytes = new KeyBytes();

    /** Null once there are too many. */
    private LongStream.@Nullable Builder hashes = LongStream.builder();

    private long rows;

    private DistinctKeysCheck(TableSchema schema, RowLayout layout, Budget.Share heap) {
        this.layout = layout;
        this.order = new KeyOrder(schema);
        this.heap = heap;
    }

    /** Empty if the rows have to be staged. */
    public static Optional<ReadReport> read(TableSchema schema, RowSource source, LoadMode mode) {
        if (mode == LoadMode.HISTORY || source.isChangeLog()) {
            return Optional.empty();
        }
        try (Budget.Share heap = Budget.HEAP.share(Spool.REMEDY)) {
            DistinctKeysCheck keys = new DistinctKeysCheck(schema, new RowLayout(schema, source.schema(), mode), heap);
            return Optional.of(source.read(keys)).filter(reading -> keys.areDistinct());
        } catch (Refusal refusal) {
            // Staged rows let a refusal list the repeated keys too, and need none of the memory that the hashes held.
            if (DuplicateRows.belongBeside(refusal)
                    || refusal.code() == ErrorCode.BUSY
                    || refusal.code() == ErrorCode.LIMIT_EXCEEDED) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    @Override
    public boolean wantsMore() {
        return order.isAscending() || hashes != null;
    }

    @Override
    public void accept(Row row) {
        @Nullable Object[] key = layout.key(row.values());
        order.note(key);
        if (hashes == null) {
            return;
        }
        if (rows++ % HASHES_A_STEP == 0 && (rows > MOST_HASHES || !heap.tryTake(BYTES_A_STEP))) {
            hashes = null;
            heap.close();
        } else {
            hashes.add(keyBytes.set(key).hash());
        }
    }

    @Override
    public void reject(RejectedRow reject) {
        // A row that is set aside repeats no key.
    }

    private boolean areDistinct() {
        return order.isAscending()
                || (hashes != null
                        && new KeyHashes(hashes.build().toArray()).repeated().size() == 0);
    }
}
