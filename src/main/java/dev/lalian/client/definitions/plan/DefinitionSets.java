package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionDifferences;
import dev.lalian.client.definitions.DefinitionKind;
import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.shell.CommandFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** The definitions in force, those in files, and those that there will be. */
final class DefinitionSets {
    private final Map<DefinitionName, ObjectNode> inForce;
    private final Map<DefinitionName, ObjectNode> written;
    private final SortedMap<DefinitionName, ObjectNode> afterwards = new TreeMap<>();
    private final ReadGraph readsNow;
    private final ReadGraph readsAfterwards;

    DefinitionSets(
            Map<DefinitionName, ObjectNode> inForce,
            Map<DefinitionName, ObjectNode> written,
            Predicate<DefinitionName> dropped) {
        this.inForce = inForce;
        this.written = written;
        afterwards.putAll(inForce);
        afterwards.keySet().removeIf(dropped);
        afterwards.putAll(written);
        readsNow = new ReadGraph(inForce);
        readsAfterwards = new ReadGraph(afterwards);
    }

    /** Those with a file, each after what it reads. */
    List<DefinitionName> withFiles() {
        return readsAfterwards.inOrder().stream().filter(written::containsKey).toList();
    }

    /** Those without a file, each before what it reads. */
    List<DefinitionName> withoutFiles() {
        List<DefinitionName> names = new ArrayList<>(readsNow.inOrder());
        names.removeAll(written.keySet());
        Collections.reverse(names);
        return names;
    }

    Optional<ObjectNode> inForce(DefinitionName name) {
        return Optional.ofNullable(inForce.get(name));
    }

    ObjectNode written(DefinitionName name) {
        return Objects.requireNonNull(written.get(name));
    }

    List<String> differences(DefinitionName name) {
        return inForce(name)
                .map(old -> differences(name, old, inForce.keySet()))
                .orElse(List.of());
    }

    /** Between the file and what the service has given once all is applied. */
    List<String> differencesLeft(DefinitionName name, ObjectNode applied) {
        return differences(name, applied, afterwards.keySet());
    }

    private List<String> differences(DefinitionName name, ObjectNode shown, Set<DefinitionName> existing) {
        return DefinitionDifferences.between(name.kind(), CalendarJoins.speltOut(shown, existing), writtenInFull(name));
    }

    private ObjectNode writtenInFull(DefinitionName name) {
        return CalendarJoins.speltOut(written(name), afterwards.keySet());
    }

    /** What no single call would find, since it lies between two files, or between a file and the past. */
    Optional<CommandFailure> faultOf(DefinitionName name) {
        if (name.kind() == DefinitionKind.VIEW && written.containsKey(namesake(name))) {
            return Optional.of(CommandFailure.refusal(
                    "A table has this name too, and tables and views share their names. Rename one file."));
        }
        if (!name.isTable() && readsAfterwards.beneath(name).contains(name)) {
            return Optional.of(
                    CommandFailure.refusal("It reads itself, directly or through other views. Break that circle."));
        }
        return inForce(name)
                .flatMap(old -> CalendarJoins.switchBetween(
                        CalendarJoins.speltOut(old, inForce.keySet()), writtenInFull(name)));
    }

    /** Those that stay, and would go on reading it. */
    List<DefinitionName> lastingReadersOf(DefinitionName dropped) {
        return afterwards.entrySet().stream()
                .filter(reader ->
                        ReadGraph.namedBy(reader.getKey(), reader.getValue()).anyMatch(dropped::equals))
                .map(Map.Entry::getKey)
                .filter(reader ->
                        readsNow.readBy(reader).contains(dropped) || !afterwards.containsKey(namesake(dropped)))
                .toList();
    }

    /** Those of the others that it will read, directly or not. */
    List<DefinitionName> beneath(DefinitionName name, Set<DefinitionName> others) {
        return readsAfterwards.beneath(name).stream()
                .filter(other -> others.contains(other) && !other.equals(name))
                .toList();
    }

    /** Those of the others that read it now, or hold its name. */
    List<DefinitionName> inTheWayOf(DefinitionName name, Set<DefinitionName> others) {
        return others.stream()
                .filter(other -> !other.equals(name)
                        && (other.equals(namesake(name))
                                || readsNow.beneath(other).contains(name)))
                .sorted()
                .toList();
    }

    /** Tables and views share their names. */
    private static DefinitionName namesake(DefinitionName name) {
        return switch (name.kind()) {
            case TABLE -> DefinitionName.view(name.name());
            case VIEW -> DefinitionName.table(name.name());
            case SUMMARY, REPORT -> name;
        };
    }
}
