package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.util.stream.Collectors.toSet;

import dev.lalian.access.Audit;
import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.CommitOperation;
import dev.lalian.commit.Committed;
import dev.lalian.correction.StoredRollback.OfTable;
import dev.lalian.db.Failures;
import dev.lalian.history.Slot;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.load.StoredLoads;
import dev.lalian.load.WriteQueue;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import dev.lalian.table.row.LoadMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Takes tables back to a day, and undoes that. */
@Service
public class Rollbacks {
    private final Tables tables;
    private final WriteQueue writes;
    private final Ledger ledger;
    private final StoredLoads loads;
    private final StoredRollbacks stored;
    private final Audit audit;

    Rollbacks(Tables tables, WriteQueue writes, Ledger ledger, StoredLoads loads, StoredRollbacks stored, Audit audit) {
        this.tables = tables;
        this.writes = writes;
        this.ledger = ledger;
        this.loads = loads;
        this.stored = stored;
        this.audit = audit;
    }

    public Rollback rollBack(
            Caller caller, @Nullable List<String> names, @Nullable LocalDate to, CorrectionIntent intent) {
        caller.require(Role.ADMIN);

        if (names == null || names.isEmpty() || names.stream().anyMatch(Objects::isNull)) {
            throw INVALID_REQUEST.refusal(
                    "The field tables is required. List the tables to roll back, such as [\"shops\"].");
        }
        if (to == null) {
            throw INVALID_REQUEST.refusal(
                    "The field to is required. Give the last day whose loads stay, such as \"2020-09-02\".");
        }
        names.forEach(name -> caller.require(Role.ADMIN, name));
        boolean dryRun = intent.dryRun();
        return writes.write(names, dryRun, locked -> {
            intent.checkRevisions(locked);
            List<StoredLoads.Exchange> exchanges = locked.stream()
                    .map(table -> new StoredLoads.Exchange(table, List.of(), loadsAfter(table, to)))
                    .toList();
            List<Rollback.Part> parts =
                    carryOut(caller, exchanges, intent, CommitOperation.ROLLBACK, "To " + to + ": %d loads withdrawn");
            StoredRollback rollback = new StoredRollback(
                    0,
                    to.toString(),
                    intent.reason(),
                    caller.name(),
                    now(),
                    null,
                    null,
                    IntStream.range(0, parts.size())
                            .mapToObj(index -> OfTable.of(locked.get(index).id(), parts.get(index)))
                            .collect(toSet()));
            // A sequence is not rolled back, so a saved dry run would leave a gap in the numbers.
            return rollback.shown(dryRun ? null : stored.save(rollback).id(), dryRun, parts);
        });
    }

    public Rollback undo(Caller caller, long id, CorrectionIntent intent) {
        boolean dryRun = intent.dryRun();
        caller.require(Role.ADMIN);
        Set<String> named = Set.copyOf(find(caller, id).tableNames());
        List<String> names =
                named.stream().filter(name -> tables.find(name).isPresent()).toList();
        if (names.isEmpty()) {
            throw NOT_FOUND.refusal(
                    "The tables of rollback %d have been dropped, so there is nothing to put back.", id);
        }
        return writes.write(names, dryRun, locked -> {
            StoredRollback rollback = find(caller, id);
            if (!named.equals(Set.copyOf(rollback.tableNames()))) {
                throw Failures.tableIsBusy();
            }
            intent.checkRevisions(locked);
            if (rollback.undoneAt() != null) {
                return rollback.shown(
                        id,
                        dryRun,
                        locked.stream()
                                .map(table -> Rollback.Part.of(
                                        table.name(), List.of(), Committed.nothing(table, intent.sample())))
                                .toList());
            }
            List<StoredLoads.Exchange> exchanges = locked.stream()
                    .map(table -> new StoredLoads.Exchange(table, returning(table, rollback), List.of()))
                    .toList();
            List<Rollback.Part> parts =
                    carryOut(caller, exchanges, intent, CommitOperation.UNDO, "Rollback " + id + ": %d loads put back");
            return (dryRun ? rollback : stored.save(rollback.undone(now(), caller.name()))).shown(id, dryRun, parts);
        });
    }

    /** Call it in the transaction that renames the table. */
    public void followRename(Table renamed) {
        stored.renameTable(renamed.id(), renamed.name());
    }

    public Rollback get(Caller caller, long id) {
        return find(caller, id).shown();
    }

    public List<Rollback> newestFirst(Caller caller, long before, int limit) {
        return stored.newestFirst(before, caller.seenNames(), limit).stream()
                .map(StoredRollback::shown)
                .toList();
    }

    /** @param done for the audit trail, with %d for the number of loads */
    private List<Rollback.Part> carryOut(
            Caller caller,
            List<StoredLoads.Exchange> exchanges,
            CorrectionIntent intent,
            CommitOperation operation,
            String done) {
        List<StoredLoads.Exchanged> results =
                loads.exchange(caller, exchanges, intent.waivers(), intent.of(operation, caller));
        List<Rollback.Part> parts = new ArrayList<>();
        for (StoredLoads.Exchanged result : results) {
            String table = exchanges.get(parts.size()).table().name();
            List<Long> moved = Stream.concat(result.loadsAdded().stream(), result.loadsRemoved().stream())
                    .toList();
            audit.record(
                    caller,
                    operation.word(),
                    table,
                    intent.reason(),
                    done.formatted(moved.size()) + ", "
                            + result.committed().effect().describe() + ".");
            parts.add(Rollback.Part.of(table, moved, result.committed()));
        }
        return parts;
    }

    private List<Load> loadsAfter(Table table, LocalDate to) {
        List<Load> later = ledger.activeFrom(table, Slot.firstOf(to.plusDays(1)));
        if (!later.isEmpty() && later.get(0).mode() == LoadMode.HISTORY) {
            throw INVALID_REQUEST.refusal(
                    "Table %s starts with a history imported for %s, and cannot go back behind it. Choose that day or a later one, or withdraw load %d.",
                    table.name(), later.get(0).slot().date(), later.get(0).id());
        }
        return later;
    }

    private List<Load> returning(Table table, StoredRollback rollback) {
        List<Long> withdrawn = rollback.tables().stream()
                .filter(part -> part.tableName().equals(table.name()))
                .flatMap(part -> part.loadIds().stream())
                .toList();
        List<Load> returning = ledger.among(table, withdrawn).stream()
                .filter(load -> load.status() != LoadStatus.ACTIVE)
                .toList();
        returning.forEach(load -> checkFree(table, load));
        return returning;
    }

    private void checkFree(Table table, Load load) {
        List<Load> sameDate = ledger.activeOn(table, load.slot().date());
        List<Load> holder = Load.holding(load.slot(), sameDate);
        if (!holder.isEmpty()) {
            throw LOAD_EXISTS.refusal(
                    "In table %s, %s has been loaded again since the rollback, as load %d. Withdraw that load first, or restore the other loads one by one.",
                    table.name(), load.slot(), holder.get(0).id());
        }
    }

    private StoredRollback find(Caller caller, long id) {
        return stored.findById(id)
                .filter(rollback -> caller.seesAll(rollback.tableNames()))
                .orElseThrow(() -> caller.tables() == null
                        ? NOT_FOUND.refusal("There is no rollback %d. GET /api/v1/rollbacks lists them.", id)
                        : FORBIDDEN.refusal(
                                "The token \"%s\" is limited to some tables, and sees no rollback %d. Ask an admin for another token.",
                                caller.name(), id));
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
}
