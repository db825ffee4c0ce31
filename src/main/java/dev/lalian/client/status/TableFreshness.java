package dev.lalian.client.status;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a table's description says of how far it is loaded. */
record TableFreshness(
        String name,
        long revision,
        long liveKeys,
        @Nullable LocalDate latestDate,
        List<LocalDate> missingDays,
        @Nullable LocalDate overdueDate,
        @Nullable List<OfPartition> partitions) {
    private static final int MOST_NAMED = 3;

    record OfPartition(Map<String, String> partition, LocalDate latestDate, boolean overdue) {}

    /** Empty if all is well. */
    List<String> troubles() {
        List<String> troubles = new ArrayList<>();
        if (overdueDate != null) {
            troubles.add("overdue for " + overdueDate);
        }
        if (!missingDays.isEmpty()) {
            troubles.add("missing " + firstFew(missingSpans()));
        }
        List<String> lagging = laggingPartitions();
        if (!lagging.isEmpty()) {
            troubles.add("behind: " + firstFew(lagging));
        }
        return troubles;
    }

    /** Newest first, with days that follow each other as one span. */
    private List<String> missingSpans() {
        List<String> spans = new ArrayList<>();
        int first = 0;
        for (int last = 0; last < missingDays.size(); last++) {
            if (last + 1 == missingDays.size()
                    || !missingDays.get(last + 1).equals(missingDays.get(last).plusDays(1))) {
                spans.add(0, missingDays.get(first) + (first == last ? "" : " to " + missingDays.get(last)));
                first = last + 1;
            }
        }
        return spans;
    }

    private List<String> laggingPartitions() {
        List<OfPartition> all = Objects.requireNonNullElse(partitions, List.of());
        // If no partition has the latest day, that is a load of the whole table, which counts for all.
        boolean endsInPartitions =
                all.stream().anyMatch(part -> part.latestDate().equals(latestDate));
        return all.stream()
                .filter(part -> endsInPartitions
                        && (part.overdue() || !part.latestDate().equals(latestDate)))
                .map(part -> ListedLoad.partitionText(part.partition()) + " at " + part.latestDate())
                .toList();
    }

    private static String firstFew(List<String> all) {
        return all.stream().limit(MOST_NAMED).collect(joining(", "))
                + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "");
    }
}
