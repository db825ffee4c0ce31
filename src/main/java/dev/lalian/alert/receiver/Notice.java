package dev.lalian.alert.receiver;

import java.time.Instant;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/**
 * An alert, ready to be sent in any format.
 *
 * @param title has only the service's own words and a table's name
 * @param details with names that no chat takes for markup, and short enough for all of them
 * @param data the facts, for a program
 */
public record Notice(
        UUID id, String event, Instant raisedAt, String title, String details, String link, ObjectNode data) {
    String asText() {
        return String.join("\n", title, details, link, id.toString());
    }
}
