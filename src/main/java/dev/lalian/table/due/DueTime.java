package dev.lalian.table.due;

import dev.lalian.table.Definition;
import dev.lalian.table.DefinitionRules;
import dev.lalian.table.TableSchema;
import dev.lalian.table.TableZone;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Pattern;

/** The time of day by which a table expects the load of the day before. */
public record DueTime(LocalTime time, ZoneId zone) {
    private static final Pattern SPELLING = Pattern.compile("([01][0-9]|2[0-3]):[0-5][0-9]");

    public static void check(Definition definition) {
        String due = definition.due();
        if (due != null && !SPELLING.matcher(due).matches()) {
            throw DefinitionRules.invalid(
                    "due", "Give a time of day from 00:00 to 23:59, such as 06:00. Its zone is the table's timeZone.");
        }
    }

    public static Optional<DueTime> of(TableSchema schema) {
        return Optional.ofNullable(schema.definition().due())
                .map(due -> new DueTime(
                        LocalTime.parse(due), TableZone.of(schema.timeZone()).id()));
    }

    public LocalDate dayAt(Instant moment) {
        return LocalDate.ofInstant(moment, zone);
    }

    /** A time that the clocks skip comes as much later as they jump, and one that they repeat counts the first time. */
    public Instant deadlineFor(LocalDate loadDate) {
        return ZonedDateTime.of(loadDate.plusDays(1), time, zone).toInstant();
    }

    /** The latest date whose load should be there by now. */
    public LocalDate latestDueAt(Instant now) {
        LocalDate date = dayAt(now);
        while (deadlineFor(date).isAfter(now)) {
            date = date.minusDays(1);
        }
        return date;
    }
}
