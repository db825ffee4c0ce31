package dev.lalian.client.load;

import java.time.LocalDate;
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
        return status().equals("dry_run");
    }

    /** Whether the call sent what an earlier one had, and changed nothing. */
    public boolean isRepeated() {
        return json.path("repeated").asBoolean();
    }

    /** One of its counts, such as {@code rows}. */
    public long count(String name) {
        return json.required("counts").required(name).asLong();
    }

    boolean isStoppedByCheck() {
        return isHeld()
                && json.path("checks")
                        .valueStream()
                        .anyMatch(check -> check.path("onFail").asString().equals("hold"));
    }
}
