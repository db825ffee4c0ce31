package dev.lalian.ledger;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.Committed;
import dev.lalian.commit.SampledKey;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Fault;
import dev.lalian.common.Refusal;
import dev.lalian.history.Counts;
import dev.lalian.history.Effect;
import dev.lalian.history.Slot;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.ledger.check.FailedCheck;
import dev.lalian.ledger.check.FailedLoad;
import dev.lalian.table.TableSchema;
import dev.lalian.table.row.LoadMode;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "What a load is, and what it did when it arrived.")
public record Receipt(
        @Schema(description = "Null for a dry run that would make a new load.", example = "7") @Nullable
        Long id,

        @Schema(description = "The table.", example = "shops")
        String table,

        @Schema(description = "The business date.", example = "2020-09-02")
        LocalDate date,

        @Schema(description = "Its place among that date's loads.", example = "0")
        long batch,

        @Schema(
                description = "The part of the table that it covers. Absent for the whole table.",
                example = "{\"region\": \"east\"}",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Map<String, String> partition,

        @JsonIgnore Slot slot,

        @Schema(description = "What it says about the keys that it lacks.")
        LoadMode mode,

        @Schema(description = "Only active loads make the table.")
        LoadStatus status,

        @Schema(description = "When the call began.") Instant receivedAt,

        @Schema(description = "The name of the sender's token.", example = "airflow")
        String by,

        @Schema(
                description =
                        "Of the extract, after decompression. In a table with masks, only its sender's answer and unmasked tokens have it.")
        @Nullable
        String sha256,

        @Schema(
                description = "As its sender gave it. Absent if it gave none, and wherever `sha256` is null.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String sourceDigest,

        @Schema(
                description = "How far its source had been read. Absent if the load has none, and for a reader.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String cursor,

        @Schema(
                description =
                        "The definition that it is read under: the one in force at its arrival, or that of its past day.",
                example = "1")
        int definitionVersion,

        @Schema(description = "The call sent what this load had sent before, and changed nothing.")
        boolean repeated,

        @Schema(description = "Fields of the extract that are no column.")
        List<String> ignoredFields,

        @Schema(description = "Columns that the extract lacks.")
        List<String> missingFields,

        @Schema(
                description =
                        "With `newFields` set to `add`: the columns that it added or, while it is held, would add. Absent if there are none.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<String> addedColumns,

        @Schema(description = "Later loads that were applied again on top of it.", example = "0")
        int replayedLoads,

        @Schema(
                description = "Rows that the full extract before it had too, and that were spared the database.",
                example = "0")
        long skippedRows,

        @Schema(
                description =
                        "Only for a change log: its messages that gave no row, such as tombstones, heartbeats, DDL and those of other source tables.",
                example = "0")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long skippedMessages,

        @Schema(description = "How long it took, upload included.", example = "41")
        long millis,

        Counts counts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Effect effect,

        @Schema(
                description =
                        Committed.REVISION + " It and `effect` are absent while a load runs, and if it was refused.",
                example = "12")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long revision,

        @Schema(description = Committed.SAMPLE) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        List<SampledKey> sample,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Cause refusal,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Progress progress,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DryRunFindings findings,

        @Schema(
                description =
                        "The checks that it failed: it is held for them, an admin has let it in, or they only warn. Absent if there are none.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<FailedCheck> checks,

        @JsonIgnore CheckVerdict verdict) {

    /** With those examples of its failed checks that a caller may see. They quote the source, and so may its cursor. */
    public Receipt withQuotesFor(Caller caller, TableSchema today) {
        return showing(
                sample,
                findings,
                FailedCheck.shownTo(caller, today, verdict),
                caller.role().includes(Role.LOADER) ? cursor : null);
    }

    /** As the answer to the call that sent the load, which is a refusal if a check stopped it. */
    public Receipt orRefusal() {
        if (refusal != null) {
            throw refusal.asRefusal();
        }
        if (verdict.stoppedOnArrival()) {
            throw new FailedLoad(table, id, checks).refusalOnArrival();
        }
        return this;
    }

    /** Whether it arrived after a load that it comes before. */
    public boolean late() {
        return replayedLoads > 0;
    }

    @Schema(description = "How far a running load has come.")
    public record Progress(
            @Schema(description = "Whether it still waits for the table's earlier writes.")
            boolean waiting,

            @Schema(description = "Rows read so far. The merge follows the last.", example = "250000")
            long rowsRead) {}

    @Schema(name = "RefusalCause", description = "Why a load was refused.")
    public record Cause(
            @Schema(description = "The code that the call answered.")
            ErrorCode code,

            @Schema(description = "The cause and the remedy.")
            String detail,

            @Schema(description = "The first 100 faults of the extract.")
            List<Fault> errors) {
        public Refusal asRefusal() {
            return new Refusal(code, detail, errors);
        }
    }

    public Receipt withFindings(DryRunFindings other) {
        return showing(sample, other, checks, cursor);
    }

    public Receipt withSample(List<SampledKey> keys) {
        return showing(keys, findings, checks, cursor);
    }

    private Receipt showing(
            @Nullable List<SampledKey> keys,
            @Nullable DryRunFindings found,
            List<FailedCheck> failed,
            @Nullable String shownCursor) {
        return new Receipt(
                id,
                table,
                date,
                batch,
                partition,
                slot,
                mode,
                status,
                receivedAt,
                by,
                sha256,
                sourceDigest,
                shownCursor,
                definitionVersion,
                repeated,
                ignoredFields,
                missingFields,
                addedColumns,
                replayedLoads,
                skippedRows,
                skippedMessages,
                millis,
                counts,
                effect,
                revision,
                keys,
                refusal,
                progress,
                found,
                failed,
                verdict);
    }

    public static Receipt of(String table, Load load) {
        return of(table, load, load.id(), load.status(), false);
    }

    public static Receipt of(String table, Load load, @Nullable Long id, LoadStatus status, boolean repeated) {
        return of(table, load, id, status, repeated, null);
    }

    /** It has no id, since its entry is rolled back with the rest. */
    public static Receipt ofDryRun(String table, Load tried, DryRunFindings findings) {
        return of(table, tried, null, LoadStatus.DRY_RUN, false, findings);
    }

    private static Receipt of(
            String table,
            Load load,
            @Nullable Long id,
            LoadStatus status,
            boolean repeated,
            @Nullable DryRunFindings findings) {
        LoadOutcome outcome = load.outcome();
        Committed committed = outcome.committed();
        return new Receipt(
                id,
                table,
                load.slot().date(),
                load.slot().batch(),
                load.slot().partition().isWhole()
                        ? null
                        : load.slot().partition().byColumn(),
                load.slot(),
                load.mode(),
                status,
                load.request().receivedAt(),
                load.request().by(),
                load.sha256(),
                load.sha256() == null ? null : load.request().options().sourceDigest(),
                load.cursor(),
                load.definitionVersion(),
                repeated,
                outcome.ignoredFields(),
                outcome.missingFields(),
                load.layout().addedColumns().isEmpty() ? null : load.layout().addedColumns(),
                outcome.replayedLoads(),
                outcome.skippedRows(),
                outcome.skippedMessages(),
                outcome.millis(),
                outcome.counts(),
                committed == null ? null : committed.effect(),
                committed == null ? null : committed.revision(),
                committed == null ? null : committed.sample(),
                outcome.refusal(),
                status == LoadStatus.RUNNING
                        ? new Progress(load.rowsRead() == null, requireNonNullElse(load.rowsRead(), 0L))
                        : null,
                findings,
                FailedCheck.withoutExamples(outcome.verdict()),
                outcome.verdict());
    }
}
