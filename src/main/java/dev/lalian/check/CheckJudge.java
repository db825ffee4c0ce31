package dev.lalian.check;

import static java.util.Objects.requireNonNull;

import dev.lalian.history.AppliedLoad;
import dev.lalian.history.ChangeResult;
import dev.lalian.history.TableHistories;
import dev.lalian.history.TableHistory;
import dev.lalian.ledger.Load;
import dev.lalian.ledger.check.CheckFailure;
import dev.lalian.load.check.LoadJudge;
import dev.lalian.table.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Runs a table's checks on the loads that have just entered it. */
@Component
class CheckJudge implements LoadJudge {
    private static final int KEYS_SCANNED_FOR_A_PROBE = 5;

    private final CheckRules rules;
    private final TableHistories histories;
    private final JdbcClient jdbc;

    CheckJudge(CheckRules rules, TableHistories histories, JdbcClient jdbc) {
        this.rules = rules;
        this.histories = histories;
        this.jdbc = jdbc;
    }

    @Override
    public List<List<CheckFailure>> judge(Table table, List<Load> loads, ChangeResult result) {
        if (loads.isEmpty()) {
            return List.of();
        }
        List<Check> declared = rules.resolve(table);
        TableHistory history = histories.of(table);
        Map<LocalDate, AppliedLoad> lastOfDay = new HashMap<>();
        result.entered().forEach(applied -> lastOfDay.put(applied.place().slot().date(), applied));

        List<List<CheckFailure>> failures = new ArrayList<>();
        for (Load load : loads) {
            AppliedLoad applied = result.entered().get(failures.size());
            JudgedLoad judged = new JudgedLoad(
                    table,
                    load,
                    history.trace(applied, result.effect()),
                    history.trace(requireNonNull(lastOfDay.get(load.slot().date())), result.effect()));
            List<Check> checks = Stream.concat(declared.stream(), Blanking.failedBy(judged, jdbc).stream())
                    .toList();
            long written = applied.counts().inserted() + applied.counts().updated();
            failures.add(new OffenderSearch(jdbc, judged, checks)
                    .failures(
                            written * KEYS_SCANNED_FOR_A_PROBE < result.effect().liveKeysAfter()));
        }
        return failures;
    }
}
