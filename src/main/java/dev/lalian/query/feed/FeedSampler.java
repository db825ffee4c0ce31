package dev.lalian.query.feed;

import dev.lalian.commit.EffectSampler;
import dev.lalian.commit.KnownAt;
import dev.lalian.commit.PastStates;
import dev.lalian.commit.SampledKey;
import dev.lalian.query.page.PageReader;
import dev.lalian.query.source.Source;
import dev.lalian.query.source.TableReaders;
import dev.lalian.table.Table;
import java.util.List;
import org.springframework.stereotype.Component;

/** Takes a commit's sample from its feed, so that a preview shows just what a copy will get. */
@Component
class FeedSampler implements EffectSampler {

    private final PastStates states;
    private final TableDifferences differences;
    private final PageReader pages;

    FeedSampler(PastStates states, TableDifferences differences, PageReader pages) {
        this.states = states;
        this.differences = differences;
        this.pages = pages;
    }

    @Override
    public List<SampledKey> ofNewestCommit(Table table, long before, int mostKeys, boolean unmasked) {
        if (!states.reachesBack(table)) {
            return List.of();
        }
        Source source = TableReaders.sourceOf(table);
        StateDifferences changed = differences.between(
                unmasked ? source.unmasked() : source,
                states.of(table, KnownAt.revision(before)),
                states.newest(table));
        return new SampleReader(changed, pages::pageWithinChange)
                .read(null, mostKeys)
                .keys();
    }
}
