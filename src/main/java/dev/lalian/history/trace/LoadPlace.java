package dev.lalian.history.trace;

import dev.lalian.history.LoadToApply;
import dev.lalian.history.Slot;
import java.util.List;

/**
 * Where a load stands in the order that a change has left.
 *
 * @param replaces whether it has taken the slot of another
 * @param following the tags of all loads after it, in order
 */
public record LoadPlace(Slot slot, long tag, boolean first, boolean replaces, List<Long> following) {
    /** For a load whose neighbours do not matter, and whose rows bear its id. */
    public static LoadPlace alone(LoadToApply load) {
        return new LoadPlace(load.slot(), load.id(), false, false, List.of());
    }
}
