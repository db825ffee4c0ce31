package dev.lalian.admin.upload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.admin.change.ChangeSample;
import dev.lalian.commit.Commit;
import dev.lalian.commit.CommitLog;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.SampledKey;
import dev.lalian.common.Fault;
import dev.lalian.extract.FileLine;
import dev.lalian.ledger.DryRunFindings;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.RejectLog;
import dev.lalian.load.Receipts;
import dev.lalian.query.feed.CommitRows;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gathers what the page tells about a dry run or a load. */
@Component
class UploadOutcomes {

    private final Receipts receipts;
    private final CommitLog commits;
    private final CommitRows rows;

    /**
     * @param known if the same was sent before, that load as it is now
     * @param replaced the load that goes, or went
     */
    record Outcome(
            Receipt load,
            @Nullable Receipt known,
            @Nullable Receipt replaced,
            ChangeSample sample,
            List<RejectLog.Entry> rejects,
            List<FileLine> erasedRows) {

        public boolean awaitsConfirmation() {
            return load.findings() != null;
        }

        public List<Fault> faults() {
            return rejects.stream()
                    .map(entry -> new Fault(entry.file(), entry.line(), entry.column(), entry.value(), entry.reason()))
                    .toList();
        }

        /** Whether more rows were set aside than it lists. */
        public boolean hasMoreRejects() {
            return rejects.stream()
                            .map(entry -> new FileLine(entry.file(), entry.line()))
                            .distinct()
                            .count()
                    < load.counts().rejected();
        }
    }

    UploadOutcomes(Receipts receipts, CommitLog commits, CommitRows rows) {
        this.receipts = receipts;
        this.commits = commits;
        this.rows = rows;
    }

    Outcome of(Caller caller, Receipt load) {
        DryRunFindings findings = load.findings();
        if (findings != null) {
            ChangeSample sample = ChangeSample.of(requireNonNullElse(load.sample(), List.of()));
            return new Outcome(
                    load,
                    null,
                    receipt(caller, load, findings.replaces()),
                    sample,
                    findings.rejects(),
                    findings.erasedRows());
        }
        return switch (load.status()) {
            case ACTIVE, HELD -> stored(caller, load);
            case DRY_RUN -> bare(load, receipt(caller, load, load.id()));
            default -> bare(load, null);
        };
    }

    private static Outcome bare(Receipt load, @Nullable Receipt known) {
        return new Outcome(load, known, null, ChangeSample.of(List.of()), List.of(), List.of());
    }

    private Outcome stored(Caller caller, Receipt load) {
        Optional<Commit> commit = commitOf(caller, load);
        Long replaced = commit.filter(made -> made.operation() == CommitOperation.REPLACE)
                .flatMap(made -> made.loadsRemoved().stream().findFirst())
                .orElse(null);
        List<SampledKey> sample = commit.filter(
                        made -> made.revision() > commits.earliestRevision(caller, load.table()))
                .map(made -> rows.of(caller, load.table(), made, null, ChangeSample.KEYS)
                        .keys())
                .orElse(List.of());
        List<RejectLog.Entry> rejects = receipts.showsQuotes(caller, load.table())
                ? receipts.rejects(caller, load.table(), requireNonNull(load.id()), 0, Fault.MOST_LISTED)
                : List.of();
        return new Outcome(load, null, receipt(caller, load, replaced), ChangeSample.of(sample), rejects, List.of());
    }

    /** None while it is held. */
    private Optional<Commit> commitOf(Caller caller, Receipt load) {
        return Optional.ofNullable(load.revision())
                .flatMap(revision -> commits.newestFirst(caller, load.table(), revision + 1, 1).stream()
                        .findFirst())
                .filter(commit -> commit.loadsAdded().contains(load.id()));
    }

    private @Nullable Receipt receipt(Caller caller, Receipt ofTable, @Nullable Long id) {
        return id == null ? null : receipts.get(caller, ofTable.table(), id);
    }
}
