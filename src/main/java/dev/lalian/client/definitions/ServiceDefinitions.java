package dev.lalian.client.definitions;

import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.client.shell.Printer;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The definitions that the service has, as far as the token sees them.
 *
 * @param withheld those that the token may read by their names alone, and whose definitions it does not get
 */
public record ServiceDefinitions(SortedMap<DefinitionName, ObjectNode> shown, List<DefinitionName> withheld) {
    public static ServiceDefinitions read(ApiClient api, Printer printer) throws IOException {
        ServiceDefinitions all = new ServiceDefinitions(new TreeMap<>(), new ArrayList<>());
        for (DefinitionKind kind : DefinitionKind.values()) {
            for (JsonNode listed : api.listAll(ApiCall.get(kind.plural()), kind.plural())) {
                DefinitionName name =
                        new DefinitionName(kind, listed.required("name").asString());
                printer.progress("Reading %s", name);
                try {
                    all.shown.put(name, readOne(api, name));
                } catch (ApiRefusal refusal) {
                    if (refusal.is(ErrorCode.FORBIDDEN)) {
                        all.withheld.add(name);
                    } else if (!refusal.is(ErrorCode.NOT_FOUND)) {
                        throw refusal;
                    }
                }
            }
        }
        return all;
    }

    public static ObjectNode readOne(ApiClient api, DefinitionName name) throws IOException {
        return api.send(ApiCall.get(name.kind().plural(), name.name(), "definition"))
                .as(ObjectNode.class);
    }
}
