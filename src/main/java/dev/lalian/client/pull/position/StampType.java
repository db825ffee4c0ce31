package dev.lalian.client.pull.position;

import dev.lalian.client.pull.source.SourceField;
import dev.lalian.client.shell.CommandFailure;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** What the values of a {@code --since} column are. Each is handled as a number, a date or time as its seconds since 1970. Cursors store the names. */
enum StampType {
    NUMBER,
    DATE,
    LOCAL_TIME,
    INSTANT;

    static StampType of(SourceField field) {
        return switch (field.kind()) {
            case NUMBER -> NUMBER;
            case DATE -> DATE;
            case LOCAL_TIME -> LOCAL_TIME;
            case INSTANT -> INSTANT;
            default ->
                throw CommandFailure.usage(
                        "--since: %s is no time, date or exact number. Name another column, or convert it in a query in --from.",
                        field.name());
        };
    }

    /** Of a source's spelling, or a cursor's. */
    BigDecimal read(String text) {
        String iso = text.replace(' ', 'T');
        return switch (this) {
            case NUMBER -> new BigDecimal(text);
            case DATE -> seconds(LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
            case LOCAL_TIME -> seconds(LocalDateTime.parse(iso).toInstant(ZoneOffset.UTC));
            case INSTANT -> seconds(OffsetDateTime.parse(iso).toInstant());
        };
    }

    String spell(BigDecimal stamp) {
        return this == NUMBER ? stamp.toPlainString() : value(stamp).toString();
    }

    /** As a statement takes it. */
    Object value(BigDecimal stamp) {
        return switch (this) {
            case NUMBER -> stamp;
            case DATE -> inUtc(stamp).toLocalDate();
            case LOCAL_TIME -> inUtc(stamp).toLocalDateTime();
            case INSTANT -> inUtc(stamp);
        };
    }

    static BigDecimal seconds(Instant time) {
        return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    }

    private static OffsetDateTime inUtc(BigDecimal seconds) {
        return Instant.ofEpochSecond(
                        seconds.longValue(),
                        seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue())
                .atOffset(ZoneOffset.UTC);
    }
}
