package dev.lalian.client.change;

import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.CheckLines;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.TextTable;
import dev.lalian.client.status.ListedEffect;
import dev.lalian.client.status.ListedLoad;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Shows people what a change would do. */
record PreviewLines(ApiClient api, Printer printer) {
    /** Of those that come, and of those that go. */
    private static final int MOST_LOADS = 10;

    void print(ChangeOutcome preview) throws IOException {
        if (printer.isForPrograms()) {
            return;
        }
        Map<Long, ListedLoad> loads = ListedLoad.find(
                api,
                preview.loads(
                        table -> Stream.of(ends(table.loadsAdded()), ends(table.loadsRemoved()), table.loadsDiscarded())
                                .flatMap(List::stream)
                                .toList()));
        for (TableOutcome table : preview.tables()) {
            if (table.doesNothing()) {
                printer.line("%s stays as it is.", table.table());
            } else {
                printer.line("%s, at revision %d:", table.table(), table.revision());
                printLoads(table, loads);
                printEffect(table);
                printChecks(table);
            }
            printer.line("");
        }
    }

    private void printLoads(TableOutcome table, Map<Long, ListedLoad> loads) {
        TextTable lines = new TextTable("LOAD", "DATE", "MODE", "SENT BY", "IS", "WOULD BE");
        addLoads(lines, ends(table.loadsRemoved()), loads, "taken out");
        addLoads(lines, ends(table.loadsAdded()), loads, "active");
        addLoads(lines, table.loadsDiscarded(), loads, "discarded for good");
        printer.table(lines);
        if (table.loadsRemoved().size() > MOST_LOADS) {
            printer.line(
                    "Of the %d loads that go out, these are the first and the last.",
                    table.loadsRemoved().size());
        }
        if (table.loadsAdded().size() > MOST_LOADS) {
            printer.line(
                    "Of the %d loads that come in, these are the first and the last.",
                    table.loadsAdded().size());
        }
    }

    private static void addLoads(TextTable lines, List<Long> ids, Map<Long, ListedLoad> loads, String fate) {
        ids.stream()
                .map(loads::get)
                .filter(Objects::nonNull)
                .forEach(load -> lines.add(load.id(), load.place(), load.mode(), load.by(), load.status(), fate));
    }

    /** The ends of a list show which days it spans. */
    private static List<Long> ends(List<Long> ids) {
        return ids.size() <= MOST_LOADS
                ? ids
                : Stream.concat(ids.stream().limit(MOST_LOADS / 2), ids.stream().skip(ids.size() - MOST_LOADS / 2))
                        .toList();
    }

    private void printEffect(TableOutcome table) {
        ListedEffect effect = table.effect();
        printer.line("");
        if (effect.keys() == 0) {
            printer.line("No version changes.");
            return;
        }
        printer.line(
                "Keys that change: %,d%s. Live keys: %,d now, %,d after.",
                effect.keys(),
                effect.firstDay() == null ? "" : ", from " + effect.firstDay() + " on",
                effect.liveKeysBefore(),
                effect.liveKeysAfter());
        printer.line(
                "Versions: %,d added, %,d changed, %,d removed.",
                effect.versionsAdded(), effect.versionsChanged(), effect.versionsRemoved());
        if (!table.sample().isEmpty()) {
            printer.line("");
            printer.table(SampleLines.of(table.sample()));
        }
    }

    private void printChecks(TableOutcome table) {
        for (TableOutcome.FailingLoad load : table.failedChecks()) {
            printer.line("");
            printer.line("Load %d would be let in although it fails:", load.load());
            CheckLines.of(load.checks()).forEach(line -> printer.line("%s", line));
        }
    }
}
