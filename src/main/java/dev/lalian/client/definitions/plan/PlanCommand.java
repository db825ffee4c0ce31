package dev.lalian.client.definitions.plan;

import dev.lalian.client.command.ClientCommand;
import dev.lalian.client.command.Invocation;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.util.Comparator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "plan",
        description = {
            "Shows what apply would do with a directory of definitions.",
            "It changes nothing, and exits 1 if apply with the same options would be refused."
        },
        footer = {"  lalian plan warehouse", "  lalian plan warehouse --rebuild --drop"})
public final class PlanCommand implements ClientCommand {
    @Mixin
    private PlanOptions options = new PlanOptions();

    @Override
    public void run(Invocation invocation) throws IOException {
        Printer printer = invocation.printer();
        Plan plan = Planner.plan(invocation, options);
        // What needs a look comes last, where a terminal still shows it.
        plan.steps().stream()
                .sorted(Comparator.comparing((PlannedStep step) -> step.action().isWork())
                        .thenComparing(step -> step.refusal() != null))
                .forEach(step -> step.print(step.action().label(), printer));
        printer.line("In all, %s.", plan.counts());
        printer.document(plan.untouched());
        if (!plan.refused().isEmpty()) {
            throw CommandFailure.refusal(
                    "%d would be refused, so apply would change nothing.",
                    plan.refused().size());
        }
    }
}
