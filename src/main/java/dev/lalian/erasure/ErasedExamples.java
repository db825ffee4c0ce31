package dev.lalian.erasure;

import dev.lalian.common.Refusal;
import dev.lalian.erasure.search.ErasedKeySet;
import dev.lalian.ledger.Ledger;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.ledger.check.CheckVerdict;
import dev.lalian.table.Column;
import dev.lalian.table.Table;
import java.util.List;
import org.springframework.stereotype.Component;

/** Takes erased keys out of the examples of failed checks. The counts stay. */
@Component
class ErasedExamples {
    private final Ledger ledger;
    private final LedgerWriter ledgerWriter;

    ErasedExamples(Ledger ledger, LedgerWriter ledgerWriter) {
        this.ledger = ledger;
        this.ledgerWriter = ledgerWriter;
    }

    /** An example stays only if it is certain to be somebody else's: its key is in just these columns, of these types. */
    void erase(Table table, List<Column> columns, ErasedKeySet erased) {
        List<CheckFailure.TypedColumn> erasedBy = columns.stream()
                .map(column -> new CheckFailure.TypedColumn(column.id(), column.type()))
                .toList();
        for (Load load : ledger.withExamples(table)) {
            CheckVerdict left = load.verdict()
                    .keepingExamples((failure, example) ->
                            failure.key().equals(erasedBy) && isOthers(table, columns, example, erased));
            if (!left.equals(load.verdict())) {
                ledgerWriter.rewriteOutcome(load, load.outcome().with(left));
            }
        }
    }

    private static boolean isOthers(
            Table table, List<Column> columns, CheckFailure.Example example, ErasedKeySet erased) {
        try {
            return !erased.includes(columns, Erasures.typed(table, columns, example.key()));
        } catch (Refusal unreadable) {
            return false;
        }
    }
}
