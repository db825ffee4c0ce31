package dev.lalian.client.http;

import dev.lalian.client.shell.ClientJson;
import tools.jackson.databind.JsonNode;

/** A successful answer in JSON. One without a body has a missing node. */
public record ApiReply(int status, JsonNode json) {
    public <T> T as(Class<T> type) {
        return ClientJson.MAPPER.treeToValue(json, type);
    }
}
