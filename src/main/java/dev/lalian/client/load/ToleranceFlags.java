package dev.lalian.client.load;

import dev.lalian.client.http.ApiCall;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let a load go on with bad rows or without some columns, whatever its source is. */
public final class ToleranceFlags {
    @Option(
            names = "--max-rejects",
            paramLabel = "N",
            description = "How many bad rows may be set aside. By default none.")
    private @Nullable Long maxRejects;

    @Option(names = "--allow-missing", description = "Columns that the source lacks keep their values.")
    private boolean allowMissing;

    public ApiCall addTo(ApiCall load) {
        return load.with("maxRejects", maxRejects).withFlag("allowMissing", allowMissing);
    }
}
