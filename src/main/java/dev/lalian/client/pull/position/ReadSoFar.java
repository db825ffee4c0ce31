package dev.lalian.client.pull.position;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How far the loads before a place have read a source without a hole. The stretches of their cursors must join up, back to one that read every row.
 * A full load from elsewhere ends the search, since its rows, of whatever age, lie over all that was pulled before.
 *
 * @param position null if every row is to be read
 * @param isUnrelated whether there are loads, and none since the last full one read every row by this source and column
 * @param hasHole whether pulls have gone on beyond the position, after one that is no longer there
 * @param held those of the pulls that a check holds
 */
record ReadSoFar(@Nullable String position, boolean isUnrelated, boolean hasHole, List<Long> held) {
    static ReadSoFar before(PullPlace place, PullCursor column, CountingLoads loads) throws IOException {
        Function<CountingLoads.Entry, Optional<PullCursor>> own = load ->
                PullCursor.read(load.cursor()).filter(cursor -> place.follows(load) && cursor.isOfSameColumn(column));
        List<CountingLoads.Entry> chain = loads.through(load -> own.apply(load)
                .map(cursor -> cursor.from() == null)
                .orElse(place.follows(load) && load.isFull() && !load.isHeld()));
        String position = null;
        boolean hasStart = false;
        boolean hasHole = false;
        List<Long> held = new ArrayList<>();
        for (int index = chain.size() - 1; index >= 0; index--) {
            CountingLoads.Entry load = chain.get(index);
            PullCursor cursor = own.apply(load).orElse(null);
            if (cursor == null) {
                continue;
            }
            hasHole = !cursor.goesOnFrom(position);
            if (!hasHole) {
                hasStart = true;
                // Also if it is lower: this load's rows lie over those of the earlier ones.
                position = cursor.to();
                if (load.isHeld()) {
                    held.add(load.load());
                }
            }
        }
        return new ReadSoFar(position, !hasStart && chain.stream().anyMatch(place::follows), hasHole, held);
    }
}
