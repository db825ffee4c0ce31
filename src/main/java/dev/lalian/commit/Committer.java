package dev.lalian.commit;

import dev.lalian.history.Effect;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Service;

/** Ends every change of a table, by giving the table its next revision and recording the commit. */
@Service
public class Committer {
    private final Commits commits;
    private final Tables tables;
    private final EffectSampler sampler;
    private final List<Listener> listeners;
    private final Clock clock;

    /** Hears of each commit inside its transaction, which may yet be rolled back. */
    public interface Listener {
        void committed(CommitIntent intent, CommitDraft draft);
    }

    Committer(Commits commits, Tables tables, EffectSampler sampler, List<Listener> listeners, Clock clock) {
        this.commits = commits;
        this.tables = tables;
        this.sampler = sampler;
        this.listeners = listeners;
        this.clock = clock;
    }

    public Committed commit(CommitIntent intent, CommitDraft draft) {
        return commit(intent, List.of(draft)).get(0);
    }

    /**
     * Call it late in the transaction, so that its time is close to that at which readers see the change. The commits get one time,
     * so no instant shows some of them without the others.
     */
    public List<Committed> commit(CommitIntent intent, List<CommitDraft> drafts) {
        Instant now = clock.instant();
        List<Table> together = drafts.stream().map(CommitDraft::table).toList();
        for (CommitDraft draft : drafts) {
            Effect effect = draft.result().effect();
            long versions = draft.table().versions() + effect.versionsAdded() - effect.versionsRemoved();
            tables.revise(draft.table(), draft.revision(), effect.liveKeysAfter(), versions);
            commits.append(intent, draft, now, together);
            listeners.forEach(listener -> listener.committed(intent, draft));
        }
        return drafts.stream().map(draft -> answer(intent, draft)).toList();
    }

    private Committed answer(CommitIntent intent, CommitDraft draft) {
        Effect effect = draft.result().effect();
        Integer keys = intent.sample();
        List<SampledKey> sample = null;
        if (keys != null) {
            sample = keys == 0 || effect.keys() == 0
                    ? List.of()
                    : sampler.ofNewestCommit(
                            tables.get(draft.table().name()), draft.table().revision(), keys, intent.unmasked());
        }
        return new Committed(effect, intent.dryRun() ? draft.table().revision() : draft.revision(), sample);
    }
}
