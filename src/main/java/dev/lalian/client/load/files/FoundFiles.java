package dev.lalian.client.load.files;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.Printer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The data files of a command's paths, which are one day's or those of a backfill. */
public final class FoundFiles {
    private static final String NO_PARTITION = "none";

    private final List<ExtractFile> files;
    private final String datePartition;

    private FoundFiles(List<ExtractFile> files, String datePartition) {
        this.files = files;
        this.datePartition = datePartition;
    }

    public static FoundFiles in(List<Path> paths, FileFlags flags, Printer printer) throws IOException {
        return new FoundFiles(PathSearch.find(paths, flags, printer), flags.datePartition.toLowerCase(Locale.ROOT));
    }

    /** Refuses files whose directories say that they are of other days. */
    public LoadFiles asOneDay(LocalDate date) {
        if (!datePartition.equals(NO_PARTITION)) {
            Map<String, List<String>> values = partitionValues();
            if (values.containsKey(datePartition)) {
                requireOneValue(datePartition, values.get(datePartition));
                requireSameDay(values.get(datePartition).get(0), date);
            } else {
                partitionsOfDays().forEach(this::requireOneValue);
            }
        }
        return new LoadFiles(files);
    }

    private void requireOneValue(String name, List<String> values) {
        if (values.size() > 1) {
            throw CommandFailure.usage(
                    "The files are in %,d directories such as %s=%s, and --date would make them one day's load. Name that day's directory, or leave out --date%s to load each as its own day. If they are one extract, add --date-partition none.",
                    values.size(),
                    name,
                    values.get(0),
                    name.equals(datePartition) ? "" : " and add --date-partition " + name);
        }
    }

    private void requireSameDay(String value, LocalDate date) {
        if (!JobNames.asDay(value).orElse(date).equals(date)) {
            throw CommandFailure.usage(
                    "The files are in %s=%s, and --date is %s. Correct one of the two or, if both are meant, add --date-partition none.",
                    datePartition, value, date);
        }
    }

    /** By the dates that their directories give. */
    public SortedMap<LocalDate, LoadFiles> asDays() {
        SortedMap<LocalDate, LoadFiles> days = new TreeMap<>();
        files.stream()
                .collect(groupingBy(this::dateValue, LinkedHashMap::new, toList()))
                .forEach((value, ofDay) -> {
                    LocalDate date = JobNames.asDay(value)
                            .orElseThrow(() -> CommandFailure.refusal(
                                    "%s is in %s=%s, which is no day such as 2020-09-02 or 20200902. Name the other directories, and load that one with --date.",
                                    ofDay.get(0).path(), datePartition, value));
                    if (days.put(date, new LoadFiles(ofDay)) != null) {
                        throw CommandFailure.refusal(
                                "Two directories are of %s, with the date spelt in two ways. Remove the one that is left over, or join them.",
                                date);
                    }
                });
        return days;
    }

    private String dateValue(ExtractFile file) {
        String value = file.partitions().get(datePartition);
        if (value == null) {
            throw CommandFailure.usage(
                    "%s is in no directory such as %s=2020-09-02, so its date is unknown. Give --date%s.",
                    file.path(),
                    datePartition.equals(NO_PARTITION) ? "dt" : datePartition,
                    partitionsOfDays().keySet().stream()
                            .filter(name -> !name.equals(datePartition))
                            .findFirst()
                            .map(name -> ", or --date-partition " + name)
                            .orElse(""));
        }
        return value;
    }

    private Map<String, List<String>> partitionsOfDays() {
        Map<String, List<String>> values = partitionValues();
        values.values()
                .removeIf(written ->
                        written.stream().allMatch(value -> JobNames.asDay(value).isEmpty()));
        return values;
    }

    /** By the partition's name, each value once. */
    private Map<String, List<String>> partitionValues() {
        return files.stream()
                .flatMap(file -> file.partitions().entrySet().stream())
                .distinct()
                .collect(groupingBy(
                        Map.Entry::getKey, LinkedHashMap::new, Collectors.mapping(Map.Entry::getValue, toList())));
    }
}
