package dev.lalian.ledger;

import dev.lalian.commit.Committed;
import dev.lalian.common.Refusal;
import dev.lalian.history.AppliedLoad;
import dev.lalian.history.Counts;
import dev.lalian.ledger.check.CheckVerdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a load when it arrived or, if it was held, when it was activated.
 *
 * @param committed null unless it was applied or held, and for a load from before there were commits
 */
public record LoadOutcome(
        Counts counts,
        List<String> ignoredFields,
        List<String> missingFields,
        int replayedLoads,
        long skippedRows,
        @Nullable Long skippedMessages,
        long millis,
        Receipt.@Nullable Cause refusal,
        @Nullable Committed committed,
        CheckVerdict verdict) {

    static final LoadOutcome PENDING =
            new LoadOutcome(Counts.NONE, List.of(), List.of(), 0, 0, null, 0, null, null, CheckVerdict.NONE);

    /** A refused extract's faults quote its rows, which, like rejects, are not for readers. */
    public LoadOutcome withoutFaults() {
        return (refusal == null || refusal.errors().isEmpty())
                ? this
                : refused(
                        refusal.code().refusal("The extract has faults. A token with the role loader sees them."),
                        millis);
    }

    public LoadOutcome withIgnoredFields(List<String> fields) {
        return new LoadOutcome(
                counts,
                fields,
                missingFields,
                replayedLoads,
                skippedRows,
                skippedMessages,
                millis,
                refusal,
                committed,
                verdict);
    }

    public LoadOutcome with(Committed other) {
        return new LoadOutcome(
                counts,
                ignoredFields,
                missingFields,
                replayedLoads,
                skippedRows,
                skippedMessages,
                millis,
                refusal,
                other,
                verdict);
    }

    public LoadOutcome with(CheckVerdict other) {
        return new LoadOutcome(
                counts,
                ignoredFields,
                missingFields,
                replayedLoads,
                skippedRows,
                skippedMessages,
                millis,
                refusal,
                committed,
                other);
    }

    /** Of a held load that has now been applied. What was found in its extract stays as it was. */
    public LoadOutcome activated(AppliedLoad applied, Committed other, CheckVerdict found) {
        Counts done = applied.counts();
        return new LoadOutcome(
                done.withErased(counts.rows() - done.rows()),
                ignoredFields,
                missingFields,
                applied.replayedLoads(),
                applied.skippedRows(),
                skippedMessages,
                millis,
                null,
                other,
                found);
    }

    public static LoadOutcome refused(Refusal refusal, long millis) {
        return new LoadOutcome(
                Counts.NONE,
                List.of(),
                List.of(),
                0,
                0,
                null,
                millis,
                new Receipt.Cause(refusal.code(), String.valueOf(refusal.getMessage()), refusal.faults()),
                null,
                CheckVerdict.NONE);
    }
}
