package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.definitions.plan.PlannedStep.Action;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A step for each definition, in the order in which apply first tries them. */
record Plan(DefinitionSets sets, DefinitionCalls calls, List<PlannedStep> steps) {
    /** For programs. */
    record Report(
            List<PlannedStep> plan,
            List<DefinitionName> applied,
            List<DefinitionName> partlyApplied,
            List<DefinitionName> notApplied) {}

    List<PlannedStep> work() {
        return steps.stream().filter(step -> step.action().isWork()).toList();
    }

    List<PlannedStep> refused() {
        return steps.stream().filter(step -> step.refusal() != null).toList();
    }

    Report untouched() {
        return new Report(
                steps,
                List.of(),
                List.of(),
                work().stream().map(PlannedStep::subject).toList());
    }

    /** Such as "create: 2, unchanged: 5". */
    String counts() {
        Map<Action, Integer> counts = new EnumMap<>(Action.class);
        steps.forEach(step -> counts.merge(step.action(), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(count -> count.getKey().label() + ": " + count.getValue())
                .collect(Collectors.joining(", "));
    }
}
