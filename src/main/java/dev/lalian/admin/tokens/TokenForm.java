package dev.lalian.admin.tokens;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.access.Caller;
import dev.lalian.access.Role;
import dev.lalian.access.TokenRequest;
import dev.lalian.common.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * @param tables those that are ticked. With none here or in {@code laterTables}, it is for all
 * @param laterTables names between commas or spaces, of what does not exist yet, and patterns
 * @param days until it expires, or none for as long as the caller may grant
 * @param attempt differs each time that the form is shown, so that a form which is sent twice is known
 */
record TokenForm(
        @Nullable String name,
        @Nullable Role role,
        @Nullable List<String> tables,
        @Nullable String laterTables,
        @Nullable Boolean unmasked,
        @Nullable Integer days,
        @Nullable String attempt) {

    private static final int MOST_DAYS = 36_500;

    static Instant inDays(int days) {
        return Instant.now().plus(Duration.ofDays(days));
    }

    public boolean ticks(String table) {
        return tables != null && tables.contains(table);
    }

    TokenRequest request(Caller caller) {
        if (days != null && (days < 1 || days > MOST_DAYS)) {
            throw ErrorCode.INVALID_REQUEST.refusal(
                    "A token lasts from 1 to %d days, or for ever. Choose again.", MOST_DAYS);
        }
        List<String> chosen = Stream.concat(
                        requireNonNullElse(tables, List.<String>of()).stream(),
                        Arrays.stream(StringUtils.tokenizeToStringArray(laterTables, ",，、 ")))
                .distinct()
                .toList();
        return new TokenRequest(
                name,
                role,
                chosen.isEmpty() ? null : chosen,
                days == null ? caller.expiresAt() : inDays(days),
                unmasked);
    }
}
