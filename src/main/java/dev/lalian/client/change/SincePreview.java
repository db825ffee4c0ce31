package dev.lalian.client.change;

import dev.lalian.client.http.ApiClient;
import dev.lalian.client.status.ListedCommit;
import dev.lalian.client.status.ListedLoad;
import dev.lalian.client.status.ListedRollback;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to the tables of a preview since.
 *
 * @param commits by table, oldest first
 */
record SincePreview(ChangeOutcome preview, Map<String, List<ListedCommit>> commits) {
    static SincePreview read(ApiClient api, ChangeOutcome preview) throws IOException {
        Map<String, List<ListedCommit>> commits = new HashMap<>();
        for (TableOutcome table : preview.tables()) {
            commits.put(
                    table.table(),
                    ListedCommit.newest(api, table.table(), table.revision(), Integer.MAX_VALUE).stream()
                            .sorted(Comparator.comparingLong(ListedCommit::revision))
                            .toList());
        }
        return new SincePreview(preview, commits);
    }

    /** The previewed change, if it has been made. It was bound to the preview's revisions, so only the first commit after each can be its own. */
    Optional<ChangeOutcome> findMade(ApiClient api, String operation, @Nullable String reason) throws IOException {
        List<TableOutcome> tables = new ArrayList<>();
        List<ListedCommit> own = new ArrayList<>();
        for (TableOutcome table : preview.tables()) {
            Optional<ListedCommit> commit = of(table).stream()
                    .findFirst()
                    .filter(first -> first.operation().equals(operation)
                            && Objects.equals(first.reason(), reason)
                            && first.loadsAdded().equals(table.loadsAdded())
                            && first.loadsRemoved().equals(table.loadsRemoved()));
            if (table.makesCommit() && commit.isEmpty()) {
                return Optional.empty();
            }
            commit.ifPresent(own::add);
            tables.add(table.madeAs(commit.map(ListedCommit::revision).orElse(table.revision())));
        }
        if (!areDiscarded(api)) {
            return Optional.empty();
        }
        Long rollback = preview.rollback();
        if (own.stream().anyMatch(ListedCommit::rollsBack)) {
            rollback = ListedRollback.all(api).stream()
                    .filter(made -> made.made(own.get(0)))
                    .findFirst()
                    .map(ListedRollback::id)
                    .orElse(null);
        }
        return Optional.of(new ChangeOutcome(false, rollback, tables));
    }

    /** A load that was activated and then withdrawn has the same status, but is in a commit. */
    private boolean areDiscarded(ApiClient api) throws IOException {
        List<Long> ids = preview.loads(TableOutcome::loadsDiscarded);
        return Collections.disjoint(movedAfter(preview), ids)
                && ListedLoad.find(api, ids).values().stream()
                        .allMatch(load -> load.status().equals("withdrawn"));
    }

    boolean hasMovedAgain(ChangeOutcome made) {
        Set<Long> moved = movedAfter(made);
        return !Collections.disjoint(moved, made.loads(TableOutcome::loadsAdded))
                || !Collections.disjoint(moved, made.loads(TableOutcome::loadsRemoved));
    }

    /** A line for each. */
    List<String> commitsAfter(ChangeOutcome outcome) {
        return outcome.tables().stream()
                .flatMap(table -> of(table).stream()
                        .map(commit -> "Meanwhile, %s made revision %s of %s: %s."
                                .formatted(commit.by(), commit.revision(), table.table(), commit.operation())))
                .toList();
    }

    private Set<Long> movedAfter(ChangeOutcome outcome) {
        return outcome.tables().stream()
                .flatMap(table -> of(table).stream())
                .flatMap(commit -> commit.movedLoads().stream())
                .collect(Collectors.toSet());
    }

    /** Those after the outcome's revision. */
    private List<ListedCommit> of(TableOutcome table) {
        return commits.getOrDefault(table.table(), List.of()).stream()
                .filter(commit -> commit.revision() > table.revision())
                .toList();
    }
}
