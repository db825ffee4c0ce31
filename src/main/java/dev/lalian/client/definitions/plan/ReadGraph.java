package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionKind;
import dev.lalian.client.definitions.DefinitionName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Which of some definitions reads which. They need not have been checked. */
final class ReadGraph {
    private final Map<DefinitionName, Set<DefinitionName>> reads = new TreeMap<>();

    ReadGraph(Map<DefinitionName, ObjectNode> definitions) {
        definitions.forEach((name, definition) -> reads.put(
                name,
                namedBy(name, definition)
                        .filter(definitions::containsKey)
                        .collect(Collectors.toCollection(TreeSet::new))));
    }

    /** A name that may be a table's or a view's is given as both. */
    static Stream<DefinitionName> namedBy(DefinitionName name, JsonNode definition) {
        return switch (name.kind()) {
            case TABLE ->
                texts(definition, "checks", "references")
                        .map(DefinitionName::table)
                        .filter(other -> !other.equals(name));
            case VIEW -> sources(definition, texts(definition, "joins", "table"));
            case SUMMARY -> sources(definition, texts(definition, "measures", "from"));
            case REPORT ->
                Stream.of(new DefinitionName(
                        DefinitionKind.SUMMARY, definition.path("summary").asString("")));
        };
    }

    Set<DefinitionName> readBy(DefinitionName reader) {
        return reads.getOrDefault(reader, Set.of());
    }

    /** All that a change of which can bear on it. A table's checks reach no further than that table. */
    Set<DefinitionName> beneath(DefinitionName reader) {
        Set<DefinitionName> found = new TreeSet<>();
        Deque<DefinitionName> open = new ArrayDeque<>(readBy(reader));
        for (DefinitionName next = open.poll(); next != null; next = open.poll()) {
            if (found.add(next) && !next.isTable()) {
                open.addAll(readBy(next));
            }
        }
        return found;
    }

    /** Each after what it reads, as far as cycles allow. */
    List<DefinitionName> inOrder() {
        List<DefinitionName> ordered = new ArrayList<>();
        Set<DefinitionName> seen = new HashSet<>();
        reads.keySet().forEach(name -> addAfterItsReads(name, seen, ordered));
        return ordered;
    }

    private void addAfterItsReads(DefinitionName name, Set<DefinitionName> seen, List<DefinitionName> ordered) {
        if (seen.add(name)) {
            readBy(name).forEach(read -> addAfterItsReads(read, seen, ordered));
            ordered.add(name);
        }
    }

    private static Stream<DefinitionName> sources(JsonNode definition, Stream<String> others) {
        return Stream.concat(Stream.of(definition.path("from").asString("")), others)
                .flatMap(source -> Stream.of(DefinitionName.table(source), DefinitionName.view(source)));
    }

    private static Stream<String> texts(JsonNode definition, String parts, String field) {
        return definition.path(parts).valueStream().map(part -> part.path(field).asString(""));
    }
}
