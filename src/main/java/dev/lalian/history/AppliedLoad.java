package dev.lalian.history;

import dev.lalian.history.trace.LoadPlace;
import dev.lalian.table.row.ReadReport;

/**
 * What adding a load found and did.
 *
 * @param skippedRows unchanged ones that never went to the database
 * @param replayedLoads later ones that were applied again
 * @param deletesKeys as against the day before, or the load that it replaces
 */
public record AppliedLoad(
        ReadReport reading, Counts counts, long skippedRows, int replayedLoads, boolean deletesKeys, LoadPlace place) {
    /** Of a load that was checked and not applied. */
    public static AppliedLoad onlyRead(LoadToApply load, ReadReport reading, long duplicates) {
        return new AppliedLoad(
                reading,
                new Counts(reading.rows(), 0, 0, 0, 0, duplicates, 0, 0, reading.rejected(), 0),
                0,
                0,
                false,
                LoadPlace.alone(load));
    }
}
