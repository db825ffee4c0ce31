package dev.lalian.query.source;

import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.table.Tables;
import dev.lalian.table.calendar.BuiltInCalendar;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/**
 * Finds the source behind a name. Each statement checks its source against its own snapshot, so a remembered source is
 * safe to try, whatever other instances have done, and saves a round trip.
 */
@Component
public class Sources {
    /** These refusals come before any statement has checked the source. A newer definition might not give them. */
    private static final Set<ErrorCode> DECIDED_BY_DEFINITION =
            Set.of(ErrorCode.INVALID_REQUEST, ErrorCode.FORBIDDEN, ErrorCode.NOT_FOUND);

    private final Tables tables;
    private final ObjectProvider<ViewFinder> views;
    private final Map<String, Source> remembered = new ConcurrentHashMap<>();

    /** The warehouse implements it: views are built on this package, which cannot depend on them in return. */
    public interface ViewFinder {
        Optional<Source> find(String name);
    }

    /** What a name may stand for. */
    public enum Space {
        TABLES,
        VIEWS,
        BOTH;

        boolean holds(Source source) {
            return this == BOTH || source.isView() == (this == VIEWS);
        }
    }

    Sources(Tables tables, ObjectProvider<ViewFinder> views) {
        this.tables = tables;
        this.views = views;
    }

    /** The table or view of this name, as the catalog has it now, with its masks. It checks no access. */
    public Optional<Source> find(String name) {
        return findTable(name).or(() -> views.getObject().find(name));
    }

    public Optional<Source> findTable(String name) {
        return tables.find(name).map(TableReaders::sourceOf);
    }

    /** The reading may be run again after a refusal too, so it must have no effects. */
    public <T> T read(Caller caller, Space space, String name, Function<Source, T> reading) {
        Source source = remembered.get(name);
        if (source != null && space.holds(source)) {
            try {
                source.requireReader(caller);
                return reading.apply(source.seenBy(caller));
            } catch (StaleSource outdated) {
                remembered.remove(name);
            } catch (Refusal refusal) {
                if (!DECIDED_BY_DEFINITION.contains(refusal.code())) {
                    throw refusal;
                }
                remembered.remove(name);
            }
        }
        return readFresh(caller, space, name, reading);
    }

    /** Asks the catalog first. The reading is run again only if it throws {@link StaleSource}. */
    public <T> T readFresh(Caller caller, Space space, String name, Function<Source, T> reading) {
        return StaleSource.retrying(() -> {
            Source source = get(caller, space, name);
            T result = reading.apply(source.seenBy(caller));
            remembered.put(name, source);
            return result;
        });
    }

    private Source get(Caller caller, Space space, String name) {
        Source source = find(name).filter(space::holds).orElse(null);
        if (source == null) {
            String kind = space == Space.VIEWS ? "view" : "table";
            caller.require(Role.READER, name);
            if (space != Space.VIEWS && BuiltInCalendar.answersTo(name)) {
                throw BuiltInCalendar.notStored();
            }
            throw NOT_FOUND.refusal("There is no %1$s %2$s. GET /api/v1/%1$ss lists those that exist.", kind, name);
        }
        source.requireReader(caller);
        return source;
    }
}
