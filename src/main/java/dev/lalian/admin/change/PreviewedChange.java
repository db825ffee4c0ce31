package dev.lalian.admin.change;

import static java.util.Objects.requireNonNull;

import dev.lalian.access.Caller;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.correction.CorrectionIntent;
import dev.lalian.correction.Rollback;
import dev.lalian.ledger.check.FailedLoad;
import java.util.List;

/** A correction that is previewed, and then confirmed. */
interface PreviewedChange {
    /** That of its commits. Its word names the change in message keys. */
    CommitOperation operation();

    List<String> tables();

    /** Of the page that previews it, and to which it is confirmed. */
    String address();

    /** Carries it out or, if the intent is a dry run, only tries it. Returns what it does to each table. */
    List<Part> make(Caller caller, CorrectionIntent intent);

    /** Whether someone has left nothing for it to do. */
    boolean isSettled(Caller caller);

    /** The page that shows how things stand, once it is made or settled. */
    String resultPage(Caller caller);

    /** What it does to one table, and the loads that it is about, in their order. */
    record Part(String table, List<Long> loads, Committed committed, List<FailedLoad> failedChecks) {
        Part(String table, List<Long> loads, Committed committed) {
            this(table, loads, committed, List.of());
        }

        static Part of(Rollback.Part part) {
            return new Part(
                    part.table(),
                    part.loads(),
                    new Committed(requireNonNull(part.effect()), requireNonNull(part.revision()), part.sample()));
        }
    }
}
