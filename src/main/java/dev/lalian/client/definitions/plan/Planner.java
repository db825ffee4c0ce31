package dev.lalian.client.definitions.plan;

import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.DefinitionDifferences;
import dev.lalian.client.definitions.DefinitionDirectory;
import dev.lalian.client.definitions.DefinitionKind;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.definitions.ServiceDefinitions;
import dev.lalian.client.definitions.plan.PlannedStep.Action;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Finds what apply would do, by a dry run of each definition that differs. It changes nothing. */
final class Planner {
    private final DefinitionSets sets;
    private final DefinitionCalls calls;
    private final Printer printer;

    /** Those that would be created, changed or dropped, as far as is known. */
    private final Set<DefinitionName> pending = new HashSet<>();

    private Planner(DefinitionSets sets, DefinitionCalls calls, Printer printer) {
        this.sets = sets;
        this.calls = calls;
        this.printer = printer;
    }

    static Plan plan(Invocation invocation, PlanOptions options) throws IOException {
        Printer printer = invocation.printer();
        Map<DefinitionName, ObjectNode> written =
                new DefinitionDirectory(options.directory).read(options.drop, printer);
        for (String table : options.droppedTables) {
            if (written.containsKey(DefinitionName.table(table))) {
                throw CommandFailure.usage(
                        "--drop-table %s: %s is still there. Delete it if the table is to go.",
                        table, DefinitionName.table(table).fileIn(options.directory));
            }
        }
        Map<DefinitionName, ObjectNode> inForce =
                ServiceDefinitions.read(invocation.api(), printer).shown();
        options.droppedTables.stream()
                .filter(table -> !inForce.containsKey(DefinitionName.table(table)))
                .forEach(table -> printer.notice("--drop-table %s: the service shows no such table.", table));
        DefinitionSets sets = new DefinitionSets(inForce, written, options::drops);
        DefinitionCalls calls = new DefinitionCalls(invocation.api(), options);
        return new Plan(sets, calls, new Planner(sets, calls, printer).steps());
    }

    private List<PlannedStep> steps() throws IOException {
        sets.withFiles().stream()
                .filter(name ->
                        sets.inForce(name).isEmpty() || !sets.differences(name).isEmpty())
                .forEach(pending::add);
        sets.withoutFiles().stream().filter(calls.options()::drops).forEach(pending::add);
        List<PlannedStep> steps = new ArrayList<>();
        for (DefinitionName name : sets.withFiles()) {
            printer.progress("Checking %s", name);
            PlannedStep step = pending.contains(name) ? judged(name) : PlannedStep.of(name, Action.UNCHANGED);
            if (!step.action().isWork()) {
                pending.remove(name);
            }
            steps.add(step);
        }
        sets.withoutFiles().forEach(name -> steps.add(withoutFile(name)));
        return steps;
    }

    private PlannedStep withoutFile(DefinitionName name) {
        if (!pending.contains(name)) {
            return PlannedStep.of(name, Action.ONLY_ON_SERVICE);
        }
        PlannedStep drop = PlannedStep.of(name, Action.DROP);
        List<DefinitionName> readers = sets.lastingReadersOf(name);
        return readers.isEmpty()
                ? drop
                : drop.refused(CommandFailure.refusal(
                        "It cannot be dropped, since the %s reads it. Change or drop that too.", readers.get(0)));
    }

    private PlannedStep judged(DefinitionName name) throws IOException {
        PlannedStep step = PlannedStep.of(name, Action.CREATE);
        if (sets.inForce(name).isPresent()) {
            step = step.doing(Action.CHANGE, sets.differences(name));
        }
        Optional<CommandFailure> fault = sets.faultOf(name);
        if (fault.isPresent()) {
            return step.refused(fault.get());
        }
        return name.isTable() ? judgedTable(step, sets.written(name)) : judgedReader(step);
    }

    private PlannedStep judgedTable(PlannedStep step, ObjectNode definition) throws IOException {
        DefinitionName name = step.subject();
        boolean rebuilds = step.action() == Action.REBUILD;
        try {
            ObjectNode answer = calls.rehearse(name, definition, rebuilds);
            return definition.equals(sets.written(name)) ? asRehearsed(step, answer) : step;
        } catch (ApiRefusal refusal) {
            if (DefinitionCalls.asksForRebuild(refusal) && !rebuilds) {
                PlannedStep rebuild = step.doing(Action.REBUILD, step.differences());
                return calls.options().rebuild
                        ? judgedTable(rebuild, definition)
                        : rebuild.refused(refusal).doing(Action.REBUILD, step.differences());
            }
            List<DefinitionName> referenced = sets.beneath(name, pending);
            ObjectNode rest = InterimDefinitions.withoutReferences(definition, referenced);
            return rest.equals(definition) || !DefinitionCalls.mayPass(refusal)
                    ? refusedUnlessWayIsMade(step, refusal)
                    : judgedTable(step.waitingFor(referenced), rest);
        }
    }

    /** The service keeps columns that loads have added, and references that the token does not see, so only its answer tells. */
    private PlannedStep asRehearsed(PlannedStep step, ObjectNode answer) {
        Optional<ObjectNode> inForce = sets.inForce(step.subject());
        if (inForce.isEmpty()) {
            return step;
        }
        Set<String> fields = new HashSet<>(inForce.get().propertyNames());
        fields.addAll(sets.written(step.subject()).propertyNames());
        List<String> differences =
                DefinitionDifferences.between(DefinitionKind.TABLE, inForce.get(), answer.retain(fields));
        return step.doing(differences.isEmpty() ? Action.UNCHANGED : step.action(), differences);
    }

    /** A view, a summary or a report is tried on what is in force, which may not be what it will read. */
    private PlannedStep judgedReader(PlannedStep step) throws IOException {
        List<DefinitionName> beneath = sets.beneath(step.subject(), pending);
        try {
            calls.rehearse(step.subject(), sets.written(step.subject()), false);
            return step.waitingFor(beneath);
        } catch (ApiRefusal refusal) {
            boolean mayBeTheCause =
                    beneath.stream().anyMatch(read -> sets.inForce(read).isPresent() || names(refusal, read));
            return mayBeTheCause && DefinitionCalls.mayPass(refusal)
                    ? step.waitingFor(beneath)
                    : refusedUnlessWayIsMade(step, refusal);
        }
    }

    private PlannedStep refusedUnlessWayIsMade(PlannedStep step, ApiRefusal refusal) {
        List<DefinitionName> inTheWay = sets.inTheWayOf(step.subject(), pending);
        return refusal.is(ErrorCode.DEFINITION_CONFLICT) && inTheWay.stream().anyMatch(other -> names(refusal, other))
                ? step.waitingFor(inTheWay)
                : step.refused(refusal);
    }

    private static boolean names(ApiRefusal refusal, DefinitionName other) {
        return Pattern.compile("\\b" + Pattern.quote(other.name()) + "\\b")
                .matcher(String.valueOf(refusal.getMessage()))
                .find();
    }
}
