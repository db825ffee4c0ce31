package dev.lalian.commit;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.history.Effect;
import dev.lalian.table.Table;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a call did to a table, as every answer tells it. */
public record Committed(
        Effect effect,
        @Schema(description = REVISION, example = "12") long revision,

        @Schema(description = SAMPLE) @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        List<SampledKey> sample) {
    public static final String REVISION =
            "The table's revision after the call. For a dry run, the one that it was tried on.";
    public static final String SAMPLE = "If it was asked for: the first keys that differ.";

    /** For a call that leaves the table as it is. */
    public static Committed nothing(Table table, @Nullable Integer sample) {
        return new Committed(Effect.none(table), table.revision(), sample == null ? null : List.of());
    }
}
