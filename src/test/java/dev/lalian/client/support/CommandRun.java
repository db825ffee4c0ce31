package dev.lalian.client.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import tools.jackson.databind.JsonNode;

/** How a command ended. */
public record CommandRun(int status, String out, String err) {
    public CommandRun ok() {
        return exited(0);
    }

    public CommandRun exited(int expected) {
        assertThat(status).as("%s%s", out, err).isEqualTo(expected);
        return this;
    }

    /** What it printed with {@code --json}. */
    public JsonNode json() {
        return Answer.parse(out);
    }
}
