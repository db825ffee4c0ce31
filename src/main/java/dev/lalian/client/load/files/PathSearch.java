package dev.lalian.client.load.files;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Finds the data files that some paths stand for: in the order of the paths, and within a directory in that of the names. */
final class PathSearch {
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final int WIDEST_NUMBER = 20;

    private final FileFlags flags;
    private final List<ExtractFile> files = new ArrayList<>();
    private final Map<Path, FileState> successByDirectory = new HashMap<>();
    private final List<Path> passedOver = new ArrayList<>();

    private PathSearch(FileFlags flags) {
        this.flags = flags;
    }

    /** At least one. */
    static List<ExtractFile> find(List<Path> paths, FileFlags flags, Printer printer) throws IOException {
        PathSearch search = new PathSearch(flags);
        for (Path path : paths) {
            search.addNamed(path);
        }
        if (search.files.isEmpty()) {
            throw CommandFailure.refusal(
                    "%s is no data file. Name the files of the extract, or their directory.", paths.get(0));
        }
        if (!flags.allowAppends) {
            search.files.stream()
                    .collect(groupingBy(file -> directoryOf(file.path()), LinkedHashMap::new, toList()))
                    .forEach((directory, siblings) ->
                            MixedRuns.refuse(siblings, search.successByDirectory.get(directory)));
        }
        if (!search.passedOver.isEmpty()) {
            printer.notice(
                    "Passed over as hidden, unfinished or empty: %s%s.",
                    search.passedOver.get(0),
                    search.passedOver.size() == 1 ? "" : " and " + (search.passedOver.size() - 1) + " more");
        }
        return search.files;
    }

    /** A shell's * names what a listing would have, so the same is refused. But a file that is named counts, whatever its name. */
    private void addNamed(Path path) throws IOException {
        if (path.toString().equals("-")) {
            throw CommandFailure.usage(
                    "Standard input does not tell whether its writer has failed. Export to a file, and load that.");
        }
        if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw CommandFailure.usage("%s does not exist. Check the path, and that the export has run.", path);
        }
        FileState found = FileState.of(path);
        Path absolute = path.toAbsolutePath().normalize();
        Shell.requireDecoded(absolute.toString());
        String name = Objects.toString(absolute.getFileName(), "");
        if (StreamSupport.stream(absolute.spliterator(), false)
                        .map(Path::toString)
                        .anyMatch(JobNames::isWorkDirectory)
                || name.endsWith("._COPYING_")) {
            addUnfinished(path);
        } else if (JobNames.isBookkeeping(name)) {
            addBookkeeping(path, name);
        } else if (!found.isDirectory()) {
            addFile(found, null);
        } else if (JobNames.isFileLog(name)) {
            throw needsEngine(path);
        } else if (!addDirectory(found)) {
            throw empty(path);
        }
    }

    /** Returns whether there are data files in it. */
    private boolean addDirectory(FileState directory) throws IOException {
        int before = files.size();
        List<Path> entries;
        try (Stream<Path> listing = Files.list(directory.path())) {
            entries = listing.map(entry -> Map.entry(withNumbersPadded(entry), entry))
                    .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry::getValue))
                    .map(Map.Entry::getValue)
                    .toList();
        }
        for (Path entry : entries) {
            addListed(entry, directory);
        }
        return files.size() > before;
    }

    /** So that log.9 comes before log.10, which matters where the last row of a key wins. */
    private static String withNumbersPadded(Path entry) {
        return NUMBER.matcher(entry.getFileName().toString())
                .replaceAll(number ->
                        "0".repeat(Math.max(0, WIDEST_NUMBER - number.group().length())) + number.group());
    }

    private void addListed(Path entry, FileState parent) throws IOException {
        String name = entry.getFileName().toString();
        if (JobNames.isFileLog(name) || (JobNames.isTransactional(name) && Files.isDirectory(entry))) {
            throw needsEngine(entry);
        } else if (JobNames.isBookkeeping(name)) {
            addBookkeeping(entry, name);
        } else if (JobNames.isUnfinished(name) && !JobNames.isPartition(name)) {
            addUnfinished(entry);
        } else if (JobNames.isHidden(name) && !JobNames.isPartition(name)) {
            passedOver.add(entry);
        } else {
            Shell.requireDecoded(entry.toString());
            FileState found = FileState.of(entry);
            if (found.isDirectory()) {
                addSubdirectory(found, name);
            } else {
                addFile(found, parent);
            }
        }
    }

    private void addSubdirectory(FileState directory, String name) throws IOException {
        if (!JobNames.isPartition(name) && !JobNames.isUnionBranch(name)) {
            throw CommandFailure.refusal(
                    "%s is a directory, and no partition such as city=Paris, so it may hold another extract. Name the files and directories that make this load.",
                    directory.path());
        }
        if (addDirectory(directory)) {
            return;
        }
        if (JobNames.asDay(name.substring(name.indexOf('=') + 1)).isPresent()) {
            throw empty(directory.path());
        }
        passedOver.add(directory.path());
    }

    private void addFile(FileState file, @Nullable FileState directory) throws IOException {
        if (!Files.isReadable(file.path())) {
            throw new AccessDeniedException(file.path().toString());
        }
        files.add(new ExtractFile(file, directory));
    }

    private void addBookkeeping(Path path, String name) throws IOException {
        if (name.equals("_SUCCESS")) {
            successByDirectory.put(directoryOf(path), FileState.of(path));
        }
    }

    private void addUnfinished(Path path) {
        if (!flags.skipUnfinished) {
            throw CommandFailure.refusal(
                    "%s is the work of a job that is running or has failed. Wait for its end or, if the other files are complete, add --skip-unfinished.",
                    path);
        }
        passedOver.add(path);
    }

    private static Path directoryOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().normalize().getParent());
    }

    private static CommandFailure empty(Path directory) {
        return CommandFailure.refusal(
                "%s has no data file. Check the export; for a day without rows, put an empty file there.", directory);
    }

    private static CommandFailure needsEngine(Path sign) {
        return CommandFailure.refusal(
                "%s belongs to a transactional table, and only its engine knows which files count. Export the rows to a plain directory, and load that.",
                sign);
    }
}
