package dev.lalian.client.http;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The failed checks of a refusal or a receipt, for people. */
public final class CheckLines {
    private CheckLines() {}

    public static List<String> of(JsonNode checks) {
        List<String> lines = new ArrayList<>();
        for (JsonNode check : checks) {
            lines.add("  Check \"%s\" (%s), failing keys: %s"
                    .formatted(
                            check.path("name").asString(), check.path("onFail").asString(), check.path("keys")));
            for (JsonNode example : check.path("examples")) {
                String before = example.has("before") ? ", before " + example.path("before") : "";
                lines.add("    " + example.path("key") + " has " + example.path("values") + before);
            }
        }
        return lines;
    }
}
