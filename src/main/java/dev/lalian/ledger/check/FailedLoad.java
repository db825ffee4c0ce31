package dev.lalian.ledger.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.lalian.access.Caller;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.table.Table;
import dev.lalian.table.check.CheckDefinition;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "A load, and the checks that it failed.")
public record FailedLoad(
        @JsonIgnore String table,

        @Schema(description = "Its id.", example = "41") @Nullable
        Long load,

        @Schema(description = "Those that only warn too.") List<FailedCheck> checks)
        implements Refusal.Evidence {
    private static final int MOST_NAMED = 3;

    public static FailedLoad shownTo(Caller caller, Table table, long load, CheckVerdict verdict) {
        return new FailedLoad(table.name(), load, FailedCheck.shownTo(caller, table.schema(), verdict));
    }

    /** The answer to the call that sent it. A dry run has no id. */
    public Refusal refusalOnArrival() {
        return refusal(
                load == null
                        ? "The load would be held, until a corrected file takes its place or an admin activates it."
                        : "Load %d was held, and changed no table. Send a corrected file, or let an admin activate it with a reason."
                                .formatted(load));
    }

    /** The answer to a correction, in which checks may keep some other loads out too. */
    public Refusal refusalOnActivation(List<Long> others) {
        String alsoFailing = others.isEmpty()
                ? ""
                : " Other loads of this correction fail checks too: %d in all, from load %d on."
                        .formatted(others.size(), others.get(0));
        return refusal(
                "Load %d of %s stays out, and no table has changed. Send a corrected file, or let an admin activate it with a new reason."
                                .formatted(load, table)
                        + alsoFailing);
    }

    private Refusal refusal(String outcome) {
        List<FailedCheck> holding = checks.stream()
                .filter(check -> check.onFail() == CheckDefinition.OnFail.HOLD)
                .toList();
        List<String> sentences = new ArrayList<>();
        holding.stream()
                .limit(MOST_NAMED)
                .forEach(check -> sentences.add(
                        check.column() == null
                                ? "The check \"%s\" fails in %d of the keys.".formatted(check.name(), check.keys())
                                : "Column %s would turn null in %d keys.".formatted(check.column(), check.keys())));
        sentences.add(outcome);
        if (holding.stream().anyMatch(check -> check.column() != null)) {
            sentences.add("If the nulls are meant, send it with maxNullPercent=100.");
        }
        return new Refusal(ErrorCode.CHECK_FAILED, String.join(" ", sentences), List.of(), this);
    }
}
