package dev.lalian.alert.due;

import dev.lalian.table.Partition;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * The load that a table should have by now, and lacks.
 *
 * @param partitions those that lack it; empty for a table that is loaded as a whole
 */
public record Overdue(LocalDate date, Instant dueAt, List<Partition> partitions) {}
