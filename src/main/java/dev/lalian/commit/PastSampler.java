package dev.lalian.commit;

import dev.lalian.access.Caller;
import java.util.List;

/** As {@link EffectSampler}, for a commit that has ended. No sample is stored, since it would outlive an erasure and a new mask. */
public interface PastSampler {
    /** Empty unless the table's past reaches back to before the commit. Call it outside any transaction. */
    List<SampledKey> ofCommit(Caller caller, String table, long revision, int mostKeys);
}
