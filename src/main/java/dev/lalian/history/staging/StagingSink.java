package dev.lalian.history.staging;

import dev.lalian.common.Refusal;
import dev.lalian.common.fingerprint.Fingerprints;
import dev.lalian.db.Sql;
import dev.lalian.history.LoadToApply;
import dev.lalian.history.RowSource;
import dev.lalian.history.StorageLayout;
import dev.lalian.history.storage.KeyBytes;
import dev.lalian.history.storage.KeyHashes;
import dev.lalian.history.storage.RowCopy;
import dev.lalian.history.storage.RowLayout;
import dev.lalian.history.storage.RowPosition;
import dev.lalian.history.storage.TableSession;
import dev.lalian.table.Partition;
import dev.lalian.table.row.LoadMode;
import dev.lalian.table.row.ReadReport;
import dev.lalian.table.row.RejectedRow;
import dev.lalian.table.row.Row;
import dev.lalian.table.row.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies one load's rows into the staging relation. The keys of its rejected rows go into the relation {@code spared}, so that they are
 * not deleted as missing.
 */
public final class StagingSink implements RowSink {
    /** Holds for the staged delete of a key that the load has no row for. */
    public static final Sql ABSENT = Sql.of("_position IS NULL");

    private final TableSession session;
    private final KeyScope scope;
    private final RowSource source;
    private final LoadMode mode;
    private final RowRecorder recorder;
    private final RowLayout layout;
    private final KeyOrder keyOrder;

    /** What the delete of a key without a row has beside the key, as {@link PartitionSql} says. */
    private final @Nullable Object[] absentValues;

    private final KeyBytes keyBytes = new KeyBytes();
    private final @Nullable SaidBits said;
    private final RowCopy staging;
    private final RowCopy spared;
    private boolean sparing;
    private long rows;
    private long absent;

    public StagingSink(TableSession session, KeyScope scope, RowSource source, LoadToApply load, RowRecorder recorder) {
        this.session = session;
        this.scope = scope;
        this.source = source;
        this.mode = load.mode();
        this.recorder = recorder;
        this.layout = new RowLayout(session.schema(), source.schema(), mode);
        this.keyOrder = new KeyOrder(session.schema());
        int keyColumns = session.schema().key().size();
        List<String> names = new ArrayList<>(layout.names());
        this.absentValues = new Object[names.size() - keyColumns];
        for (Partition.Value value : load.partition().outsideKey(session.schema())) {
            absentValues[names.indexOf(StorageLayout.value(value.columnId())) - keyColumns] = value.typed();
        }
        names.addAll(List.of("_position", "_time", "_deleted"));
        names.addAll(mode == LoadMode.HISTORY ? List.of("_start", "_end", "_started") : List.of());
        this.said = source.isChangeLog() ? new SaidBits(source.schema()) : null;
        names.addAll(said == null ? List.of() : List.of(SaidBits.COLUMN));
        this.staging = session.copyInto("staging", names);
        this.spared = session.copyInto("spared", names.subList(0, keyColumns));
        recorder.begin(names);
    }

    /** Whatever was staged before is dropped. */
    public StagedRows fill() {
        return fill(this, reading -> {});
    }

    /**
     * Reads the rows into {@code entrance}, which is a filter in front of this sink.
     *
     * @param afterwards may {@link #addAbsent} keys
     */
    public StagedRows fill(RowSink entrance, Consumer<ReadReport> afterwards) {
        session.reuse("staging");
        session.emptyIfUsed("spared");
        ReadReport reading;
        try (staging;
                spared) {
            reading = read(entrance);
            afterwards.accept(reading);
            staging.finish();
            spared.finish();
        }
        if (sparing) {
            session.sql().update("ANALYZE {spared}");
        }
        if (rows + absent > 0) {
            session.sql().update("ANALYZE {staging} ({key})");
        }
        rows -= rows == 0
                ? 0
                : scope.dropOthersFromStaging(Sql.of("NOT {absent}").with("absent", ABSENT));
        absent -= absent == 0 ? 0 : scope.dropOthersFromStaging(ABSENT);
        return new StagedRows(source, reading, rows, keyOrder.isAscending(), null);
    }

    /** Stages a key, given as {@link KeyBytes}, as one that the extract has no row for. */
    public void addAbsent(byte[] key, int offset, int length) {
        staging.startRow();
        staging.addFields(key, offset, length);
        for (Object value : absentValues) {
            staging.add(value);
        }
        // Its position and its time.
        staging.add(null);
        staging.add(null);
        staging.add(true);
        if (said != null) {
            staging.add(null);
        }
        absent += endRow(Fingerprints.hash(key, offset, length)) ? 1 : 0;
    }

    /** How many such keys are staged. */
    public long absent() {
        return absent;
    }

    public RowSource source() {
        return source;
    }

    private ReadReport read(RowSink entrance) {
        try {
            return source.read(entrance);
        } catch (Refusal refusal) {
            if (keyOrder.isAscending()
                    || mode == LoadMode.HISTORY
                    || source.isChangeLog()
                    || !DuplicateRows.belongBeside(refusal)) {
                throw refusal;
            }
            staging.finish();
            throw new DuplicateRows(session.sql(), new StagedRows(source, ReadReport.NOTHING, rows, false, null), mode)
                    .listedBeside(refusal);
        }
    }

    @Override
    public void accept(Row row) {
        if (row.days() != null && !row.days().shows()) {
            return;
        }
        @Nullable Object[] key = layout.key(row.values());
        keyOrder.note(key);
        staging.startRow();
        layout.write(row.values(), staging);
        staging.add(RowPosition.of(row.part(), row.place()));
        staging.add(row.time());
        staging.add(row.kind() == Row.Kind.DELETE);
        if (row.days() != null) {
            staging.add(row.days().start());
            staging.add(row.days().end());
            staging.add(row.days().started());
        }
        if (said != null) {
            staging.add(said.of(row));
        }
        rows += endRow(keyBytes.set(key).hash()) ? 1 : 0;
    }

    /** Returns whether the row stays. */
    private boolean endRow(long keyHash) {
        int hash = KeyHashes.shortened(keyHash);
        staging.handRowTo((fields, offset, length) -> recorder.add(hash, fields, offset, length));
        boolean inScope = scope.mayHold(hash);
        if (!inScope) {
            staging.takeRowBack();
        }
        return inScope;
    }

    @Override
    public void reject(RejectedRow reject) {
        @Nullable Object[] values = reject.values();
        if (values != null) {
            if (!sparing) {
                session.reuse("spared");
                sparing = true;
            }
            spared.startRow();
            for (Object value : layout.key(values)) {
                spared.add(value);
            }
        }
    }
}
