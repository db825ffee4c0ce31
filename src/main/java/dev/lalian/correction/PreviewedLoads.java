package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.TABLE_CHANGED;

import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.check.CheckFailure;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a preview saw of loads. Their statuses and the checks that they fail can change while their table keeps its revision.
 *
 * @param statuses by the load's id
 * @param failures the only ones that may be overruled; null for any
 */
public record PreviewedLoads(
        Map<Long, LoadStatus> statuses, @Nullable List<SeenFailure> failures) {
    static final PreviewedLoads NONE = new PreviewedLoads(Map.of(), null);

    @Schema(description = "A check that a load failed in a dry run.")
    public record SeenFailure(
            @Schema(description = "The load's id.", example = "41")
            long load,

            @Schema(description = "The check's name.", example = "price is positive")
            String check,

            @Schema(description = "How many keys failed it.", example = "1")
            long keys) {}

    /** The status of any other load would guard nothing. */
    void checkAmong(List<Long> named) {
        Set<Long> known = Set.copyOf(named);
        for (long id : statuses.keySet()) {
            if (!known.contains(id)) {
                throw INVALID_REQUEST.refusal(
                        "statuses: load %d is neither in activate nor in withdraw. Mend the id, or leave it out.", id);
            }
        }
    }

    void checkStatus(Load load) {
        LoadStatus seen = statuses.get(load.id());
        if (seen != null && seen != load.status()) {
            throw TABLE_CHANGED.refusal(
                    "Load %d is no longer %s, but %s. Preview the change again.",
                    load.id(), seen.word(), load.status().word());
        }
    }

    /** For a load that is being let in, with its new verdict. */
    void checkFailures(Load load) {
        for (CheckFailure failure : load.verdict().failures()) {
            if (failures != null
                    && !failure.warns()
                    && !failures.contains(new SeenFailure(load.id(), failure.name(), failure.keys()))) {
                throw TABLE_CHANGED.refusal(
                        "Load %d fails the check \"%s\" in %d of the keys, which its preview did not show. Preview the change again.",
                        load.id(), failure.name(), failure.keys());
            }
        }
    }
}
