package dev.lalian.client.status;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes an instant as the user's clock showed it. */
public final class LocalTimes {
    private LocalTimes() {}

    public static String of(Instant instant) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(instant.atZone(ZoneId.systemDefault()));
    }
}
