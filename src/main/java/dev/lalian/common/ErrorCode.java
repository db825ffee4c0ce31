package dev.lalian.common;

import java.util.List;
import java.util.Locale;

/** The stable codes of problem responses, each with its HTTP status. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    INVALID_DEFINITION(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    LOAD_EXISTS(409),
    LOAD_GAP(409),
    LOAD_CANCELLED(409),
    TOO_MANY_DELETES(409),
    CHECK_FAILED(409),
    DEFINITION_CONFLICT(409),
    EXTRACT_EXPIRED(409),
    TABLE_CHANGED(409),
    CURSOR_MOVED(409),
    LIMIT_EXCEEDED(413),
    UNSUPPORTED_FORMAT(415),
    INVALID_EXTRACT(422),
    DUPLICATE_KEY(422),
    INTERNAL(500),
    BUSY(503),
    DATABASE_UNAVAILABLE(503);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** A refusal with this code. The template is a constant: users' text goes in the arguments. */
    @SuppressWarnings("AnnotateFormatMethod")
    public Refusal refusal(String template, Object... arguments) {
        return new Refusal(this, String.format(Locale.ROOT, template, arguments), List.of());
    }
}
