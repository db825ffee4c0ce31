package dev.lalian.ledger.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.table.Table;
import java.util.List;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the checks found in a load when they last ran. It is part of the JSON in {@code loads.outcome}, so its names are stored.
 *
 * @param definitionVersion the one whose checks these were
 * @param stoppedAt null unless the failures keep the load out, so that it has never been part of the table
 * @param failedReasons a digest of each reason with which an admin's correction met the failures, by which its retry is known
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CheckVerdict(
        List<CheckFailure> failures,
        int definitionVersion,
        @Nullable Stage stoppedAt,
        List<UUID> failedReasons) {
    public static final CheckVerdict NONE = new CheckVerdict(List.of(), 0, null, List.of());

    public enum Stage {
        ARRIVAL,
        /** Of a load that its sender asked to be held. */
        ACTIVATION
    }

    public static CheckVerdict of(List<CheckFailure> failures, Table table, Stage stage) {
        return failures.isEmpty()
                ? NONE
                : new CheckVerdict(
                        failures,
                        table.schema().version(),
                        failures.stream().allMatch(CheckFailure::warns) ? null : stage,
                        List.of());
    }

    public boolean stops() {
        return stoppedAt != null;
    }

    public boolean stoppedOnArrival() {
        return stoppedAt == Stage.ARRIVAL;
    }

    /** Once an admin has let the load in all the same. */
    public CheckVerdict overruled() {
        return new CheckVerdict(failures, definitionVersion, null, List.of());
    }

    /** Whether a correction with this reason has failed on the load, so that another one with it is only a retry. */
    public boolean hasStopped(@Nullable String reason) {
        return reason != null && failedReasons.contains(digest(reason));
    }

    /** In place of an earlier verdict, whose reasons it keeps, together with this one. */
    public CheckVerdict succeeding(CheckVerdict earlier, @Nullable String reason) {
        return new CheckVerdict(
                failures,
                definitionVersion,
                stoppedAt,
                Stream.concat(
                                earlier.failedReasons.stream(),
                                Stream.ofNullable(reason).map(CheckVerdict::digest))
                        .distinct()
                        .toList());
    }

    public CheckVerdict keepingExamples(BiPredicate<CheckFailure, CheckFailure.Example> stays) {
        return new CheckVerdict(
                failures.stream().map(failure -> failure.keeping(stays)).toList(),
                definitionVersion,
                stoppedAt,
                failedReasons);
    }

    private static UUID digest(String reason) {
        return UUID.nameUUIDFromBytes(reason.strip().getBytes(UTF_8));
    }
}
