package dev.lalian.client.load.files;

import static java.util.Comparator.comparing;

import dev.lalian.client.shell.CommandFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses files of one directory that more than one run seems to have written. Only their owner knows an append from a leftover. */
final class MixedRuns {
    /** More than a job or a copy takes, and less than lies between two nightly runs. */
    private static final Duration LONGEST_RUN = Duration.ofHours(12);

    private static final String REMEDY =
            "Remove the files that are left over or, if all belong to this load, add --allow-appends.";

    private MixedRuns() {}

    /** @param success the directory's {@code _SUCCESS} */
    static void refuse(List<ExtractFile> files, @Nullable FileState success) {
        Map<String, Path> byRun = new LinkedHashMap<>();
        files.forEach(file -> JobNames.runOf(file.name()).ifPresent(run -> byRun.putIfAbsent(run, file.path())));
        if (byRun.size() > 1) {
            List<Path> examples = List.copyOf(byRun.values());
            throw CommandFailure.refusal(
                    "By their names, %s and %s are of different runs. %s", examples.get(0), examples.get(1), REMEDY);
        }
        List<FileState> oldestFirst = Stream.concat(
                        files.stream()
                                .filter(file -> success != null || JobNames.isNumberedPart(file.name()))
                                .map(ExtractFile::state),
                        Stream.ofNullable(success))
                .sorted(comparing(FileState::modified))
                .toList();
        if (!oldestFirst.isEmpty()) {
            refuseFarApart(oldestFirst.get(0), oldestFirst.get(oldestFirst.size() - 1));
        }
    }

    private static void refuseFarApart(FileState oldest, FileState newest) {
        Duration between = Duration.between(
                oldest.modified().toInstant(), newest.modified().toInstant());
        if (between.compareTo(LONGEST_RUN) > 0) {
            throw CommandFailure.refusal(
                    "%s was written %,d hours before %s, so they seem to be of different runs. %s",
                    oldest.path(), between.toHours(), newest.path(), REMEDY);
        }
    }
}
