package dev.lalian.client.sync;

import dev.lalian.client.shell.Printer;
import org.jspecify.annotations.Nullable;

/**
 * What a run has done.
 *
 * @param since the revision that the copy went on from, or 0 if it was written whole
 * @param startedAgain why an existing copy was written whole
 */
record SyncResult(
        String table,
        String into,
        long since,
        long revision,
        long versions,
        long upserts,
        long deletes,
        @Nullable String startedAgain) {

    void print(Printer printer) {
        if (since == 0) {
            printer.line("Copied %s into %s at revision %d. Rows: %,d.", table, into, revision, versions);
        } else if (since == revision) {
            printer.line("The copy %s is up to date, at revision %d. Rows: %,d.", into, revision, versions);
        } else {
            printer.line(
                    "Brought the copy %s from revision %d to %d. Rows: %,d, with %,d written and %,d deleted.",
                    into, since, revision, versions, upserts, deletes);
        }
        printer.document(this);
    }
}
