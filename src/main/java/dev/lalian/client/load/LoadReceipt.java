package dev.lalian.client.load;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The service's receipt of a load. */
public record LoadReceipt(JsonNode json) {
    /** A dry run has none, unless it repeats a load. */
    public long id() {
        return json.required("id").asLong();
    }

    public String table() {
        return json.required("table").asString();
    }

    public LocalDate date() {
        return LocalDate.parse(json.required("date").asString());
    }

    public String status() {
        return json.required("status").asString();
    }

    public boolean isRunning() {
        return status().equals("running");
    }

    public boolean isActive() {
        return status().equals("active");
    }

    public boolean isHeld() {
        return status().equals("held");
    }

    public boolean isDryRun() {
        return status().equals("dry-run");
    }

    /** Whether the call sent what an earlier one had, and changed nothing. */
    public boolean isRepeated() {
        return json.path("repeated").asBoolean();
    }

    /** One of its counts, such as {@code rows}. */
    public long count(String name) {
        return json.required("counts").required(name).asLong();
    }

    long batch() {
        return json.required("batch").asLong();
    }

    int definitionVersion() {
        return json.required("definitionVersion").asInt();
    }

    /** Empty if it has none, or masks withhold it. */
    String sourceDigest() {
        return json.path("sourceDigest").asString("");
    }

    /** Whether only one of the two can be active. */
    boolean hasPlaceOf(LoadReceipt other) {
        return Stream.of("date", "batch", "partition")
                .allMatch(field -> json.path(field).equals(other.json.path(field)));
    }

    boolean isStoppedByCheck() {
        return isHeld() && anyHolds(json.path("checks"));
    }

    static boolean anyHolds(JsonNode failedChecks) {
        return failedChecks
                .valueStream()
                .anyMatch(check -> check.path("onFail").asString().equals("hold"));
    }

    static List<Long> ids(List<LoadReceipt> loads) {
        return loads.stream().map(LoadReceipt::id).toList();
    }
}
