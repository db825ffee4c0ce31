package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.definitions.plan.PlannedStep.Action;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries a plan out. What is added goes in after what it reads, and what is taken away goes after its readers. Only the service knows
 * which of the two a change is, so a step that it refuses is tried again after the others that bear on it.
 */
final class Applier {
    private final Plan plan;
    private final DefinitionSets sets;
    private final DefinitionCalls calls;
    private final Printer printer;
    private final Map<DefinitionName, PlannedStep> waiting = new LinkedHashMap<>();
    private final Map<DefinitionName, CommandFailure> refusals = new HashMap<>();
    private final List<DefinitionName> applied = new ArrayList<>();
    private final Map<DefinitionName, Set<ObjectNode>> interims = new HashMap<>();
    private @Nullable DefinitionName unanswered;

    Applier(Plan plan, Printer printer) {
        this.plan = plan;
        this.sets = plan.sets();
        this.calls = plan.calls();
        this.printer = printer;
        plan.work().forEach(step -> waiting.put(step.subject(), step));
    }

    void apply() throws IOException {
        try {
            while (!waiting.isEmpty()) {
                // A drop comes as late as it can, and that of a table last: nothing brings it back.
                boolean hasMoved = tryEach(step -> step.action() != Action.DROP)
                        || tryEach(step ->
                                step.action() == Action.DROP && !step.subject().isTable())
                        || tryAnInterim(this::keepingParts)
                        || tryAnInterim(this::withoutReferences)
                        || tryEach(this::isDueDrop);
                if (!hasMoved) {
                    throw stopped();
                }
            }
        } finally {
            report();
        }
    }

    /** Unless a view waits for its name, a table stays as long as anything else is left to do. */
    private boolean isDueDrop(PlannedStep step) {
        return step.action() == Action.DROP
                && (waiting.containsKey(DefinitionName.view(step.subject().name()))
                        || waiting.values().stream().allMatch(other -> other.action() == Action.DROP));
    }

    private boolean tryEach(Predicate<PlannedStep> due) throws IOException {
        int before = applied.size();
        for (PlannedStep step : waiting.values().stream().filter(due).toList()) {
            if (isTaken(step, step.action() == Action.DROP ? null : sets.written(step.subject()))) {
                waiting.remove(step.subject());
                applied.add(step.subject());
                new PlannedStep(step.subject(), step.action(), step.differences(), List.of(), null)
                        .print(done(step.action()), printer);
            }
        }
        return applied.size() > before;
    }

    private boolean tryAnInterim(Function<DefinitionName, ObjectNode> interimOf) throws IOException {
        for (PlannedStep step : List.copyOf(waiting.values())) {
            DefinitionName name = step.subject();
            ObjectNode interim = step.action() == Action.DROP ? null : interimOf.apply(name);
            if (interim != null
                    && !interim.equals(sets.written(name))
                    && !interims.getOrDefault(name, Set.of()).contains(interim)
                    && isTaken(step, interim)) {
                interims.computeIfAbsent(name, first -> new HashSet<>()).add(interim);
                return true;
            }
        }
        return false;
    }

    /** Only for readers that wait. */
    private ObjectNode keepingParts(DefinitionName name) {
        return sets.inForce(name)
                .filter(old -> !sets.inTheWayOf(name, waiting.keySet()).isEmpty())
                .map(old -> InterimDefinitions.keepingParts(sets.written(name), old))
                .orElse(sets.written(name));
    }

    private ObjectNode withoutReferences(DefinitionName name) {
        return InterimDefinitions.withoutReferences(keepingParts(name), sets.beneath(name, waiting.keySet()));
    }

    /** @param definition null to drop */
    private boolean isTaken(PlannedStep step, @Nullable ObjectNode definition) throws IOException {
        DefinitionName name = step.subject();
        printer.progress("Applying %s, %d of %d", name, applied.size() + 1, applied.size() + waiting.size());
        unanswered = name;
        try {
            if (definition == null) {
                calls.drop(name);
            } else {
                put(step, definition);
            }
            unanswered = null;
            return true;
        } catch (ApiRefusal refusal) {
            unanswered = null;
            if (definition == null || definition.equals(sets.written(name))) {
                refusals.put(name, refusal);
            }
            boolean mayWait = !sets.beneath(name, waiting.keySet()).isEmpty()
                    || !sets.inTheWayOf(name, waiting.keySet()).isEmpty();
            if (mayWait && DefinitionCalls.mayPass(refusal)) {
                return false;
            }
            refusals.put(name, refusal);
            throw stopped();
        }
    }

    /** A rebuild must be the call that brings the new definition, since old extracts follow only what that call changes. */
    private void put(PlannedStep step, ObjectNode definition) throws IOException {
        boolean rebuilds = step.action() == Action.REBUILD && !interims.containsKey(step.subject());
        try {
            calls.put(step.subject(), definition, rebuilds);
        } catch (ApiRefusal refusal) {
            if (rebuilds || step.action() != Action.REBUILD || !DefinitionCalls.asksForRebuild(refusal)) {
                throw refusal;
            }
            calls.put(step.subject(), definition, true);
        }
    }

    private CommandFailure stopped() {
        return CommandFailure.refusal(
                "Stopped with %d applied and %d not. Correct what was refused, and apply again.",
                applied.size(), waiting.size());
    }

    private void report() {
        List<PlannedStep> steps = new ArrayList<>();
        List<DefinitionName> partly = new ArrayList<>();
        List<DefinitionName> untouched = new ArrayList<>();
        for (PlannedStep planned : plan.steps()) {
            DefinitionName name = planned.subject();
            CommandFailure refusal = waiting.containsKey(name) ? refusals.get(name) : null;
            PlannedStep step = new PlannedStep(name, planned.action(), planned.differences(), List.of(), refusal);
            steps.add(step);
            if (waiting.containsKey(name)) {
                boolean isUnanswered = name.equals(unanswered);
                (isUnanswered || interims.containsKey(name) ? partly : untouched).add(name);
                step.print(
                        isUnanswered
                                ? "perhaps applied"
                                : interims.containsKey(name) ? "partly applied" : "not applied",
                        printer);
            }
        }
        printer.document(new Plan.Report(steps, applied, partly, untouched));
    }

    private static String done(Action action) {
        return switch (action) {
            case CREATE -> "created";
            case REBUILD -> "rebuilt";
            case DROP -> "dropped";
            default -> "changed";
        };
    }
}
