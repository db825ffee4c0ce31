package dev.lalian.table;

import static dev.lalian.common.ErrorCode.TABLE_CHANGED;

import org.jspecify.annotations.Nullable;

/**
 * A table as the catalog had it at one moment.
 *
 * @param storageId names the table's relations; a rebuild makes new ones
 * @param revision grows with each change of the table, its definition included
 * @param nextRevision the one that its next commit gives it
 * @param topology how the database holds its relations
 */
public record Table(
        long id,
        String name,
        long storageId,
        TableSchema schema,
        long revision,
        long nextRevision,
        long liveKeys,
        long versions,
        Topology topology) {

    /** Refuses a change unless the table is at the revision that its preview saw, if it had one. */
    public void requireRevision(@Nullable Long seen) {
        if (seen != null && seen != revision) {
            throw TABLE_CHANGED.refusal(
                    "Table %s has changed since revision %d, and is now at %d. Preview the change again.",
                    name, seen, revision);
        }
    }

    /** As the loads see it that are read without its {@code changedAt}. */
    public Table withoutRowTimes() {
        return new Table(
                id, name, storageId, schema.withoutRowTimes(), revision, nextRevision, liveKeys, versions, topology);
    }

    /** As the readers see it who may see every value. */
    public Table withoutMasks() {
        return new Table(
                id, name, storageId, schema.withoutMasks(), revision, nextRevision, liveKeys, versions, topology);
    }
}
