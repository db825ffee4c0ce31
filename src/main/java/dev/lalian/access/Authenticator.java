package dev.lalian.access;

import static dev.lalian.common.ErrorCode.UNAUTHENTICATED;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Finds the caller that a token stands for. */
@Component
public class Authenticator {
    static final Caller ADMIN = Caller.allPowerful("admin");

    private final TokenCache tokens;
    private final OidcTokens oidc;
    private final @Nullable String configuredHash;

    Authenticator(TokenCache tokens, OidcTokens oidc, Environment environment) {
        this.oidc = oidc;
        this.tokens = tokens;
        String configured = environment.getProperty("lalian.admin-token", "").strip();
        configuredHash = configured.isEmpty() ? null : StoredToken.hashOf(configured);
    }

    boolean hasConfiguredAdmin() {
        return configuredHash != null;
    }

    public Caller identify(Credential credential) {
        // Hashes are compared, so the time that a comparison takes tells nothing about a token.
        String hash = credential.hash();
        if (hash.equals(configuredHash)) {
            return ADMIN;
        }
        return Optional.ofNullable(credential.jwt()).flatMap(oidc::identify).orElseGet(() -> owner(hash));
    }

    /** For a stored token that has been identified before. Unlike {@link #identify}, it takes one that has expired since. */
    public void requireUnrevoked(Credential credential) {
        stored(credential.hash());
    }

    private StoredToken stored(String hash) {
        return tokens.find(hash)
                .orElseThrow(
                        () -> UNAUTHENTICATED.refusal("The token is unknown or revoked. Ask an admin for a new one."));
    }

    private Caller owner(String hash) {
        StoredToken token = stored(hash);
        if (token.hasExpired()) {
            throw UNAUTHENTICATED.refusal("The token has expired. Ask an admin for a new one.");
        }
        return token.caller();
    }
}
