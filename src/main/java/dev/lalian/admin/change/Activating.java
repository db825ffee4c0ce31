package dev.lalian.admin.change;

import static java.util.Objects.requireNonNull;

import dev.lalian.access.Caller;
import dev.lalian.commit.CommitOperation;
import dev.lalian.correction.CorrectionIntent;
import dev.lalian.correction.JointCorrections;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.load.StoredLoads;
import java.util.List;
import java.util.Optional;
import org.springframework.web.util.UriComponentsBuilder;

/** @param loads as they stood when the request came */
record Activating(JointCorrections corrections, List<Receipt> loads, StoredLoads.Waivers waivers)
        implements PreviewedChange {
    @Override
    public CommitOperation operation() {
        return CommitOperation.CORRECTION;
    }

    @Override
    public List<String> tables() {
        return loads.stream().map(Receipt::table).distinct().toList();
    }

    @Override
    public String address() {
        return about("/admin/held")
                .queryParamIfPresent("maxDeletePercent", Optional.ofNullable(waivers.maxDeletePercent()))
                .queryParamIfPresent("allowGap", Optional.of(waivers.allowGap()).filter(allowed -> allowed))
                .toUriString();
    }

    @Override
    public List<Part> make(Caller caller, CorrectionIntent intent) {
        CorrectionIntent waiving =
                new CorrectionIntent(intent.reason(), intent.dryRun(), intent.revisions(), intent.sample(), waivers);
        return corrections.correct(caller, ids(), List.of(), waiving).tables().stream()
                .map(table -> new Part(table.table(), table.loadsAdded(), table.committed(), table.failedChecks()))
                .toList();
    }

    @Override
    public boolean isSettled(Caller caller) {
        return loads.stream().noneMatch(load -> load.status() == LoadStatus.HELD);
    }

    @Override
    public String resultPage(Caller caller) {
        return about("/admin/held/result").toUriString();
    }

    private UriComponentsBuilder about(String path) {
        return UriComponentsBuilder.fromPath(path).queryParam("load", ids());
    }

    private List<Long> ids() {
        return loads.stream().map(load -> requireNonNull(load.id())).toList();
    }
}
