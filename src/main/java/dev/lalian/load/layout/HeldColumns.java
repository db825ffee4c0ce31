package dev.lalian.load.layout;

import dev.lalian.history.LoadToApply;
import dev.lalian.ledger.LedgerWriter;
import dev.lalian.ledger.Load;
import dev.lalian.load.RowSources;
import dev.lalian.load.StoredLoads;
import dev.lalian.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** A held load changes no table, so its new fields become columns only when it is activated. */
@Component
public class HeldColumns {
    private final LoadPlanner planner;
    private final ColumnAdder adder;
    private final RowSources sources;
    private final LedgerWriter ledgerWriter;

    HeldColumns(LoadPlanner planner, ColumnAdder adder, RowSources sources, LedgerWriter ledgerWriter) {
        this.planner = planner;
        this.adder = adder;
        this.sources = sources;
        this.ledgerWriter = ledgerWriter;
    }

    /** The same exchange, with the table and the loads as they are afterwards. Another load may have added such a column meanwhile. */
    public StoredLoads.Exchange addFor(StoredLoads.Exchange exchange) {
        Table table = exchange.table();
        List<Load> entering = new ArrayList<>();
        for (Load load : exchange.entering()) {
            if (!load.awaitsActivation() || load.layout().addedColumns().isEmpty()) {
                entering.add(load);
                continue;
            }
            LoadPlan plan = plan(table, load);
            table = plan.newColumns().isEmpty() ? table : adder.add(table, plan.newColumns(), load);
            Load planned = load.withLayout(plan.layoutUnder(table.schema().version()));
            ledgerWriter.rewriteLayout(planned);
            entering.add(planned);
        }
        return new StoredLoads.Exchange(table, entering, exchange.withdrawn());
    }

    private LoadPlan plan(Table table, Load held) {
        return LoadToApply.Origin.HELD.namedIfRefused(
                held.id(), held.slot(), () -> planner.planAgain(table, held, sources.extract(held)));
    }
}
