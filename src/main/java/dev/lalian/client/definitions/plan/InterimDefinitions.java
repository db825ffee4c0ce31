package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionDifferences;
import dev.lalian.client.definitions.DefinitionName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Definitions on the way to the one in a file, for two changes of which each needs the other first. */
final class InterimDefinitions {
    private InterimDefinitions() {}

    /** With the columns or measures that it is to lose, so that its readers can move from those to its new ones. */
    static ObjectNode keepingParts(ObjectNode written, ObjectNode inForce) {
        ObjectNode interim = written.deepCopy();
        for (String field : List.of("columns", "measures")) {
            Map<String, JsonNode> lost = DefinitionDifferences.parts(inForce, field);
            DefinitionDifferences.parts(written, field).forEach((name, part) -> {
                lost.remove(name);
                lost.remove(part.path("renamedFrom").asString(""));
            });
            if (interim.path(field) instanceof ArrayNode list) {
                list.addAll(lost.values());
            } else if (interim.path(field) instanceof ObjectNode byName) {
                byName.setAll(lost);
            }
        }
        return interim;
    }

    /** Without the checks that refer to some tables, which can then be created or get other keys. */
    static ObjectNode withoutReferences(ObjectNode written, Collection<DefinitionName> tables) {
        ObjectNode interim = written.deepCopy();
        if (interim.path("checks") instanceof ArrayNode checks) {
            checks.removeIf(check -> tables.contains(
                    DefinitionName.table(check.path("references").asString(""))));
        }
        return interim;
    }
}
