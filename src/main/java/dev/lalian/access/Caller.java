package dev.lalian.access;

import static dev.lalian.common.ErrorCode.FORBIDDEN;

import dev.lalian.common.capacity.TokenHolder;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling. A controller method takes one as an argument, and application code checks it, so that every
 * interface obeys the same rules.
 *
 * @param tables the only tables that the caller may touch, or null for all
 * @param unmasked whether the caller sees the values of masked columns
 * @param tokenId of a stored token, or null for any other caller
 * @param expiresAt when that stored token does, or null for never
 */
public record Caller(
        String name,
        Role role,
        @Nullable Set<String> tables,
        boolean unmasked,
        @Nullable Long tokenId,
        @Nullable Instant expiresAt)
        implements TokenHolder {

    /** The service itself, or its operator. It sees what is masked. */
    public Caller(String name, Role role, @Nullable Set<String> tables) {
        this(name, role, tables, true, null, null);
    }

    /** An identity provider gives one person any number of tokens, so those are counted by name. */
    @Override
    public String shareKey() {
        return tokenId == null ? role.word() + " " + name : "token " + tokenId;
    }

    @Override
    public boolean isAdmin() {
        return role == Role.ADMIN;
    }

    /** Whether a token that this caller makes may last so long. Null is for ever. */
    public boolean mayGrantUntil(@Nullable Instant end) {
        return expiresAt == null || (end != null && !end.isAfter(expiresAt));
    }

    public boolean sees(String table) {
        return tables == null || tables.contains(table);
    }

    public void require(Role needed) {
        if (!role.includes(needed)) {
            throw FORBIDDEN.refusal(
                    "This call needs the role %s, and the token \"%s\" has %s. Ask an admin for another token.",
                    needed.word(), name, role.word());
        }
    }

    public void require(Role needed, String table) {
        require(needed);
        if (!sees(table)) {
            throw FORBIDDEN.refusal(
                    "The token \"%s\" is limited to other tables than %s. Ask an admin for another token.",
                    name, table);
        }
    }
}
