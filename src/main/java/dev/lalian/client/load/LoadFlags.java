package dev.lalian.client.load;

import dev.lalian.client.http.ApiCall;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a load goes in the order, and which guards it waives. */
public final class LoadFlags {
    @Option(
            names = "--batch",
            paramLabel = "N",
            description = "Orders the loads of one date: the hour, say. By default 0.")
    @Nullable
    Long batch;

    @Option(
            names = "--partition",
            paramLabel = "COLUMN:VALUE",
            description = "The part of the table that the load covers, once for each column of partitionBy.")
    List<String> partition = new ArrayList<>();

    @Option(names = "--replace", description = "Takes the place of the active load of this date and batch.")
    boolean replace;

    @Option(names = "--dry-run", description = "Runs every check and counts the changes, but stores nothing.")
    boolean dryRun;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Shows the versions of N changed keys, before and after.")
    @Nullable
    Integer sample;

    @Option(
            names = "--revision",
            paramLabel = "N",
            description = "That of a dry run. The load is refused if the table has changed since.")
    @Nullable
    Long revision;

    @Option(names = "--hold", description = "Checks and stores the load, for lalian activate to put in.")
    boolean hold;

    @Option(
            names = "--max-delete-percent",
            paramLabel = "N",
            description = "The share of live keys that a full load may delete.")
    @Nullable
    Double maxDeletePercent;

    @Option(
            names = "--max-null-percent",
            paramLabel = "N",
            description = "The share of a column's values that the load may turn null.")
    @Nullable
    Double maxNullPercent;

    @Option(names = "--allow-gap", description = "Accepts a delta after days that were rolled back.")
    boolean allowGap;

    @Option(names = "--backfill", description = "Accepts a date more than 31 days before the newest load.")
    boolean backfill;

    public ApiCall addTo(ApiCall load) {
        return load.with("batch", batch)
                .with("partition", partition)
                .withFlag("replace", replace)
                .withFlag("dryRun", dryRun)
                .with("sample", sample)
                .with("revision", revision)
                .withFlag("hold", hold)
                .with("maxDeletePercent", maxDeletePercent)
                .with("maxNullPercent", maxNullPercent)
                .withFlag("allowGap", allowGap)
                .withFlag("backfill", backfill);
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public boolean holds() {
        return hold;
    }

    public boolean replaces() {
        return replace;
    }

    public long batch() {
        return batch == null ? 0 : batch;
    }

    /** Each as {@code column:value}. */
    public List<String> partition() {
        return partition;
    }
}
