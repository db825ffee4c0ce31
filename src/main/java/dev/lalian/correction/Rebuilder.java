package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static java.util.stream.Collectors.toSet;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.format.ReadingRule;
import dev.lalian.history.TableHistories;
import dev.lalian.history.TableHistory;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.load.ErasureFilter;
import dev.lalian.load.HistoryChanges;
import dev.lalian.load.WriteQueue;
import dev.lalian.load.quote.ExtractQuotes;
import dev.lalian.table.Table;
import dev.lalian.table.Tables;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Builds a table anew from its stored extracts: to change its definition, or to check it against them. */
@Service
public class Rebuilder {
    /** An upgrade waives these for stored loads, so that their values stay as they were read. A rebuild ends that. */
    private static final Set<ReadingRule> FOLLOWED_AGAIN =
            Set.of(ReadingRule.ZERO_DATES, ReadingRule.BITS, ReadingRule.EXACT_ROUNDING, ReadingRule.NESTED_POINTERS);

    private final Tables tables;
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;
    private final ErasureFilter erasures;
    private final BlankingGuard blanking;
    private final WriteQueue writes;
    private final HistoryChanges changes;
    private final TableHistories histories;

    @Schema(description = "What checking a table found.")
    public record Verdict(
            @Schema(description = "Whether there are no problems.")
            boolean ok,

            @Schema(description = "Up to 20 of each kind, in words.")
            List<String> problems) {}

    Rebuilder(
            Tables tables,
            Ledger ledger,
            LedgerWriter ledgerWriter,
            ErasureFilter erasures,
            BlankingGuard blanking,
            WriteQueue writes,
            HistoryChanges changes,
            TableHistories histories) {
        this.tables = tables;
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
        this.erasures = erasures;
        this.blanking = blanking;
        this.writes = writes;
        this.changes = changes;
        this.histories = histories;
    }

    /** Refuses a rebuild that would lose values. */
    public void checkRebuild(Table before, Table redefined) {
        requireExtracts(redefined);
        blanking.check(before, redefined);
    }

    /** After {@link #checkRebuild}. Returns the locked table in new relations. Readers go on using the old ones, which the caller drops. */
    public Table rebuild(Table redefined) {
        for (Load load : ledger.waivingRules(redefined)) {
            Set<ReadingRule> waived = load.reading().waived().stream()
                    .filter(rule -> !FOLLOWED_AGAIN.contains(rule))
                    .collect(toSet());
            ledgerWriter.rewriteReading(load, load.reading().waiving(waived));
        }
        erasures.sweepBeforeRebuild(redefined);
        return replayed(redefined, histories::of);
    }

    /** As {@link #rebuild}, but each extract is read as it was. Empty if some have expired. */
    public Optional<Table> replay(Table locked) {
        return ledger.newestExpired(locked).isPresent()
                ? Optional.empty()
                : Optional.of(replayed(locked, histories::of));
    }

    /** Whether a rebuild would read some load otherwise, even under the definition that the table has. */
    public boolean wouldFollowMoreRules(Table table) {
        return ledger.waivingRules(table).stream()
                .anyMatch(load -> !Collections.disjoint(load.reading().waived(), FOLLOWED_AGAIN));
    }

    private void requireExtracts(Table locked) {
        ledger.newestExpired(locked).ifPresent(load -> {
            throw EXTRACT_EXPIRED.refusal(
                    "This needs every extract of %s, and its retentionDays has let those up to %s go. Verify without deep=true, or make a change that needs no rebuild.",
                    locked.name(), load.slot());
        });
    }

    private Table replayed(Table locked, Function<Table, TableHistory> historyOf) {
        Table relocated = tables.relocate(locked);
        historyOf.apply(relocated).startOver(changes.activeLoads(relocated));
        return tables.get(locked.name());
    }

    Verdict verify(Caller caller, String name, boolean deep) {
        caller.require(Role.ADMIN, name);
        return writes.write(name, true, table -> {
            if (deep) {
                table.topology().beginDefinitionChange();
            }
            TableHistory history = histories.of(table);
            List<String> problems = new ArrayList<>(history.brokenInvariants(changes.activeLoads(table)));
            if (deep) {
                requireExtracts(table);
                problems.addAll(history.differencesFrom(ExtractQuotes.whileReading(
                        caller, List.of(table), () -> replayed(table, histories::unfiltered))));
            }
            return new Verdict(problems.isEmpty(), problems);
        });
    }
}
