package dev.lalian.definition;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lalian.alert.due.Overdue;
import dev.lalian.table.Column;
import dev.lalian.table.Definition;
import dev.lalian.table.Partition;
import dev.lalian.table.Table;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

// Its nullable fields spell out their types, since that is inferred only for a schema that has its record's name.
@Schema(name = "TableSummary", description = "A table: its definition, and how it stands.")
public record TableDescription(
        @Schema(description = "The table's name.", example = "shops")
        String name,

        @JsonUnwrapped Definition definition,

        @Schema(description = "From 1; grows with each change of the definition.", example = "1")
        int definitionVersion,

        @Schema(
                description =
                        "An id for each of `columns`, in order. It stays through a rename, and no later column gets it.",
                example = "[1, 2]")
        List<Integer> columnIds,

        @Schema(description = "Whether the caller's token sees masks in place of some column's values.")
        boolean masked,

        @Schema(description = "Grows with each change of the table.", example = "12")
        long revision,

        @Schema(description = "Keys with an open version, or events that show.", example = "5")
        long liveKeys,

        @Schema(description = "Versions, open and closed, or events that show.", example = "8")
        long versions,

        @Schema(
                description = "The date of the earliest active load.",
                example = "2020-09-01",
                types = {"string", "null"})
        @Nullable
        LocalDate earliestDate,

        @Schema(
                description = "The date of the newest active load.",
                example = "2020-09-04",
                types = {"string", "null"})
        @Nullable
        LocalDate latestDate,

        @Schema(
                description =
                        "Days between the two that have no active load, or that a partition lacks: the latest 1,000, in order.")
        List<LocalDate> missingDays,

        @Schema(
                description =
                        "Whether a load that was `due` is not active, for the table or a partition. False without `due`.")
        boolean overdue,

        @Schema(
                description = "The date of that load. Absent unless the table is overdue.",
                example = "2020-09-05",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        LocalDate overdueDate,

        @Schema(
                description = "Those that have active loads, in order. Absent if there are none.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<OfPartition> partitions,

        @Schema(
                description =
                        "Its SQL view. Absent if that is `warehouse.<name>`, as it is unless a summary or a report had the name first.",
                example = "warehouse.shops$table",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String sqlView) {
    @Schema(name = "PartitionSummary", description = "How one partition of a table stands.")
    public record OfPartition(
            @Schema(description = "Each column's value.", example = "{\"region\": \"east\"}")
            Map<String, String> partition,

            @Schema(description = "The date of its earliest active load.", example = "2020-09-01")
            LocalDate earliestDate,

            @Schema(description = "The date of its newest active load.", example = "2020-09-04")
            LocalDate latestDate,

            @Schema(
                    description =
                            "Days between the two that have no active load of it or of the whole table: the latest 1,000, in order.")
            List<LocalDate> missingDays,

            @Schema(description = "Whether it lacks the load that was `due`.")
            boolean overdue) {

        static OfPartition of(Partition partition, LoadedDays days, @Nullable Overdue overdue) {
            return new OfPartition(
                    partition.byColumn(),
                    requireNonNull(days.earliest()),
                    requireNonNull(days.latest()),
                    days.missing(),
                    overdue != null && overdue.partitions().contains(partition));
        }
    }

    /** Those that a column has in the partitions, each once. */
    public List<String> partitionValues(String column) {
        return partitions.stream()
                .flatMap(one -> Stream.ofNullable(one.partition().get(column)))
                .distinct()
                .toList();
    }

    /** With the revision that a call answers. That of a dry run is the one that it was tried on. */
    TableDescription at(long answered) {
        return new TableDescription(
                name,
                definition,
                definitionVersion,
                columnIds,
                masked,
                answered,
                liveKeys,
                versions,
                earliestDate,
                latestDate,
                missingDays,
                overdue,
                overdueDate,
                partitions,
                sqlView);
    }

    /** @param loaded the dates of each partition's active loads, in order */
    static TableDescription of(
            Table table,
            Definition shown,
            boolean masked,
            Map<Partition, List<LocalDate>> loaded,
            @Nullable Overdue overdue,
            @Nullable String sqlView) {
        Set<LocalDate> whole = Set.copyOf(loaded.getOrDefault(Partition.WHOLE, List.of()));
        List<OfPartition> partitions = loaded.entrySet().stream()
                .filter(entry -> !entry.getKey().isWhole())
                .map(entry -> OfPartition.of(entry.getKey(), LoadedDays.of(entry.getValue(), whole), overdue))
                .toList();
        LoadedDays days = LoadedDays.of(
                        loaded.values().stream()
                                .flatMap(List::stream)
                                .distinct()
                                .sorted()
                                .toList(),
                        Set.of())
                .alsoMissing(partitions.stream().flatMap(partition -> partition.missingDays().stream()));
        return new TableDescription(
                table.name(),
                shown,
                table.schema().version(),
                table.schema().columns().stream().map(Column::id).toList(),
                masked,
                table.revision(),
                table.liveKeys(),
                table.versions(),
                days.earliest(),
                days.latest(),
                days.missing(),
                overdue != null,
                overdue == null ? null : overdue.date(),
                partitions,
                sqlView);
    }
}
