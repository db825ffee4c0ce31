package dev.lalian.client.status;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.TextTable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "log",
        description = {
            "Lists a table's commits, newest first.",
            "It shows the ids that withdraw, activate and undo take: +41 is a load that came in, and -37 one that went out."
        },
        footer = {"  lalian log shops", "  lalian log shops --all | grep 2024-03-02"})
public final class LogCommand implements ClientCommand {
    private static final int USUAL_LIMIT = 20;
    /** Of one commit, unless all are asked for. */
    private static final int MOST_LOADS = 5;

    @Parameters(paramLabel = "TABLE", description = "The table.")
    String table = "";

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many commits. By default 20.")
    @Nullable
    Integer limit;

    @Option(names = "--all", description = "Every commit, with every load of each.")
    boolean all;

    /** @param rollback the one that made the commit, if the token sees it */
    private record Entry(
            @JsonUnwrapped ListedCommit commit, @Nullable Long rollback, boolean undone) {}

    private record Log(List<Entry> commits, Collection<ListedLoad> loads) {}

    @Override
    public void run(Invocation invocation) throws IOException {
        if (limit != null && limit < 1) {
            throw CommandFailure.usage("--limit is %d. Give 1 or more, or --all.", limit);
        }
        int most = Objects.requireNonNullElse(limit, all ? Integer.MAX_VALUE : USUAL_LIMIT);
        ApiClient api = invocation.api();
        // One more tells whether there are more.
        List<ListedCommit> commits = ListedCommit.newest(api, table, 0, most == Integer.MAX_VALUE ? most : most + 1);
        List<ListedCommit> shown = commits.subList(0, Math.min(most, commits.size()));
        Map<Long, ListedLoad> loads = ListedLoad.find(
                api,
                shown.stream()
                        .flatMap(commit -> commit.movedLoads().stream())
                        .distinct()
                        .toList());
        List<Entry> entries = withRollbacks(api, shown);

        Printer printer = invocation.printer();
        printer.document(new Log(entries, new TreeMap<>(loads).values()));
        TextTable lines = new TextTable("REV", "AT", "BY", "OPERATION", "LOADS", "KEYS", "REASON");
        entries.forEach(entry -> addLines(entry, loads, lines));
        printer.table(lines);
        if (commits.size() > most) {
            printer.line("There are earlier commits. --all lists them.");
        }
    }

    private static List<Entry> withRollbacks(ApiClient api, List<ListedCommit> commits) throws IOException {
        List<ListedRollback> rollbacks =
                commits.stream().anyMatch(ListedCommit::rollsBack) ? ListedRollback.all(api) : List.of();
        return commits.stream()
                .map(commit -> rollbacks.stream()
                        .filter(rollback -> rollback.made(commit))
                        .findFirst()
                        .map(rollback -> new Entry(commit, rollback.id(), rollback.undoneAt() != null))
                        .orElseGet(() -> new Entry(commit, null, false)))
                .toList();
    }

    /** Each load has a line of its own. */
    private void addLines(Entry entry, Map<Long, ListedLoad> loads, TextTable lines) {
        ListedCommit commit = entry.commit();
        List<String> moves = Stream.concat(
                        commit.loadsAdded().stream().map(id -> "+" + withPlace(id, loads)),
                        commit.loadsRemoved().stream().map(id -> "-" + withPlace(id, loads)))
                .toList();
        String operation = commit.operation()
                + (entry.rollback() == null ? "" : " " + entry.rollback())
                + (entry.undone() ? ", undone" : "");
        lines.add(
                commit.revision(),
                LocalTimes.of(commit.at()),
                commit.by(),
                operation,
                moves.isEmpty() ? null : moves.get(0),
                commit.effect().keys(),
                commit.reason());
        int listed = all ? moves.size() : Math.min(moves.size(), MOST_LOADS);
        moves.stream().limit(listed).skip(1).forEach(move -> lines.add(null, null, null, null, move, null, null));
        if (listed < moves.size()) {
            lines.add(null, null, null, null, "and " + (moves.size() - listed) + " more", null, null);
        }
    }

    private static String withPlace(long id, Map<Long, ListedLoad> loads) {
        ListedLoad load = loads.get(id);
        return id + (load == null ? "" : " " + load.place());
    }
}
