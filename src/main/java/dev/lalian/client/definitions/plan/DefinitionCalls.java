package dev.lalian.client.definitions.plan;

import dev.lalian.client.definitions.DefinitionName;
import dev.lalian.client.http.ApiCall;
import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ApiRefusal;
import dev.lalian.common.ErrorCode;
import java.io.IOException;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The calls that change definitions, within what the options allow. */
record DefinitionCalls(ApiClient api, PlanOptions options) {
    static boolean asksForRebuild(ApiRefusal refusal) {
        return refusal.document().path("needsRebuild").asBoolean(false);
    }

    /** Whether a change of another definition could end it. */
    static boolean mayPass(ApiRefusal refusal) {
        return Stream.of(ErrorCode.INVALID_DEFINITION, ErrorCode.DEFINITION_CONFLICT, ErrorCode.NOT_FOUND)
                .anyMatch(refusal::is);
    }

    void put(DefinitionName name, ObjectNode definition, boolean rebuild) throws IOException {
        api.send(putting(name, definition, rebuild));
    }

    /** The answer to a dry run. */
    ObjectNode rehearse(DefinitionName name, ObjectNode definition, boolean rebuild) throws IOException {
        return api.send(putting(name, definition, rebuild).with("dryRun", true)).as(ObjectNode.class);
    }

    void drop(DefinitionName name) throws IOException {
        try {
            api.send(ApiCall.delete(name.kind().plural(), name.name())
                    .with("confirm", name.isTable() ? name.name() : null));
        } catch (ApiRefusal refusal) {
            if (!refusal.is(ErrorCode.NOT_FOUND)) {
                throw refusal;
            }
        }
    }

    private ApiCall putting(DefinitionName name, ObjectNode definition, boolean rebuild) {
        return ApiCall.put(name.kind().plural(), name.name())
                .withFlag("rebuild", rebuild)
                .withFlag("unmask", name.isTable() && options.unmask)
                .sendingJson(definition);
    }
}
