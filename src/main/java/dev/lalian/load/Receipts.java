package dev.lalian.load;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.commit.PastSampler;
import dev.lalian.common.Polling;
import dev.lalian.extract.Extract;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.LoadFilter;
import dev.lalian.ledger.LoadStatus;
import dev.lalian.ledger.Receipt;
import dev.lalian.ledger.RejectLog;
import dev.lalian.ledger.open.OpenLoads;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows a caller what the ledger holds, as far as its role allows. */
@Service
public class Receipts {
    private final Tables tables;
    private final Ledger ledger;
    private final OpenLoads open;
    private final RowSources sources;
    private final RejectLog rejects;
    private final PastSampler sampler;

    Receipts(Tables tables, Ledger ledger, OpenLoads open, RowSources sources, RejectLog rejects, PastSampler sampler) {
        this.tables = tables;
        this.ledger = ledger;
        this.open = open;
        this.sources = sources;
        this.rejects = rejects;
        this.sampler = sampler;
    }

    public Receipt get(Caller caller, String name, long id) {
        caller.require(Role.READER, name);
        Table table = tables.get(name);
        return meantBy(caller, table, ledger.get(table, id));
    }

    /** An accepted load that proved to be a retry stands for the load that it repeats. */
    private Receipt meantBy(Caller caller, Table table, Load load) {
        if (load.repeatOf() == null) {
            return shown(caller, table, load);
        }
        Load same = ExtractQuotes.inLedger(caller, table, ledger.get(table, load.repeatOf()));
        return Receipt.of(table.name(), same, same.id(), same.status(), true).withQuotesFor(caller, table.schema());
    }

    /** Answers as the plain call would have, or with a running receipt if the load does not end in time. */
    public Receipt result(Caller caller, String name, long id, Duration wait) {
        Receipt receipt = Polling.until(
                        wait,
                        () -> Optional.of(get(caller, name, id)).filter(now -> now.status() != LoadStatus.RUNNING))
                .orElseGet(() -> get(caller, name, id));
        return withSampleIfAsked(caller, id, receipt.orRefusal());
    }

    private Receipt withSampleIfAsked(Caller caller, long id, Receipt ended) {
        Long revision = ended.revision();
        if (revision == null || ended.repeated() || ended.status() == LoadStatus.HELD) {
            return ended;
        }
        Integer keys =
                ledger.get(tables.get(ended.table()), id).request().options().sample();
        return keys == null ? ended : ended.withSample(sampler.ofCommit(caller, ended.table(), revision, keys));
    }

    public List<Receipt> newestFirst(Caller caller, String name, LoadFilter filter, int limit) {
        caller.require(Role.READER, name);
        Table table = tables.get(name);
        return ledger.newestFirst(table, filter, limit).stream()
                .map(load -> shown(caller, table, load))
                .toList();
    }

    /** An id that no load has is left out, and so is one of a table that the caller may not see. */
    public List<Receipt> ofAnyTables(Caller caller, List<Long> ids) {
        return ledger.tablesOf(ids).values().stream()
                .distinct()
                .sorted()
                .filter(caller::sees)
                .map(tables::get)
                .flatMap(table -> ledger.among(table, ids).stream().map(load -> meantBy(caller, table, load)))
                .toList();
    }

    /** As {@link OpenLoads#idsIn}, for one table or else all that the caller sees. */
    public List<Receipt> open(Caller caller, @Nullable String name, long before, int limit) {
        if (name != null) {
            caller.require(Role.READER, name);
        }
        List<Table> seen = name == null
                ? tables.all().stream()
                        .filter(table -> caller.sees(table.name()))
                        .toList()
                : List.of(tables.get(name));
        return ofAnyTables(caller, open.idsIn(seen, before, limit)).stream()
                .sorted(Comparator.comparing((Receipt load) -> Objects.requireNonNull(load.id()))
                        .reversed())
                .toList();
    }

    /** A load's rejects and repairs after a number, in order. They expire with its extract. */
    public List<RejectLog.Entry> rejects(Caller caller, String name, long id, long after, int limit) {
        caller.require(Role.LOADER, name);
        Load load = quotable(caller, name, id);
        if (load.extractId() == null && load.outcome().counts().rejected() > 0) {
            throw EXTRACT_EXPIRED.refusal("The rejects of load %d have expired with its extract.", id);
        }
        return rejects.after(load, after, limit);
    }

    /** For admins only: an extract may hold fields that the table leaves out on purpose. */
    public Extract extract(Caller caller, String name, long id) {
        caller.require(Role.ADMIN, name);
        return sources.extract(quotable(caller, name, id));
    }

    /** Whether masks let the caller have the table's rejects and extracts, as far as its role does. */
    public boolean showsQuotes(Caller caller, String name) {
        return !ExtractQuotes.areWithheld(caller, tables.get(name));
    }

    private Load quotable(Caller caller, String name, long id) {
        Table table = tables.get(name);
        ExtractQuotes.requireShown(caller, table);
        return ledger.get(table, id);
    }

    /** A reader does not get the faults, which quote the extract. */
    public static Receipt shown(Caller caller, Table table, Load stored) {
        Load load = ExtractQuotes.inLedger(caller, table, stored);
        return Receipt.of(
                        table.name(),
                        caller.role().includes(Role.LOADER)
                                ? load
                                : load.withOutcome(load.outcome().withoutFaults()))
                .withQuotesFor(caller, table.schema());
    }
}
