package dev.lalian.load;

import dev.lalian.common.ErrorCode;
import dev.lalian.common.Refusal;
import dev.lalian.ledger.TableTransactions;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs a change in one of the {@link TableTransactions}, after the loads that were accepted before it. */
@Component
public class WriteQueue {
    public static final Duration DEFINITION_WAIT = Duration.ofSeconds(2);

    private final TableTransactions transactions;
    private final Backlog backlog;
    private final Tables tables;

    WriteQueue(TableTransactions transactions, Backlog backlog, Tables tables) {
        this.transactions = transactions;
        this.backlog = backlog;
        this.tables = tables;
    }

    public <T> T write(String table, boolean dryRun, Function<Table, T> work) {
        return write(List.of(table), dryRun, locked -> work.apply(locked.get(0)));
    }

    public <T> T write(Collection<String> names, boolean dryRun, Function<List<Table>, T> work) {
        backlog.workOff(names);
        return transactions.run(names, dryRun, null, work);
    }

    /** For a table that was found a while ago. It may have been renamed since, and another may have its old name. */
    <T> T writeUnderAnyName(Table found, boolean dryRun, Function<Table, T> work) {
        Optional<T> done = Optional.empty();
        try {
            done = write(
                    found.name(),
                    dryRun,
                    locked -> locked.id() == found.id() || renamed(found).isEmpty()
                            ? Optional.of(work.apply(locked))
                            : Optional.empty());
        } catch (Refusal refusal) {
            if (refusal.code() != ErrorCode.NOT_FOUND || renamed(found).isEmpty()) {
                throw refusal;
            }
        }
        return done.orElseGet(() -> writeUnderAnyName(renamed(found).orElse(found), dryRun, work));
    }

    private Optional<Table> renamed(Table found) {
        return tables.findAgain(found).filter(now -> !now.name().equals(found.name()));
    }

    /** For a change of definition: readers queue behind its locks, so it waits for nothing for long. */
    public <T> T redefine(String table, boolean dryRun, Function<Table, T> work) {
        return redefine(table, List.of(), dryRun, work);
    }

    /** The same, with the locks of some other tables too. */
    public <T> T redefine(String table, List<String> others, boolean dryRun, Function<Table, T> work) {
        backlog.awaitNone(table, DEFINITION_WAIT);
        return transactions.run(
                Stream.concat(Stream.of(table), others.stream()).toList(),
                dryRun,
                DEFINITION_WAIT,
                locked -> work.apply(locked.stream()
                        .filter(each -> each.name().equals(table))
                        .findFirst()
                        .orElseThrow()));
    }
}
