package dev.lalian.client.definitions.plan;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.definitions.ServiceDefinitions;
import dev.lalian.client.definitions.plan.PlannedStep.Action;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "apply",
        description = {
            "Puts a directory of definitions in force.",
            "It makes the plan first, and changes nothing if that has a refusal. It asks nothing, and rebuilds, unmasks or drops only what an option allows."
        },
        footer = {
            "  lalian apply warehouse",
            "  lalian apply warehouse --rebuild",
            "  lalian apply warehouse --drop --drop-table old_shops"
        })
public final class ApplyCommand implements ClientCommand {
    @Mixin
    private PlanOptions options = new PlanOptions();

    @Override
    public void run(Invocation invocation) throws IOException {
        Printer printer = invocation.printer();
        Plan plan = Planner.plan(invocation, options);
        if (!plan.refused().isEmpty()) {
            plan.refused().forEach(step -> step.print(step.action().label(), printer));
            printer.document(plan.untouched());
            throw CommandFailure.refusal(
                    "Nothing was applied, since %d of %d would be refused.",
                    plan.refused().size(), plan.work().size());
        }
        new Applier(plan, printer).apply();
        printer.line("In all, %s.", plan.counts());
        noteRewritten(plan, invocation);
    }

    /** When a column is renamed, the service writes the new name into the views and summaries that read it. */
    private void noteRewritten(Plan plan, Invocation invocation) throws IOException {
        Set<DefinitionName> changed =
                plan.work().stream().map(PlannedStep::subject).collect(Collectors.toSet());
        for (PlannedStep step : plan.steps()) {
            DefinitionName name = step.subject();
            if (step.action() == Action.UNCHANGED
                    && !name.isTable()
                    && !plan.sets().beneath(name, changed).isEmpty()
                    && !plan.sets()
                            .differencesLeft(name, ServiceDefinitions.readOne(invocation.api(), name))
                            .isEmpty()) {
                invocation
                        .printer()
                        .notice(
                                "The %s has followed a renamed column, and %s has not. Update it with dump.",
                                name, name.fileIn(options.directory));
            }
        }
    }
}
