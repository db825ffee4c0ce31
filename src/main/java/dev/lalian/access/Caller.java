package dev.lalian.access;

import static dev.lalian.common.ErrorCode.FORBIDDEN;

import dev.lalian.common.capacity.TokenHolder;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling. A controller method takes one as an argument, and application code checks it, so that every
 * interface obeys the same rules.
 *
 * @param tables the only tables, views, summaries and reports that the caller may touch, as {@link ListedNames}; null for all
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

    /** The service itself, or its operator: an admin of everything, who sees what is masked. Never use it for a user's call. */
    public static Caller allPowerful(String name) {
        return new Caller(name, Role.ADMIN, null, true, null, null);
    }

    /** Stands for a caller of whom only the name is left, as of a load that has waited. It may see nothing. */
    public static Caller knownOnlyAs(String name) {
        return new Caller(name, Role.READER, Set.of(), false, null, null);
    }

    /** For reading what lies beneath something that the caller has been found to see. Masks still apply. */
    public Caller withoutLimitToTables() {
        return new Caller(name, role, null, unmasked, tokenId, expiresAt);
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

    public boolean sees(String listed) {
        return tables == null || ListedNames.cover(tables, listed);
    }

    public boolean seesAll(Collection<String> listed) {
        return listed.stream().allMatch(this::sees);
    }

    /** A regular expression of the names that the caller {@link #sees}, for SQL. */
    public String seenNames() {
        return tables == null ? "" : ListedNames.asRegex(tables);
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

    /** For what reading a view, summary or report by its name does not allow. The refusal names none of the tables. */
    public void requireTablesBeneath(Role needed, String derived, Collection<String> beneath) {
        require(needed);
        if (!seesAll(beneath)) {
            require(needed, derived);
            throw FORBIDDEN.refusal(
                    "This call needs every table beneath %s, and the token \"%s\" lacks some. Ask an admin for another token.",
                    derived, name);
        }
    }

    /** For a call that could give away the masked values of a table. */
    public void requireUnmasked(String table) {
        if (!unmasked) {
            throw FORBIDDEN.refusal(
                    "This call could give away masked values of %s, and the token \"%s\" is not unmasked. Ask an admin for an unmasked token.",
                    table, name);
        }
    }
}
