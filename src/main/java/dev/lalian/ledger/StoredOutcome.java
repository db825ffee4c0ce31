package dev.lalian.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.commit.Committed;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Fault;
import dev.lalian.history.Counts;
import dev.lalian.history.Effect;
import dev.lalian.ledger.check.CheckVerdict;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON in {@code loads.outcome}. Its names are stored, and must outlive the API's. {@link Ledger} and
 * {@link TableGauges} search it as text, because it may quote a NUL, which PostgreSQL's JSON functions refuse.
 */
record StoredOutcome(
        StoredCounts counts,
        List<String> ignoredFields,
        List<String> missingFields,
        int replayedLoads,
        long skippedRows,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long skippedMessages,
        long millis,
        @Nullable StoredRefusal refusal,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable StoredCommit commit,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CheckVerdict checks) {
    record StoredCommit(
            long revision,
            long keys,
            long versionsAdded,
            long versionsChanged,
            long versionsRemoved,
            long liveKeysBefore,
            long liveKeysAfter,
            @Nullable LocalDate firstDay) {
        static StoredCommit of(Committed committed) {
            Effect effect = committed.effect();
            return new StoredCommit(
                    committed.revision(),
                    effect.keys(),
                    effect.versionsAdded(),
                    effect.versionsChanged(),
                    effect.versionsRemoved(),
                    effect.liveKeysBefore(),
                    effect.liveKeysAfter(),
                    effect.firstDay());
        }

        Committed read() {
            return new Committed(
                    new Effect(
                            keys,
                            versionsAdded,
                            versionsChanged,
                            versionsRemoved,
                            liveKeysBefore,
                            liveKeysAfter,
                            firstDay),
                    revision,
                    null);
        }
    }

    record StoredCounts(
            long rows,
            long inserted,
            long updated,
            long deleted,
            long unchanged,
            long duplicates,
            long late,
            long afterPeriod,
            long rejected,
            long erased) {
        static StoredCounts of(Counts counts) {
            return new StoredCounts(
                    counts.rows(),
                    counts.inserted(),
                    counts.updated(),
                    counts.deleted(),
                    counts.unchanged(),
                    counts.duplicates(),
                    counts.late(),
                    counts.afterPeriod(),
                    counts.rejected(),
                    counts.erased());
        }

        Counts read() {
            return new Counts(
                    rows, inserted, updated, deleted, unchanged, duplicates, late, afterPeriod, rejected, erased);
        }
    }

    record StoredRefusal(ErrorCode code, String detail, List<StoredFault> errors) {
        static StoredRefusal of(Receipt.Cause cause) {
            return new StoredRefusal(
                    cause.code(),
                    cause.detail(),
                    cause.errors().stream().map(StoredFault::of).toList());
        }

        Receipt.Cause read() {
            return new Receipt.Cause(
                    code, detail, errors.stream().map(StoredFault::read).toList());
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredFault(
            @Nullable String file,
            long line,
            @Nullable String column,
            @Nullable String value,
            String reason) {
        static StoredFault of(Fault fault) {
            return new StoredFault(fault.file(), fault.line(), fault.column(), fault.value(), fault.reason());
        }

        Fault read() {
            return new Fault(file, line, column, value, reason);
        }
    }

    static StoredOutcome of(LoadOutcome outcome) {
        return new StoredOutcome(
                StoredCounts.of(outcome.counts()),
                outcome.ignoredFields(),
                outcome.missingFields(),
                outcome.replayedLoads(),
                outcome.skippedRows(),
                outcome.skippedMessages(),
                outcome.millis(),
                outcome.refusal() == null ? null : StoredRefusal.of(outcome.refusal()),
                outcome.committed() == null ? null : StoredCommit.of(outcome.committed()),
                outcome.verdict().failures().isEmpty() ? null : outcome.verdict());
    }

    LoadOutcome read() {
        return new LoadOutcome(
                counts.read(),
                ignoredFields,
                missingFields,
                replayedLoads,
                skippedRows,
                skippedMessages,
                millis,
                refusal == null ? null : refusal.read(),
                commit == null ? null : commit.read(),
                checks == null ? CheckVerdict.NONE : checks);
    }
}
