package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionDifferences;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.shell.CommandFailure;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A join of {@code calendar} is one of the built-in calendar, unless a table or a view has that name. */
final class CalendarJoins {
    private static final String SHORT_NAME = "calendar";
    private static final String FULL_NAME = "lalian.calendar";

    private CalendarJoins() {}

    /** The definition, with the full name in each join of the built-in calendar. */
    static ObjectNode speltOut(ObjectNode definition, Set<DefinitionName> existing) {
        ObjectNode copy = definition.deepCopy();
        if (!existing.contains(DefinitionName.table(SHORT_NAME))
                && !existing.contains(DefinitionName.view(SHORT_NAME))) {
            copy.path("joins")
                    .valueStream()
                    .filter(join -> joins(join, SHORT_NAME))
                    .forEach(join -> join.asObject().put("table", FULL_NAME));
        }
        return copy;
    }

    /** Refuses a file whose words have come to mean another calendar. Both definitions are {@link #speltOut}. */
    static Optional<CommandFailure> switchBetween(ObjectNode inForce, ObjectNode written) {
        Map<String, JsonNode> before = DefinitionDifferences.parts(inForce, "joins");
        return DefinitionDifferences.parts(written, "joins").entrySet().stream()
                .filter(join -> joins(join.getValue(), SHORT_NAME) && joins(before.get(join.getKey()), FULL_NAME))
                .findFirst()
                .map(join -> CommandFailure.refusal(
                        "The join %s is of the built-in calendar, but calendar now names a table or a view. Write %s to keep it, or give the join another \"as\" to change it.",
                        join.getKey(), FULL_NAME));
    }

    private static boolean joins(@Nullable JsonNode join, String table) {
        return join != null && join.path("table").asString("").equals(table);
    }
}
