package dev.lalian.load.cursor;

import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.table.row.LoadMode;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

@Schema(description = "A load's place in the order, and how far it had read its source.")
public record LoadCursor(
        @Schema(description = "The load's id.", example = "7")
        long load,

        @Schema(description = "Its business date.", example = "2020-09-02")
        LocalDate date,

        @Schema(description = "Its place among that date's loads.", example = "0")
        long batch,

        @Schema(description = "What it says about the keys that it lacks.")
        LoadMode mode,

        @Schema(description = "Active, or held by a check.") LoadStatus status,

        @Schema(description = "Null if the load has none.", example = "mysql-bin.000042:1337") @Nullable
        String cursor) {

    static LoadCursor of(Load load) {
        return new LoadCursor(
                load.id(), load.slot().date(), load.slot().batch(), load.mode(), load.status(), load.cursor());
    }
}
