package dev.lalian.client.definitions;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.ExitStatus;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A directory with the folders tables, views, summaries and reports. */
public record DefinitionDirectory(Path path) {
    /** Deep enough to find a definition that was put in a folder of its own beneath {@code tables}. */
    private static final int SEARCHED_DEPTH = 3;

    private static final int LARGEST_STRAY = 1 << 20;

    /** A file that holds a definition, but not where one is read. */
    private record Stray(Path file, DefinitionName name) {}

    /** Those that have a file, without reading any. */
    public List<DefinitionName> names() throws IOException {
        List<DefinitionName> names = new ArrayList<>();
        for (DefinitionKind kind : DefinitionKind.values()) {
            if (Files.exists(path.resolve(kind.plural()))) {
                try (Stream<Path> files = Files.list(path.resolve(kind.plural()))) {
                    files.map(file -> Shell.requireDecoded(file.getFileName().toString()))
                            .filter(file -> file.endsWith(DefinitionFile.ENDING) && !file.startsWith("."))
                            .forEach(file ->
                                    names.add(new DefinitionName(kind, file.substring(0, file.lastIndexOf('.')))));
                }
            }
        }
        return names.stream().sorted().toList();
    }

    /**
     * Refuses a directory in which a slip may have hidden a definition.
     *
     * @param drops whether what has no file is going to be dropped
     */
    public SortedMap<DefinitionName, ObjectNode> read(boolean drops, Printer printer) throws IOException {
        if (!Files.isDirectory(path)) {
            throw CommandFailure.refusal(
                    "%s is no directory. Name the one that holds tables/, views/, summaries/ and reports/.", path);
        }
        List<DefinitionName> names = names();
        List<String> faults = new ArrayList<>();
        for (Stray stray : strays(names)) {
            String remark = "%s looks like a %s, but is not read. Its place is %s."
                    .formatted(
                            stray.file(),
                            stray.name().kind().word(),
                            stray.name().fileIn(path));
            if (drops
                    || stray.file().startsWith(path.resolve(stray.name().kind().plural()))
                    || names.stream()
                            .noneMatch(name -> name.kind() == stray.name().kind())) {
                faults.add(remark + " Move it there, or to a folder whose name starts with _.");
            } else {
                printer.notice("%s", remark);
            }
        }
        SortedMap<DefinitionName, ObjectNode> definitions = new TreeMap<>();
        for (DefinitionName name : names) {
            try {
                definitions.put(name, new DefinitionFile(name.fileIn(path)).read());
            } catch (CommandFailure unsound) {
                faults.addAll(unsound.lines());
            }
        }
        if (!faults.isEmpty()) {
            throw new FaultyFiles(faults);
        }
        if (definitions.isEmpty()) {
            throw CommandFailure.refusal(
                    "%s has no definitions. They go in tables/NAME.json, and likewise in views, summaries and reports.",
                    path);
        }
        return definitions;
    }

    /** A second file of a definition that is read, such as an editor's backup, is none. */
    private List<Stray> strays(List<DefinitionName> read) throws IOException {
        List<Stray> strays = new ArrayList<>();
        Set<Path> own = read.stream().map(name -> name.fileIn(path)).collect(Collectors.toSet());
        for (Path file : filesBeneath(path, SEARCHED_DEPTH)) {
            String[] name = file.getFileName().toString().split("(?i)\\.js", 2);
            if (name.length == 2 && !own.contains(file) && Files.size(file) <= LARGEST_STRAY) {
                new DefinitionFile(file)
                        .readIfSound()
                        .flatMap(DefinitionDirectory::apparentKind)
                        .map(kind -> new DefinitionName(kind, name[0]))
                        .filter(found -> !read.contains(found))
                        .ifPresent(found -> strays.add(new Stray(file, found)));
            }
        }
        return strays;
    }

    private static List<Path> filesBeneath(Path folder, int depth) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(
                            each -> !each.getFileName().toString().matches("(?s)[._].*"))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(entry) && Files.isReadable(entry)) {
                    found.add(entry);
                } else if (depth > 1 && Files.isDirectory(entry) && Files.isReadable(entry)) {
                    found.addAll(filesBeneath(entry, depth - 1));
                }
            }
        }
        return found;
    }

    private static Optional<DefinitionKind> apparentKind(ObjectNode content) {
        if (content.at("/columns/0/type").isString()) {
            return Optional.of(DefinitionKind.TABLE);
        }
        if (content.path("from").isString() && content.path("columns").isObject()) {
            return Optional.of(DefinitionKind.VIEW);
        }
        if (content.path("measures").isObject()) {
            return Optional.of(DefinitionKind.SUMMARY);
        }
        return content.path("summary").asString("").matches("[a-z][a-z0-9_]*")
                ? Optional.of(DefinitionKind.REPORT)
                : Optional.empty();
    }

    private static final class FaultyFiles extends CommandFailure {
        private final List<String> faults;

        FaultyFiles(List<String> faults) {
            super(ExitStatus.REFUSED, String.join(" ", faults));
            this.faults = faults;
        }

        @Override
        public List<String> lines() {
            return faults;
        }
    }
}
