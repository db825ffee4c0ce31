package dev.lalian.commit;

import dev.lalian.table.Table;
import java.util.List;

/** Reads what a commit has changed. Queries implement it: they are built on this package, which cannot depend on them in return. */
public interface EffectSampler {
    /**
     * Call it in the commit's transaction, once that is recorded.
     *
     * @param table as it is afterwards
     * @param before its revision before that commit
     */
    List<SampledKey> ofNewestCommit(Table table, long before, int mostKeys, boolean unmasked);
}
