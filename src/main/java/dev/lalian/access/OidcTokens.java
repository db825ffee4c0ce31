package dev.lalian.access;

import static dev.lalian.common.ErrorCode.BUSY;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.UNAUTHENTICATED;

import dev.lalian.common.CannotStart;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.stereotype.Component;

/** Takes an identity provider's tokens, if Spring's resource server has been given one. */
@Component
class OidcTokens {
    private static final String AUDIENCES = "spring.security.oauth2.resourceserver.jwt.audiences";
    private static final String ROLE_PREFIX = "lalian-";

    /** The names of claims. A dot reaches into an object. */
    @ConfigurationProperties("lalian.oidc")
    record Claims(
            @DefaultValue("roles") String rolesClaim,
            @DefaultValue("lalian_tables") String tablesClaim,
            @DefaultValue("sub") String nameClaim) {}

    private final @Nullable JwtDecoder decoder;
    private final Claims claims;

    OidcTokens(Optional<JwtDecoder> decoder, Claims claims, Environment environment) {
        this.decoder = decoder.orElse(null);
        this.claims = claims;
        if (decoder.isPresent()
                && Binder.get(environment).bind(AUDIENCES, String[].class).orElseGet(() -> new String[0]).length == 0) {
            throw new CannotStart(
                    "Without an audience, a token that the provider made for any other service would be taken.",
                    "Set " + AUDIENCES + " to the name under which the provider knows Lalian.");
        }
    }

    /** Empty if there is no provider. */
    Optional<Caller> identify(String token) {
        try {
            return decoder == null ? Optional.empty() : Optional.of(caller(decoder.decode(token)));
        } catch (BadJwtException bad) {
            throw UNAUTHENTICATED.refusal(
                    "The token has expired, or its signature, type, issuer or audience is wrong. Get a new one.");
        } catch (JwtException | JwtDecoderInitializationException unreachable) {
            throw BUSY.refusal("The identity provider's keys cannot be fetched. Try again when it is back.");
        }
    }

    private Caller caller(Jwt jwt) {
        if (jwt.getExpiresAt() == null || !(claim(jwt, claims.nameClaim()) instanceof String name)) {
            throw UNAUTHENTICATED.refusal(
                    "The token needs the claims exp and %s. Have the provider add them.", claims.nameClaim());
        }
        Set<String> granted = words(claim(jwt, claims.rolesClaim()));
        Role role = Arrays.stream(Role.values())
                .filter(each -> granted.contains(ROLE_PREFIX + each.word()))
                .max(Comparator.naturalOrder())
                .orElseThrow(() -> FORBIDDEN.refusal(
                        "The token's claim %s has none of lalian-reader, lalian-loader and lalian-admin. Have the provider grant one.",
                        claims.rolesClaim()));
        Object tables = claim(jwt, claims.tablesClaim());
        return new Caller(
                name,
                role,
                tables == null
                        ? null
                        : words(tables).stream().filter(ListedNames::isEntry).collect(Collectors.toUnmodifiableSet()),
                granted.contains(ROLE_PREFIX + "unmasked"),
                null,
                null);
    }

    private static @Nullable Object claim(Jwt jwt, String path) {
        if (jwt.hasClaim(path)) {
            return jwt.getClaims().get(path);
        }
        Object value = jwt.getClaims();
        for (String name : path.split("\\.", -1)) {
            value = value instanceof Map<?, ?> object ? object.get(name) : null;
        }
        return value;
    }

    /** Of a list, or of text with spaces as in {@code scope}. */
    private static Set<String> words(@Nullable Object claim) {
        Collection<?> words = claim instanceof Collection<?> list
                ? list
                : claim instanceof String text ? List.of(text.split(" ", -1)) : List.of();
        return words.stream().map(String::valueOf).collect(Collectors.toUnmodifiableSet());
    }
}
