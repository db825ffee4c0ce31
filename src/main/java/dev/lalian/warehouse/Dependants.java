package dev.lalian.warehouse;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.lalian.access.Caller;
import dev.lalian.common.Refusal;
import dev.lalian.db.Sql;
import dev.lalian.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps every definition fit for those that it reads. One advisory lock orders the changes: those of tables share it, and
 * that of a view, summary or report has it alone.
 */
@Service
public class Dependants {

    /** A query of the {@code pid} of each server process that has the lock. */
    public static final Sql CHANGING_PROCESSES = Sql.of(
            "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 'lalian.derived'::regclass AND objid = 0 AND granted");

    private final DerivedCatalog catalog;
    private final ObjectProvider<DerivedService<?, ?>> services;
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;

    Dependants(
            DerivedCatalog catalog,
            ObjectProvider<DerivedService<?, ?>> services,
            JdbcClient jdbc,
            TransactionTemplate transactions) {
        this.catalog = catalog;
        this.services = services;
        this.jdbc = jdbc;
        this.transactions = transactions;
    }

    /** Defines or drops something derived, in a transaction during which no other definition changes. */
    <T> T changing(Supplier<T> change) {
        return changing(false, change);
    }

    <T> T changing(boolean dryRun, Supplier<T> change) {
        return transactions.execute(transaction -> {
            if (dryRun) {
                transaction.setRollbackOnly();
            }
            Sql.of("SET LOCAL lock_timeout = '2s'").update(jdbc);
            Sql.of("SELECT pg_advisory_xact_lock('lalian.derived'::regclass::int, 0)")
                    .runOn(jdbc);
            return change.get();
        });
    }

    /** Begins creating, changing or dropping a table, within its transaction. */
    public void holdForTable(String name) {
        Sql.of("SELECT pg_advisory_xact_lock_shared('lalian.derived'::regclass::int, 0)")
                .runOn(jdbc);
        if (catalog.find(WarehouseKind.VIEW, name).isPresent()) {
            throw DEFINITION_CONFLICT.refusal(
                    "%s is a view, and tables and views share their names. Choose another name.", name);
        }
        services.forEach(service -> service.makeWayFor(name));
        // Two tables beneath one dependant change one after the other, so that it follows both.
        catalog.lock(above(WarehouseName.table(name)).stream().map(Derived::id).toList());
    }

    /** Refuses to drop what is still read. */
    public void requireNone(Caller caller, WarehouseName dropped) {
        List<Derived> all = above(dropped);
        List<Derived> dependants =
                all.stream().filter(each -> each.isVisibleTo(caller)).toList();
        if (dependants.isEmpty() && !all.isEmpty()) {
            throw DEFINITION_CONFLICT.refusal(
                    "The %s is read by something that this token cannot see. Use an admin token for all tables.",
                    dropped);
        }
        if (!dependants.isEmpty()) {
            throw DEFINITION_CONFLICT.refusal(
                    "The %s is read by %s. Drop or change what reads it first.",
                    dropped,
                    dependants.stream().map(each -> "the " + each.ref()).collect(joining(", ")));
        }
    }

    /** Refuses a change, already in the catalog but not committed, that something above it does not survive. */
    public void check(Caller caller, WarehouseName changed) {
        check(caller, changed, Map.of());
    }

    /** What is compared above a table, by the id of what compares it. */
    public Map<Long, List<Comparison>> comparisonsAbove(WarehouseName table) {
        return above(table).stream()
                .collect(toMap(Derived::id, dependant -> serviceOf(dependant).comparisons(dependant)));
    }

    /** Also refuses to turn a column into text if that changes one of the {@link #comparisonsAbove} from before. */
    public void check(Caller caller, WarehouseName changed, Map<Long, List<Comparison>> before) {
        for (Derived dependant : above(changed)) {
            try {
                serviceOf(dependant).checkAgain(dependant);
                if (before.containsKey(dependant.id())) {
                    checkComparesAlike(
                            before.get(dependant.id()), serviceOf(dependant).comparisons(dependant));
                }
            } catch (Refusal broken) {
                if (!dependant.showsDefinitionTo(caller)) {
                    throw DEFINITION_CONFLICT.refusal(
                            "This change of the %s would break something whose definition this token cannot see. Use an admin token for all tables.",
                            changed);
                }
                throw DEFINITION_CONFLICT.refusal(
                        "This change of the %s would break the %s, so change or drop that first. %s",
                        changed, dependant.ref(), String.valueOf(broken.getMessage()));
            }
        }
    }

    private static void checkComparesAlike(List<Comparison> before, List<Comparison> after) {
        for (int index = 0; index < before.size(); index++) {
            if (before.get(index).changesAsText(after.get(index))) {
                throw DEFINITION_CONFLICT.refusal(
                        "It compares the values of %s, and text compares otherwise: 9 follows 10, and 1.5 is not 1.50.",
                        after.get(index).field().name());
            }
        }
    }

    /** Makes the relations of all that read something fit its change, which has passed {@link #check}. */
    public void follow(WarehouseName changed) {
        above(changed).forEach(dependant -> serviceOf(dependant).follow(dependant));
    }

    /** Writes the new names of a table and its columns into the definitions that read it. Call it before {@link #check}. */
    public void carryNames(Table before, Table after) {
        WarehouseName table = WarehouseName.table(before.name());
        Renaming renaming = Renaming.between(before, after);
        above(table).stream()
                .filter(dependant -> dependant.reads().contains(table))
                .forEach(dependant -> serviceOf(dependant).carry(dependant, renaming));
        catalog.redirect(renaming);
    }

    /** As {@link #follow(WarehouseName)}. Summaries are not counted again if the table's values and their days stay. */
    public void follow(Table before, Table after) {
        WarehouseName table = WarehouseName.table(after.name());
        if (before.storageId() == after.storageId()
                && before.schema().zone().equals(after.schema().zone())) {
            above(table).forEach(dependant -> serviceOf(dependant).followKeepingRows(dependant));
        } else {
            follow(table);
        }
    }

    /** Makes the relations of a summary in a restored catalog. */
    public void recreate(Derived restored) {
        serviceOf(restored).recreate(restored);
    }

    public void putSqlViews(Derived derived) {
        serviceOf(derived).putSqlViews(derived);
    }

    boolean showsMasks(Derived derived) {
        return serviceOf(derived).showsMasks(derived);
    }

    private List<Derived> above(WarehouseName ref) {
        return catalog.above(List.of(ref));
    }

    private DerivedService<?, ?> serviceOf(Derived derived) {
        return services.stream()
                .filter(service -> service.kind() == derived.kind())
                .findFirst()
                .orElseThrow();
    }
}
