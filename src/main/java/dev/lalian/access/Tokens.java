package dev.lalian.access;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.NOT_FOUND;

import dev.lalian.common.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Makes, lists and revokes tokens. An admin that is limited to some tables manages only tokens within them. */
@Service
public class Tokens {
    private final StoredTokens stored;
    private final Audit audit;
    private final Authenticator authenticator;

    Tokens(StoredTokens stored, Audit audit, Authenticator authenticator) {
        this.stored = stored;
        this.audit = audit;
        this.authenticator = authenticator;
    }

    @Transactional
    public Token create(Caller caller, TokenRequest request) {
        caller.require(Role.ADMIN);
        String secret = "lalian_" + Secrets.generate();
        StoredToken wanted = request.toStored(secret, caller);
        requireManages(caller, wanted);
        if (wanted.unmasked() && !caller.unmasked()) {
            throw FORBIDDEN.refusal(
                    "The token \"%s\" is not unmasked, and cannot make one that is. Ask an admin for an unmasked token.",
                    caller.name());
        }
        if (!caller.mayGrantUntil(wanted.expiresAt())) {
            throw FORBIDDEN.refusal(
                    "The token \"%s\" expires at %s, and cannot make one that outlives it. Give that time or an earlier one as expiresAt, or use a token that lasts longer.",
                    caller.name(), String.valueOf(caller.expiresAt()));
        }
        Token token = Token.of(stored.save(wanted), secret);
        audit.record(caller, "create-token", null, null, token.toString());
        return token;
    }

    public List<Token> list(Caller caller) {
        caller.require(Role.ADMIN);
        return stored.findAllByOrderById().stream()
                .filter(token -> manages(caller, token))
                .map(token -> Token.of(token, null))
                .toList();
    }

    @Transactional
    public Token revoke(Caller caller, long id) {
        caller.require(Role.ADMIN);
        StoredToken found = stored.findById(id)
                .orElseThrow(() -> NOT_FOUND.refusal("There is no token %d. GET /api/v1/tokens lists them.", id));
        requireManages(caller, found);
        stored.deleteById(id);
        outwaitCaches();
        Token token = Token.of(found, null);
        audit.record(caller, "revoke-token", null, null, token.toString());
        return token;
    }

    /** Empty, with nothing revoked, if it is the {@link #lastAdmin}. */
    @Transactional
    public Optional<Token> revokeUnlessLastAdmin(Caller caller, long id) {
        caller.require(Role.ADMIN);
        // Two admins who revoke each other's tokens take turns.
        stored.lock();
        return lastAdmin(caller).filter(last -> last == id).isPresent()
                ? Optional.empty()
                : Optional.of(revoke(caller, id));
    }

    /**
     * Moves the rights to a table to its new name, in the caller's transaction. Returns how many tokens have them. It refuses
     * if a token would gain the table, by listing just the new name. One that had it by a pattern keeps it while that matches.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public int followRename(Caller caller, String from, String to) {
        stored.lock();
        for (StoredToken token : stored.findAllByOrderById()) {
            if (!token.hasExpired()
                    && token.caller().sees(to)
                    && !token.caller().sees(from)) {
                if (!manages(caller, token)) {
                    throw DEFINITION_CONFLICT.refusal(
                            "A token that you do not manage would gain the table under the name %s. Choose another name.",
                            to);
                }
                throw DEFINITION_CONFLICT.refusal(
                        "Token %d lists the name %s, and would gain the table %s. Revoke it, or choose another name.",
                        token.id(), to, from);
            }
        }
        int moved = stored.renameTable(from, to);
        if (moved > 0) {
            outwaitCaches();
        }
        return moved;
    }

    /** Whether it is true of the holder of some stored token that has not expired. */
    public boolean anyHolder(Predicate<Caller> condition) {
        return stored.findAllByOrderById().stream()
                .anyMatch(token -> !token.hasExpired() && condition.test(token.caller()));
    }

    /** The call answers only when every instance goes by what its transaction did to the tokens. */
    private static void outwaitCaches() {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                TokenCache.awaitExpiry();
            }
        });
    }

    /** The id of the stored token that can administer all tables, if only one can, or only one of them is unmasked. */
    public Optional<Long> lastAdmin(Caller caller) {
        List<StoredToken> admins = stored.findAllByOrderById().stream()
                .filter(token -> token.role() == Role.ADMIN
                        && token.tables() == null
                        && !token.hasExpired()
                        && manages(caller, token))
                .toList();
        List<StoredToken> unmasked =
                admins.stream().filter(StoredToken::unmasked).toList();
        List<StoredToken> mightiest = unmasked.isEmpty() ? admins : unmasked;
        return mightiest.size() == 1 ? Optional.of(mightiest.get(0).id()) : Optional.empty();
    }

    /** Whether LALIAN_ADMIN_TOKEN is a way in that no revoking can close. */
    public boolean hasConfiguredAdmin() {
        return authenticator.hasConfiguredAdmin();
    }

    private static void requireManages(Caller caller, StoredToken token) {
        if (!manages(caller, token)) {
            throw FORBIDDEN.refusal(
                    "The token \"%s\" is limited to some tables, and manages only tokens that are limited to them too. Use an admin token for all tables.",
                    caller.name());
        }
    }

    private static boolean manages(Caller caller, StoredToken token) {
        List<String> tables = token.tables();
        return tables == null ? caller.tables() == null : caller.seesAll(tables);
    }
}
