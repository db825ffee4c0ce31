package dev.lalian.load.present;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.common.Refusal;
import dev.lalian.history.Counts;
import dev.lalian.history.LoadReview;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.NewlyIgnoredFields;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.open.OpenLoads;
import dev.lalian.load.HistoryChanges;
import dev.lalian.load.Receipts;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Service;

/** Shows a caller the loads of a table as they stand now. */
@Service
public class PresentLoads {
    private final Tables tables;
    private final Ledger ledger;
    private final OpenLoads open;
    private final PresentCounts counts;
    private final HistoryChanges changes;
    private final NewlyIgnoredFields ignoredFields;

    /** The nearest dates outside some days that have a load of any status. */
    public record Neighbours(
            @Nullable LocalDate before, @Nullable LocalDate after) {}

    PresentLoads(
            Tables tables,
            Ledger ledger,
            OpenLoads open,
            PresentCounts counts,
            HistoryChanges changes,
            NewlyIgnoredFields ignoredFields) {
        this.ignoredFields = ignoredFields;
        this.tables = tables;
        this.ledger = ledger;
        this.open = open;
        this.counts = counts;
        this.changes = changes;
    }

    /** The id of an accepted load that proved to be a retry stands for the load that it repeats. */
    public PresentLoad get(Caller caller, String name, long id) {
        Table table = find(caller, name);
        Load load = ledger.get(table, id);
        return present(caller, table, List.of(load.repeatOf() == null ? load : ledger.get(table, load.repeatOf())))
                .get(0);
    }

    /** In the order of their slots. */
    public List<PresentLoad> among(Caller caller, String name, List<Long> ids) {
        Table table = find(caller, name);
        return present(caller, table, ledger.among(table, ids));
    }

    public List<PresentLoad> newestFirst(Caller caller, String name, LoadFilter filter, int limit) {
        Table table = find(caller, name);
        return present(caller, table, ledger.newestFirst(table, filter, limit));
    }

    /** As {@link OpenLoads#newestRefusal}. */
    public Optional<Receipt> openRefusal(Caller caller, String name) {
        Table table = find(caller, name);
        return open.newestRefusal(table).map(id -> Receipts.shown(caller, table, ledger.get(table, id)));
    }

    public Optional<NewlyIgnoredFields.Found> newlyIgnored(Caller caller, String name) {
        Table table = find(caller, name);
        return ExtractQuotes.areWithheld(caller, table) ? Optional.empty() : ignoredFields.of(table);
    }

    public Neighbours around(Caller caller, String name, LocalDate from, LocalDate to) {
        Table table = find(caller, name);
        return new Neighbours(
                ledger.dateBefore(table, from).orElse(null),
                ledger.dateAfter(table, to).orElse(null));
    }

    /** The active load in the same slot, if it is another. */
    public Optional<Receipt> holderOfSlot(Caller caller, Receipt load) {
        Table table = find(caller, load.table());
        return Load.holding(load.slot(), ledger.activeOn(table, load.date())).stream()
                .map(holder -> Receipts.shown(caller, table, holder))
                .filter(holder -> !Objects.equals(holder.id(), load.id()))
                .findFirst();
    }

    /** The newest date whose loads can no longer change. */
    public Optional<LocalDate> lastExpiredDate(Caller caller, String name) {
        return lastExpiredDate(find(caller, name));
    }

    /** For an active load, as {@link LoadReview#changedKeys}. */
    public LoadReview.Page changedKeys(
            Caller caller, Receipt load, List<LoadReview.ShownValue> values, List<String> afterKey, int limit) {
        Table table = find(caller, load.table());
        if (!afterKey.isEmpty() && afterKey.size() != table.schema().key().size()) {
            throw noSuchKey(table);
        }
        try {
            return changes.review(table, load.slot()).changedKeys(values, afterKey, limit);
        } catch (DataIntegrityViolationException unreadable) {
            throw noSuchKey(table);
        }
    }

    private List<PresentLoad> present(Caller caller, Table table, List<Load> loads) {
        Map<Long, Counts> now = counts.of(table, loads);
        LocalDate expired = lastExpiredDate(table).orElse(LocalDate.MIN);
        return loads.stream()
                .map(load -> new PresentLoad(
                        Receipts.shown(caller, table, load),
                        now.getOrDefault(load.id(), load.outcome().counts()),
                        load.extractId() != null,
                        !load.slot().date().isAfter(expired)))
                .toList();
    }

    private Optional<LocalDate> lastExpiredDate(Table table) {
        return ledger.newestExpired(table).map(load -> load.slot().date());
    }

    private Table find(Caller caller, String name) {
        caller.require(Role.READER, name);
        return tables.get(name);
    }

    private static Refusal noSuchKey(Table table) {
        return INVALID_REQUEST.refusal(
                "The page starts after a key that %s cannot have. Go back to the first page.", table.name());
    }
}
