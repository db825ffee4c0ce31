package dev.lalian.client.definitions.plan;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ApiEnum;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What apply does with one definition.
 *
 * @param judgedAfter the steps before which the service cannot say for sure whether it takes this one
 * @param refusal why apply would not do it
 */
record PlannedStep(
        @JsonUnwrapped DefinitionName subject,
        Action action,
        List<String> differences,
        List<DefinitionName> judgedAfter,
        @JsonIgnore @Nullable CommandFailure refusal) {
    enum Action implements ApiEnum {
        CREATE,
        CHANGE,
        REBUILD,
        DROP,
        UNCHANGED,
        ONLY_ON_SERVICE,
        REFUSED;

        boolean isWork() {
            return this != UNCHANGED && this != ONLY_ON_SERVICE;
        }

        String label() {
            return word().replace('-', ' ');
        }
    }

    static PlannedStep of(DefinitionName subject, Action action) {
        return new PlannedStep(subject, action, List.of(), List.of(), null);
    }

    PlannedStep doing(Action other, List<String> changes) {
        return new PlannedStep(subject, other, changes, judgedAfter, refusal);
    }

    PlannedStep waitingFor(Collection<DefinitionName> others) {
        return new PlannedStep(
                subject,
                action,
                differences,
                Stream.concat(judgedAfter.stream(), others.stream())
                        .distinct()
                        .sorted()
                        .toList(),
                refusal);
    }

    PlannedStep refused(CommandFailure cause) {
        return new PlannedStep(subject, Action.REFUSED, differences, List.of(), cause);
    }

    @JsonProperty("cause")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Nullable
    Object cause() {
        return refusal == null ? null : refusal.document();
    }

    void print(String label, Printer printer) {
        printer.line("%-15s  %s", label, subject);
        differences.forEach(line -> printer.line("    %s", line));
        if (refusal != null) {
            refusal.lines()
                    .forEach(line -> printer.line("    %s", line.replaceAll("\\b(rebuild|unmask)=true", "--$1")));
        }
        if (!judgedAfter.isEmpty()) {
            printer.line(
                    "    The service can judge this only together with: %s.",
                    judgedAfter.stream().map(Object::toString).collect(Collectors.joining(", ")));
        }
    }
}
