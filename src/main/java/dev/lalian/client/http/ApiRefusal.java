package dev.lalian.client.http;

import dev.lalian.client.shell.ClientJson;
import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.ExitStatus;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Fault;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The service has refused a call. */
public final class ApiRefusal extends CommandFailure {
    private final JsonNode problem;
    private final boolean followsLostAnswer;

    ApiRefusal(JsonNode problem, boolean followsLostAnswer) {
        super(ExitStatus.REFUSED, problem.path("detail").asString());
        this.problem = problem;
        this.followsLostAnswer = followsLostAnswer;
    }

    public boolean is(ErrorCode code) {
        return problem.path("code").asString().equals(code.name());
    }

    /** Whether an earlier try of the same call may have been carried out, and be the cause of this. */
    public boolean followsLostAnswer() {
        return followsLostAnswer;
    }

    @Override
    public JsonNode document() {
        return problem;
    }

    @Override
    public List<String> lines() {
        String detail = problem.path("detail").asString();
        List<String> lines = new ArrayList<>(List.of(problem.path("code").asString() + ": " + withCommands(detail)));
        for (JsonNode error : problem.path("errors")) {
            String fault = ClientJson.MAPPER.treeToValue(error, Fault.class).describe();
            if (!detail.contains(fault)) {
                lines.add("  " + fault);
            }
        }
        lines.addAll(CheckLines.of(problem.path("checks")));
        return lines;
    }

    /** A refusal of an unknown name or id ends in the call that lists the known ones. */
    private static String withCommands(String detail) {
        return detail.replaceFirst("GET /api/v1/tables (lists those that exist\\.)$", "lalian status $1")
                .replaceFirst("GET /api/v1/tables/(\\w+)/loads (lists its loads\\.)$", "lalian log $1 $2")
                .replaceFirst(
                        "GET /api/v1/rollbacks lists them\\.$",
                        "lalian log TABLE shows the ids of a table's rollbacks.");
    }
}
