package dev.lalian.query.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.KnownAt;
import dev.lalian.commit.PastState;
import dev.lalian.commit.PastStates;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds a source as it was known. A statement checks its source's past too, so a remembered one is safe to try. */
@Component
public class PastSources {
    private static final int MOST_REMEMBERED = 256;

    private final PastStates states;
    private final Map<Asked, Source> remembered = new ConcurrentHashMap<>();

    private record Asked(Source source, KnownAt point) {}

    PastSources(PastStates states) {
        this.states = states;
    }

    /** Without a point, the source itself. */
    public Source of(Source source, @Nullable KnownAt point) {
        if (point == null) {
            return source;
        }
        if (source.isView()) {
            point.requireInstant(source.name());
        }
        Source known = remembered.get(new Asked(source, point));
        if (known != null) {
            return known;
        }
        Map<Long, PastState> past = source.isView()
                ? statesOf(source.tables(), point)
                : Map.of(source.tables().get(0).id(), states.of(source.tables().get(0), point));
        known = source.knownAt(table -> requireNonNull(past.get(table.id())));
        if (point.revision() != null || past.values().stream().allMatch(PastState::settled)) {
            if (remembered.size() >= MOST_REMEMBERED) {
                remembered.clear();
            }
            remembered.put(new Asked(source, point), known);
        }
        return known;
    }

    /** By the id of each table. */
    public Map<Long, PastState> statesOf(List<Table> tables, KnownAt point) {
        return states.of(tables, point).stream().collect(toMap(PastState::tableId, state -> state));
    }
}
