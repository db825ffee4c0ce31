package dev.lalian.client.change;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.status.ListedEffect;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a change does to one table, in the form of a correction's answer.
 *
 * @param loadsDiscarded held or running loads, whose extracts are deleted
 * @param revision that after the change or, in a preview, the one that it was tried on
 */
record TableOutcome(
        String table,
        List<Long> loadsAdded,
        List<Long> loadsRemoved,
        List<Long> loadsDiscarded,
        List<FailingLoad> failedChecks,
        ListedEffect effect,
        long revision,
        List<JsonNode> sample) {
    record FailingLoad(long load, JsonNode checks) {
        /** Those that do not only warn. */
        Stream<JsonNode> holdingChecks() {
            return checks.valueStream()
                    .filter(check -> check.path("onFail").asString().equals("hold"));
        }
    }

    /** An answer leaves out the lists that do not apply. */
    TableOutcome {
        loadsAdded = requireNonNullElse(loadsAdded, List.of());
        loadsRemoved = requireNonNullElse(loadsRemoved, List.of());
        loadsDiscarded = requireNonNullElse(loadsDiscarded, List.of());
        failedChecks = requireNonNullElse(failedChecks, List.of());
        sample = requireNonNullElse(sample, List.of());
    }

    static TableOutcome of(JsonNode answer) {
        return ClientJson.MAPPER.treeToValue(answer, TableOutcome.class);
    }

    /** For the answers that name their loads in other ways. */
    TableOutcome moving(List<Long> added, List<Long> removed, List<Long> discarded) {
        return new TableOutcome(table, added, removed, discarded, failedChecks, effect, revision, sample);
    }

    /** A preview's, once it has been carried out. */
    TableOutcome madeAs(long newRevision) {
        return new TableOutcome(
                table, loadsAdded, loadsRemoved, loadsDiscarded, failedChecks, effect, newRevision, List.of());
    }

    boolean makesCommit() {
        return !loadsAdded.isEmpty() || !loadsRemoved.isEmpty();
    }

    boolean doesNothing() {
        return !makesCommit() && loadsDiscarded.isEmpty();
    }
}
