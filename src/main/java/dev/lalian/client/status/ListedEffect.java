package dev.lalian.client.status;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The net difference that a change makes to a table. */
public record ListedEffect(
        long keys,
        long versionsAdded,
        long versionsChanged,
        long versionsRemoved,
        long liveKeysBefore,
        long liveKeysAfter,
        @Nullable LocalDate firstDay) {}
