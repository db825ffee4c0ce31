package dev.lalian.ledger;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ColumnType;
import dev.lalian.table.Partition;
import dev.lalian.table.row.LoadMode;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON in {@code loads.request}. Its names are stored, and must outlive the API's. */
record StoredRequest(
        @Nullable LocalDate date,
        @Nullable LoadMode mode,
        @Nullable Long batch,
        @Nullable Boolean replace,
        @Nullable Boolean dryRun,
        @Nullable Long expectedRows,
        @Nullable Double maxDeletePercent,
        @Nullable Boolean allowGap,
        @Nullable Boolean backfill,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean hold,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long revision,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<StoredValue> partition,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double maxNullPercent,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String cursor,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String afterCursor,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String sourceDigest,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> fieldType,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer sample) {
    record StoredValue(int columnId, String column, ColumnType type, String text) {}

    static StoredRequest of(LoadRequest request) {
        LoadOptions options = request.options();
        return new StoredRequest(
                options.date(),
                options.mode(),
                options.batch(),
                options.replace(),
                options.dryRun(),
                options.expectedRows(),
                options.maxDeletePercent(),
                options.allowGap(),
                options.backfill(),
                options.hold(),
                options.revision(),
                request.partition().values().stream()
                        .map(value -> new StoredValue(value.columnId(), value.column(), value.type(), value.text()))
                        .toList(),
                options.maxNullPercent(),
                options.cursor(),
                options.afterCursor(),
                options.sourceDigest(),
                options.fieldType(),
                options.sample());
    }

    Partition readPartition() {
        return new Partition(requireNonNullElse(partition, List.<StoredValue>of()).stream()
                .map(value -> new Partition.Value(value.columnId(), value.column(), value.type(), value.text()))
                .toList());
    }

    LoadOptions readOptions() {
        return new LoadOptions(
                date,
                mode,
                batch,
                readPartition().parameters(),
                replace,
                dryRun,
                expectedRows,
                maxDeletePercent,
                maxNullPercent,
                allowGap,
                backfill,
                hold,
                sample,
                revision,
                cursor,
                afterCursor,
                sourceDigest,
                fieldType);
    }
}
