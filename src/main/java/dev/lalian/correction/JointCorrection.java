package dev.lalian.correction;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.Committed;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.check.FailedLoad;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.check.Overruling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "Several loads that were activated or withdrawn as one change.")
public record JointCorrection(
        @Schema(description = "The reason that the caller gave.", example = "the night's batch") @Nullable
        String reason,

        @Schema(description = "The name of the caller's token.", example = "airflow")
        String by,

        @Schema(description = "Whether this answer is only what would happen.")
        boolean dryRun,

        @Schema(description = "What it did to each table, by name.")
        List<CorrectedTable> tables) {

    @Schema(description = "What a correction did to one table.")
    public record CorrectedTable(
            @Schema(description = "The table.", example = "shops")
            String table,

            @Schema(description = "The loads that became active.", example = "[41]")
            List<Long> loadsAdded,

            @Schema(description = "The active loads that were withdrawn or replaced.", example = "[37]")
            List<Long> loadsRemoved,

            @Schema(description = "The held loads that were withdrawn.", example = "[]")
            List<Long> loadsDiscarded,

            @Schema(description = "The `keys` of the effect.", example = "3")
            long keysAffected,

            @Schema(description = "The versions that were added, changed or removed.", example = "5")
            long versionsAffected,

            @Schema(
                    description =
                            "The activated loads that failed checks, which only warn or were overruled. Absent if there are none.")
            @JsonInclude(JsonInclude.Include.NON_EMPTY)
            List<FailedLoad> failedChecks,

            @JsonUnwrapped Committed committed) {}

    @Schema(description = "Activates and withdraws loads of any tables, all or none.")
    public record CorrectionRequest(
            @Schema(
                    description =
                            "The ids of held loads. An admin may also name withdrawn and replaced ones, to restore them.",
                    example = "[41]")
            @Nullable
            List<@Nullable Long> activate,

            @Schema(
                    description = "The ids of active loads, and of held ones to discard. It needs the role admin.",
                    example = "[]")
            @Nullable
            List<@Nullable Long> withdraw,

            @Schema(description = CorrectionIntent.REASON, example = "the night's batch") @Nullable
            String reason,

            @Schema(description = CorrectionIntent.DRY_RUN, defaultValue = "false") @Nullable
            Boolean dryRun,

            @Schema(description = CorrectionIntent.REVISIONS, example = "{\"shops\": 12}") @Nullable
            Map<String, Long> revisions,

            @Schema(description = CommitIntent.SAMPLE) @Nullable
            Integer sample,

            @Schema(
                    description = "Activates a delta although days before it are still rolled back.",
                    defaultValue = "false")
            @Nullable
            Boolean allowGap,

            @Schema(description = "The share of live keys that each held load may delete, in place of its own.")
            @Nullable
            Double maxDeletePercent,

            @Schema(
                    description =
                            "By id, the status that a load of the two lists must still have, or the answer is TABLE_CHANGED.",
                    example = "{\"41\": \"held\"}")
            @Nullable
            Map<Long, LoadStatus> statuses,

            @Schema(
                    description =
                            "For an admin who looks before confirming: a dry run answers the `failedChecks` instead of being refused for them, and a real call with a reason lets in those of `failures`.",
                    defaultValue = "false")
            @Nullable
            Boolean overrule,

            @Schema(
                    description =
                            "The failed checks that a dry run showed. If any other would be let in, the answer is TABLE_CHANGED.")
            @Nullable
            List<PreviewedLoads.SeenFailure> failures) {
        CorrectionIntent intent() {
            boolean isDryRun = Boolean.TRUE.equals(dryRun);
            boolean overrules = Boolean.TRUE.equals(overrule);
            return new CorrectionIntent(
                    reason,
                    isDryRun,
                    CorrectionIntent.seen("revisions", revisions),
                    sample,
                    new StoredLoads.Waivers(
                            Boolean.TRUE.equals(allowGap),
                            maxDeletePercent,
                            overrules ? Overruling.ALL : Overruling.NONE),
                    new PreviewedLoads(
                            CorrectionIntent.seen("statuses", statuses),
                            failures == null && overrules && !isDryRun ? List.of() : failures));
        }
    }
}
