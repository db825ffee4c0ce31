package dev.lalian.access;

import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Schema(description = "A token to make.")
public record TokenRequest(
        @Schema(
                description = "Who uses it. Receipts and the audit trail show this.",
                example = "airflow",
                requiredMode = REQUIRED)
        @Nullable
        String name,

        @Schema(description = "What it may do.", example = "loader", requiredMode = REQUIRED) @Nullable
        Role role,

        @Schema(
                description =
                        "The only tables, views, summaries and reports that it may touch. An entry may end in `*`. By default, all.",
                example = "[\"shops\"]")
        @Nullable
        List<String> tables,

        @Schema(
                description =
                        "When it stops working. By default never, but a token that expires must give its own time or an earlier one.",
                example = "2035-01-01T00:00:00Z")
        @Nullable
        Instant expiresAt,

        @Schema(
                description = "Whether it sees the values of masked columns. Only such a token can make another.",
                defaultValue = "false")
        @Nullable
        Boolean unmasked) {

    private static final Pattern NAME = Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp}]{1,100}");

    StoredToken toStored(String secret, Caller creator) {
        if (name == null || name.isBlank() || !NAME.matcher(name).matches()) {
            throw INVALID_REQUEST.refusal(
                    "A token needs a name of 1 to 100 printable characters, such as \"airflow\".");
        }
        if (role == null) {
            throw INVALID_REQUEST.refusal("A token needs a role: reader, loader or admin.");
        }
        if (tables != null && (tables.isEmpty() || !tables.stream().allMatch(ListedNames::isEntry))) {
            throw INVALID_REQUEST.refusal(
                    "The field tables must list names in lower case, such as shops, or their beginnings and a *, such as crm_*. Leave it out to allow all tables.");
        }
        Instant now = Instant.now();
        if (expiresAt != null && !expiresAt.isAfter(now)) {
            throw INVALID_REQUEST.refusal("The field expiresAt is %s, which has passed. Give a later time.", expiresAt);
        }
        return new StoredToken(
                0,
                name,
                StoredToken.hashOf(secret),
                role,
                tables,
                Boolean.TRUE.equals(unmasked),
                expiresAt,
                now,
                creator.name());
    }
}
