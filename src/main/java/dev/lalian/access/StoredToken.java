package dev.lalian.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

@Table("tokens")
record StoredToken(
        @Id long id,
        String name,
        String hash,
        Role role,
        @Nullable List<String> tables,
        boolean unmasked,
        @Nullable Instant expiresAt,
        Instant createdAt,
        String createdBy) {

    /** A token is 192 random bits, so a slow, salted hash would add nothing. */
    static String hashOf(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    boolean hasExpired() {
        return expiresAt != null && !expiresAt.isAfter(Instant.now());
    }

    Caller caller() {
        return new Caller(name, role, tables == null ? null : Set.copyOf(tables), unmasked, id, expiresAt);
    }
}
