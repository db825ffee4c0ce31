package dev.lalian.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "A token, and what it may do.")
public record Token(
        @Schema(description = "Names the token when it is revoked.", example = "3")
        long id,

        @Schema(description = "The secret. It is shown once, when the token is made.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String token,

        @Schema(description = "Who uses it.", example = "airflow")
        String name,

        @Schema(description = "What it may do.", example = "loader")
        Role role,

        @Schema(description = "The only tables, views, summaries and reports that it may touch, or null for all.")
        @Nullable
        List<String> tables,

        @Schema(description = "Whether it sees the values of masked columns.")
        boolean unmasked,

        @Schema(description = "When it stops working, or null for never.") @Nullable
        Instant expiresAt,

        @Schema(description = "When it was made.") Instant createdAt,

        @Schema(description = "The name of the token that made it.", example = "admin")
        String createdBy) {

    static Token of(StoredToken stored, @Nullable String secret) {
        return new Token(
                stored.id(),
                secret,
                stored.name(),
                stored.role(),
                stored.tables(),
                stored.unmasked(),
                stored.expiresAt(),
                stored.createdAt(),
                stored.createdBy());
    }

    /** Leaves the secret out, so that it cannot reach a log. */
    @Override
    public String toString() {
        String scope = tables == null ? "all tables" : String.join(", ", tables);
        return "Token %s, \"%s\": %s of %s".formatted(id, name, (unmasked ? "unmasked " : "") + role.word(), scope);
    }
}
