package dev.lalian.load.cursor;

import static dev.lalian.common.ErrorCode.CURSOR_MOVED;
import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadRequest;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.load.partition.PartitionParameter;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** A source's position is the cursor of the newest load that counts. Nothing else stores it, so it goes back when loads are taken out. */
@Service
public class LoadCursors {
    private final Tables tables;
    private final Ledger ledger;

    LoadCursors(Tables tables, Ledger ledger) {
        this.tables = tables;
        this.ledger = ledger;
    }

    List<LoadCursor> newestFirst(
            Caller caller, String name, @Nullable List<String> partition, @Nullable Long before, int limit) {
        caller.require(Role.LOADER, name);
        Table table = tables.get(name);
        return ledger.activeOrStopped(table, PartitionParameter.read(table, partition), before, limit).stream()
                .map(LoadCursor::of)
                .toList();
    }

    /** Call it under the table's lock, for a load that is no retry. The refusal quotes no cursor, since readers see it. */
    public void checkFollows(Table table, LoadRequest request, String sha256) {
        String expected = request.options().afterCursor();
        if (expected == null) {
            return;
        }
        Load newest = ledger.activeOrStopped(table, request.partition(), null, 1).stream()
                .findFirst()
                .orElse(null);
        if (newest == null && !expected.isEmpty()) {
            throw CURSOR_MOVED.refusal(
                    "There is no load whose cursor this one could follow. Read the source from its start, and send an empty afterCursor.");
        }
        if (newest != null
                && !expected.equals(requireNonNullElse(newest.cursor(), ""))
                && !isJudgedAnew(newest, request, sha256)) {
            throw CURSOR_MOVED.refusal(
                    "The newest load is %d, of %s, and its cursor is not the one that this load follows. Read the source again from the cursor of load %d.",
                    newest.id(), newest.slot(), newest.id());
        }
    }

    /** A load that a check holds can be sent again, under another definition or with a waiver. It must not stand in its own way. */
    private static boolean isJudgedAnew(Load newest, LoadRequest request, String sha256) {
        return newest.status() == LoadStatus.HELD
                && newest.slot().equals(request.slot())
                && sha256.equals(newest.sha256())
                && Objects.equals(newest.cursor(), request.options().cursor());
    }
}
