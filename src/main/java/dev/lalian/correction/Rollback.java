package dev.lalian.correction;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.Committed;
import dev.lalian.commit.SampledKey;
import dev.lalian.history.Effect;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "A rollback of one or several tables.")
public record Rollback(
        @Schema(description = "Null for a dry run that would make a new rollback.", example = "3") @Nullable
        Long id,

        @Schema(description = "The last day whose loads stayed.", example = "2020-09-02")
        LocalDate to,

        @Schema(description = "The reason that the caller gave.", example = "wrong source") @Nullable
        String reason,

        @Schema(description = "The name of the caller's token.", example = "admin")
        String by,

        @Schema(description = "When it was done.") Instant at,

        @Schema(description = "When it was undone, if it was.") @Nullable
        Instant undoneAt,

        @Schema(description = "The name of the token that undid it.", example = "admin") @Nullable
        String undoneBy,

        @Schema(description = "Whether this answer is only what would happen.")
        boolean dryRun,

        @Schema(description = "What it did to each table. In the answer to an undo, what that put back.")
        List<Part> tables) {

    @Schema(name = "RollbackOfTable", description = "What a rollback did to one table.")
    public record Part(
            @Schema(description = "The table.", example = "shops")
            String table,

            @Schema(description = "How many loads were dated after the day.", example = "2")
            int loadsWithdrawn,

            @Schema(description = "Their ids.", example = "[8, 9]")
            List<Long> loads,

            @Schema(description = "The `keys` of the effect.", example = "3")
            long keysAffected,

            @Schema(description = "The versions that were added, changed or removed.", example = "5")
            long versionsAffected,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Effect effect,

            @Schema(
                    description = Committed.REVISION
                            + " A rollback from before there were commits has none, and no `effect`.",
                    example = "12")
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            Long revision,

            @Schema(description = Committed.SAMPLE) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<SampledKey> sample) {
        public static Part of(String table, List<Long> loads, Committed committed) {
            Effect effect = committed.effect();
            return new Part(
                    table,
                    loads.size(),
                    loads,
                    effect.keys(),
                    effect.versions(),
                    effect,
                    committed.revision(),
                    committed.sample());
        }
    }

    @Schema(
            name = "RollbackRequest",
            description = "Withdraws every load dated after a day, from all the tables or none.")
    public record Request(
            @Schema(description = "The tables.", example = "[\"shops\"]", requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            List<String> tables,

            @Schema(
                    description = "The last day whose loads stay.",
                    example = "2020-09-02",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            LocalDate to,

            @Schema(description = CorrectionIntent.REASON, example = "wrong source") @Nullable
            String reason,

            @Schema(description = CorrectionIntent.DRY_RUN, defaultValue = "false") @Nullable
            Boolean dryRun,

            @Schema(description = CorrectionIntent.REVISIONS, example = "{\"shops\": 12}") @Nullable
            Map<String, Long> revisions,

            @Schema(description = CommitIntent.SAMPLE) @Nullable
            Integer sample) {

        CorrectionIntent intent() {
            return new CorrectionIntent(
                    reason, Boolean.TRUE.equals(dryRun), CorrectionIntent.seen("revisions", revisions), sample);
        }
    }
}
