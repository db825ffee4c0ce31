package dev.lalian.client.change;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a change would do, or has done. All four commands give it to programs, since a call whose answer was lost has no other.
 *
 * @param rollback the id of the one that was made, or is undone
 */
record ChangeOutcome(boolean dryRun, @Nullable Long rollback, List<TableOutcome> tables) {
    /** In place of a preview, it binds a change to no revision, and lets in no failed check. */
    static final ChangeOutcome NOT_PREVIEWED = new ChangeOutcome(true, null, List.of());

    static ChangeOutcome ofCorrection(JsonNode answer) {
        return new ChangeOutcome(
                answer.path("dryRun").asBoolean(),
                null,
                answer.required("tables").valueStream().map(TableOutcome::of).toList());
    }

    static ChangeOutcome ofRollback(JsonNode answer, boolean isUndo) {
        return new ChangeOutcome(
                answer.path("dryRun").asBoolean(),
                answer.hasNonNull("id") ? answer.get("id").asLong() : null,
                answer.required("tables")
                        .valueStream()
                        .map(part -> {
                            List<Long> loads = part.required("loads")
                                    .valueStream()
                                    .map(JsonNode::asLong)
                                    .toList();
                            return TableOutcome.of(part)
                                    .moving(isUndo ? loads : List.of(), isUndo ? List.of() : loads, List.of());
                        })
                        .toList());
    }

    Map<String, Long> revisions() {
        return tables.stream().collect(toMap(TableOutcome::table, TableOutcome::revision));
    }

    List<Long> loads(Function<TableOutcome, List<Long>> which) {
        return tables.stream().flatMap(table -> which.apply(table).stream()).toList();
    }

    /** The loads that come in although checks would hold them. */
    List<TableOutcome.FailingLoad> overruled() {
        return tables.stream()
                .flatMap(table -> table.failedChecks().stream())
                .filter(load -> load.holdingChecks().findAny().isPresent())
                .toList();
    }

    boolean doesNothing() {
        return tables.stream().allMatch(TableOutcome::doesNothing);
    }
}
