package dev.lalian.client.pull.position;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.shell.CommandFailure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The column by which a pull finds the rows that have changed.
 *
 * @param overlap how far before the position a pull starts
 * @param latest the highest value that can be a position, if that is known. A row from the future would otherwise hide every change until then
 */
public record SinceColumn(
        SourceField field,
        StampType type,
        BigDecimal overlap,
        @Nullable BigDecimal latest) {
    private static final Pattern OVERLAP = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?)([smhd]?)");
    private static final Map<String, Long> SECONDS = Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

    /**
     * Reads {@code --overlap}, and the clock.
     *
     * @param unitsOfSecond for a number that counts time since 1970; otherwise 0
     * @param zone that of local times
     */
    public static SinceColumn of(SourceField field, @Nullable String overlap, int unitsOfSecond, ZoneId zone) {
        StampType type = StampType.of(field);
        BigDecimal second = BigDecimal.valueOf(type == StampType.NUMBER ? unitsOfSecond : 1);
        boolean isTime = second.signum() > 0;
        Instant now = type == StampType.DATE || type == StampType.LOCAL_TIME
                ? LocalDateTime.now(zone).toInstant(ZoneOffset.UTC)
                : Instant.now();

        Matcher given =
                OVERLAP.matcher(requireNonNullElse(overlap, type == StampType.DATE ? "1d" : isTime ? "1h" : "1000"));
        BigDecimal amount = given.matches() ? new BigDecimal(given.group(1)) : null;
        if (amount == null || (amount.signum() > 0 && given.group(2).isEmpty() == isTime)) {
            throw CommandFailure.usage(
                    "--overlap does not suit %s. Give 0, or %s.",
                    field.name(), isTime ? "a time such as 90s, 30m, 2h or 1d" : "a number such as 1000");
        }
        return isTime
                ? new SinceColumn(
                        field,
                        type,
                        amount.multiply(second).multiply(BigDecimal.valueOf(SECONDS.getOrDefault(given.group(2), 0L))),
                        StampType.seconds(now).multiply(second))
                : new SinceColumn(field, type, amount, null);
    }

    /** One that counts no time, so that no value is known to be too high. */
    boolean isPlainNumber() {
        return latest == null;
    }

    /** To a multiple of the overlap. */
    BigDecimal roundedDown(BigDecimal stamp) {
        return overlap.signum() == 0
                ? stamp
                : stamp.divide(overlap, 0, RoundingMode.FLOOR).multiply(overlap);
    }
}
