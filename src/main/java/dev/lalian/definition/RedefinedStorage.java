package dev.lalian.definition;

import dev.lalian.correction.Rebuilder;
import dev.lalian.correction.RebuiltPast;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.TableStorage;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.warehouse.SqlViews;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gives a table the relations that its new definition needs: the same ones extended, a copy, or new ones from its extracts. */
@Component
class RedefinedStorage {
    private final Tables tables;
    private final TableStorage storage;
    private final Rebuilder rebuilder;
    private final RebuiltPast rebuiltPast;
    private final SqlViews views;

    /** A table in the relations that it has from now on. */
    record Stored(Table table, ChangeResult result) {}

    RedefinedStorage(
            Tables tables, TableStorage storage, Rebuilder rebuilder, RebuiltPast rebuiltPast, SqlViews views) {
        this.tables = tables;
        this.storage = storage;
        this.rebuilder = rebuilder;
        this.rebuiltPast = rebuiltPast;
        this.views = views;
    }

    /** Relations that the table no longer needs are for the caller to drop, once its views have left them. */
    Stored follow(Table before, Table redefined, SchemaChange change, boolean rereads) {
        if (rereads) {
            return replayed(before, rebuilder.rebuild(redefined));
        }
        if (change.widens()) {
            return widened(before, redefined, change);
        }
        if (TableStorage.extendingLocksOutReaders(before, redefined)) {
            views.shutOutReaders(before);
        }
        storage.extend(before, redefined);
        return new Stored(redefined, ChangeResult.none(before));
    }

    private Stored replayed(Table before, Table rebuilt) {
        return new Stored(rebuilt, rebuiltPast.carryOver(before, rebuilt));
    }

    private Stored widened(Table before, Table redefined, SchemaChange change) {
        if (before.schema().hasLocalTimesOfInstantsIn(redefined.schema())) {
            // Only the extracts know which pass of a repeated hour a local time was in.
            return replayed(before, rebuilder.replay(redefined).orElseGet(() -> copied(before, redefined)));
        }
        Table copy = copied(before, redefined);
        Optional<Table> again = change.spellsDecimals() ? rebuilder.replay(copy) : Optional.empty();
        if (again.isEmpty()) {
            return new Stored(copy, ChangeResult.none(before));
        }
        // The copy has the past, in the new types.
        Stored stored = replayed(copy, again.get());
        storage.drop(copy);
        return stored;
    }

    /** A copy, not ALTER TYPE: readers go on meanwhile, and a partition key can be widened too. */
    private Table copied(Table before, Table redefined) {
        Table after = tables.relocate(redefined);
        storage.create(after);
        storage.copy(before, after);
        return after;
    }
}
