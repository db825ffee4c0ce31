package dev.lalian.web.problem;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ErrorCode;
import dev.lalian.common.Fault;
import dev.lalian.common.Refusal;
import dev.lalian.ledger.check.FailedCheck;
import dev.lalian.ledger.check.FailedLoad;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

@Schema(description = "Why a call failed (RFC 9457). A call that failed changed no table.")
public record Problem(
        @Schema(description = "The name of the HTTP status.", example = "Bad Request")
        String title,

        @Schema(description = "The HTTP status.", example = "400")
        int status,

        @Schema(description = "A stable code for programs to test.")
        ErrorCode code,

        @Schema(description = "The cause and the remedy.") String detail,

        @Schema(description = "The first 100 faults of an extract.") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Fault> errors,

        @Schema(
                description =
                        "With CHECK_FAILED: the id of the load, which is held. Absent for a dry run that would make a new one.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long load,

        @Schema(description = "With CHECK_FAILED: the checks that it failed.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<FailedCheck> checks,

        @Schema(description = "With DEFINITION_CONFLICT: true if the change needs `rebuild`, and otherwise absent.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Boolean needsRebuild) {

    public static Problem of(Refusal refusal) {
        int status = refusal.code().status();
        FailedLoad failed = refusal.evidence() instanceof FailedLoad load ? load : null;
        return new Problem(
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                refusal.code(),
                Objects.requireNonNull(refusal.getMessage()),
                refusal.faults(),
                failed == null ? null : failed.load(),
                failed == null ? null : failed.checks(),
                refusal.needsRebuild() ? true : null);
    }

    /** Written past content negotiation: an error is problem+json whatever the caller accepts. */
    public void send(HttpServletResponse response) throws IOException {
        byte[] body = JsonMapper.shared().writeValueAsBytes(this);
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (code == ErrorCode.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        if (status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Refusal.RETRY_SECONDS);
        }
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
