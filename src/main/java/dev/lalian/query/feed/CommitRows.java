package dev.lalian.query.feed;

import dev.lalian.access.Caller;
import dev.lalian.commit.Commit;
import dev.lalian.commit.CommitLog;
import dev.lalian.commit.KnownAt;
import dev.lalian.commit.PastSampler;
import dev.lalian.commit.PastState;
import dev.lalian.commit.PastStates;
import dev.lalian.commit.SampledKey;
import dev.lalian.query.Selection;
import dev.lalian.query.page.PageReader;
import dev.lalian.query.source.Sources;
import dev.lalian.table.Table;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The keys that one commit changed, with their versions before and after. Call it outside any transaction: it may try a statement again. */
@Service
public class CommitRows implements PastSampler {
    private final CommitLog log;
    private final Sources sources;
    private final PastStates states;
    private final TableDifferences differences;
    private final PageReader pages;

    /** Some keys, and the cursor of the next page, unless this is the last. */
    public record Page(List<SampledKey> keys, @Nullable String next) {}

    CommitRows(CommitLog log, Sources sources, PastStates states, TableDifferences differences, PageReader pages) {
        this.log = log;
        this.sources = sources;
        this.states = states;
        this.differences = differences;
        this.pages = pages;
    }

    @Override
    public List<SampledKey> ofCommit(Caller caller, String table, long revision, int mostKeys) {
        return mostKeys == 0 || revision <= log.earliestRevision(caller, table)
                ? List.of()
                : of(caller, table, log.get(caller, table, revision), null, mostKeys)
                        .keys();
    }

    /** It is refused unless the table's past reaches back to before the commit. */
    public Page of(Caller caller, String name, Commit commit, @Nullable String after, int mostKeys) {
        return sources.readFresh(caller, Sources.Space.TABLES, name, source -> {
            Table table = source.tables().get(0);
            // Revisions can skip numbers, but no two commits of a table share a time.
            PastState before =
                    states.of(table, new KnownAt("knownAt", null, commit.at().minus(1, ChronoUnit.MICROS)));
            SampleReader.Sample sample = new SampleReader(
                            differences.between(source, before, states.of(table, KnownAt.revision(commit.revision()))),
                            (plan, rows) -> pages.page(
                                    plan, new Selection(List.of(), List.of(), List.of(), (long) rows, null, null)))
                    .read(after, mostKeys);
            return new Page(sample.keys(), sample.next().get());
        });
    }
}
