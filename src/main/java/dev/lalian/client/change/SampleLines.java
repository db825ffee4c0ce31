package dev.lalian.client.change;

import static java.util.stream.Collectors.joining;

import dev.lalian.client.shell.TextTable;
import dev.lalian.common.MessageText;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The versions of a few keys that a change takes away, above those that it brings instead. */
public final class SampleLines {
    private static final Set<String> DAYS = Set.of("start_date", "end_date", "event_date");
    private static final int MOST_VERSIONS = 3;
    private static final int MOST_COLUMNS = 4;

    private SampleLines() {}

    public static TextTable of(List<JsonNode> sample) {
        TextTable lines = new TextTable("KEY", "WHEN", "DAYS", "VALUES");
        for (JsonNode sampled : sample) {
            JsonNode key = sampled.path("key");
            List<String> columns = columnsToShow(sampled);
            addSide(
                    lines,
                    values(key, key.propertyNames()),
                    "now",
                    sampled.path("before"),
                    sampled.path("moreBefore").asLong(),
                    columns);
            addSide(
                    lines,
                    "",
                    "after",
                    sampled.path("after"),
                    sampled.path("moreAfter").asLong(),
                    columns);
        }
        return lines;
    }

    /** Those in which the key's versions differ or, if there are none, the first. */
    private static List<String> columnsToShow(JsonNode sampled) {
        List<JsonNode> versions = Stream.concat(
                        sampled.path("before").valueStream(),
                        sampled.path("after").valueStream())
                .toList();
        List<String> all = versions.stream()
                .limit(1)
                .flatMap(version -> version.propertyNames().stream())
                .filter(column -> !DAYS.contains(column) && !sampled.path("key").has(column))
                .toList();
        // As text, in which 1.0 differs from 1.00.
        List<String> differing = all.stream()
                .filter(column -> versions.stream()
                                .map(version -> version.path(column).toString())
                                .distinct()
                                .count()
                        > 1)
                .toList();
        return differing.isEmpty() ? all : differing;
    }

    private static void addSide(
            TextTable lines, String key, String side, JsonNode versions, long more, List<String> columns) {
        int skipped = Math.max(0, versions.size() - MOST_VERSIONS);
        boolean hasHeading = versions.isEmpty() || skipped + more > 0;
        if (hasHeading) {
            lines.add(key, side, versions.isEmpty() ? "none" : (skipped + more) + " earlier, and", null);
        }
        List<String> shown = columns.subList(0, Math.min(columns.size(), MOST_COLUMNS));
        for (int index = skipped; index < versions.size(); index++) {
            JsonNode version = versions.get(index);
            boolean isFirst = index == skipped && !hasHeading;
            lines.add(
                    isFirst ? key : null,
                    isFirst ? side : null,
                    days(version),
                    values(version, shown) + (shown.size() < columns.size() ? " …" : ""));
        }
    }

    private static String days(JsonNode version) {
        if (!version.has("end_date")) {
            return version.path("event_date").asString();
        }
        String end = version.path("end_date").asString();
        return version.path("start_date").asString() + (end.equals("9999-12-31") ? " on" : " to " + end);
    }

    /** As in JSON, so that a null differs from the text "null". */
    private static String values(JsonNode row, Collection<String> columns) {
        return columns.stream()
                .map(column ->
                        column + "=" + MessageText.shorten(row.path(column).toString()))
                .collect(joining(" "));
    }
}
