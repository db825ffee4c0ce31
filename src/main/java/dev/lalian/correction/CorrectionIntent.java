package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.access.Caller;
import dev.lalian.commit.CommitIntent;
import dev.lalian.commit.CommitOperation;
import dev.lalian.common.MessageText;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadOptions;
import dev.lalian.ledger.check.FailedLoad;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.check.Overruling;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Why and how a correction is to be made.
 *
 * @param revisions by table name, those that a preview saw; a table that has moved on refuses the correction
 * @param sample the most keys to show with their versions, for each table; null for no sample
 */
public record CorrectionIntent(
        @Nullable String reason,
        boolean dryRun,
        Map<String, Long> revisions,
        @Nullable Integer sample,
        StoredLoads.Waivers waivers,
        PreviewedLoads previewed) {
    static final String REASON = "Why, for the commit and the audit trail.";
    static final String DRY_RUN = "Answers what would change, and changes nothing.";
    static final String REVISIONS =
            "By table, the `revision` of a dry run. A table that has changed since answers TABLE_CHANGED.";

    public CorrectionIntent {
        CommitIntent.checkSample(sample);
        LoadOptions.checkMaxDeletePercent(waivers.maxDeletePercent());
    }

    public CorrectionIntent(
            @Nullable String reason,
            boolean dryRun,
            Map<String, Long> revisions,
            @Nullable Integer sample,
            StoredLoads.Waivers waivers) {
        this(reason, dryRun, revisions, sample, waivers, PreviewedLoads.NONE);
    }

    public CorrectionIntent(
            @Nullable String reason, boolean dryRun, Map<String, Long> revisions, @Nullable Integer sample) {
        this(reason, dryRun, revisions, sample, new StoredLoads.Waivers(false, null, Overruling.NONE));
    }

    /** What a request says that its preview saw. A null among it, as a script leaves for a field that it missed, would guard nothing. */
    static <K, V> Map<K, V> seen(String field, @Nullable Map<K, V> written) {
        Map<K, V> seen = written == null ? Map.of() : written;
        if (seen.values().stream().anyMatch(Objects::isNull)) {
            throw INVALID_REQUEST.refusal(
                    "The field %s has a null, which would guard nothing. Give what the dry run answered, or leave the entry out.",
                    field);
        }
        return seen;
    }

    /** The same intent, which also puts deltas back over days that are still rolled back. */
    public CorrectionIntent allowingGap(boolean allowed) {
        return new CorrectionIntent(
                reason,
                dryRun,
                revisions,
                sample,
                new StoredLoads.Waivers(allowed, waivers.maxDeletePercent(), waivers.overruling()),
                previewed);
    }

    /** The same intent, which goes ahead only if things stand as a preview saw them. */
    CorrectionIntent expecting(Map<String, Long> seenRevisions, PreviewedLoads seenLoads) {
        return new CorrectionIntent(reason, dryRun, seenRevisions, sample, waivers, seenLoads);
    }

    /** What it allows if this caller makes it. Only an admin overrules a check, and with a reason, which a dry run may lack. */
    StoredLoads.Waivers waiversOf(Caller caller) {
        boolean overrules = caller.isAdmin() && isExplained();
        return waivers.with(
                !overrules
                        ? Overruling.NONE
                        : waivers.overruling() == Overruling.ALL ? Overruling.ALL : Overruling.KNOWN_FAILURES);
    }

    /** For a load that was stopped by a check, and cannot enter the table without being let in. */
    void checkMayLetIn(Caller caller, Table table, Load stopped) {
        if (!caller.isAdmin()) {
            throw FORBIDDEN.refusal(
                    "Load %d failed a check, and only an admin may activate it. Send a corrected file, or ask an admin.",
                    stopped.id());
        }
        if (!isExplained()) {
            throw INVALID_REQUEST.refusal("Load %d failed a check. Give a reason for letting it in.", stopped.id());
        }
        if (stopped.verdict().hasStopped(reason)) {
            throw FailedLoad.shownTo(caller, table, stopped.id(), stopped.verdict())
                    .refusalOnActivation(List.of());
        }
    }

    private boolean isExplained() {
        return dryRun || (reason != null && !reason.isBlank());
    }

    public CommitIntent of(CommitOperation operation, Caller caller) {
        return new CommitIntent(operation, caller.name(), reason, dryRun, sample, caller.unmasked());
    }

    /** Takes all tables that the correction is about. Any other name is refused, since it would guard nothing. */
    public void checkRevisions(List<Table> tables) {
        List<String> names = tables.stream().map(Table::name).toList();
        for (String name : revisions.keySet()) {
            if (!names.contains(name)) {
                throw INVALID_REQUEST.refusal(
                        "revisions: %s is not among the tables of this change, which are %s. Mend the name, or leave it out.",
                        MessageText.quote(name), String.join(", ", names));
            }
        }
        tables.forEach(table -> table.requireRevision(revisions.get(table.name())));
    }
}
