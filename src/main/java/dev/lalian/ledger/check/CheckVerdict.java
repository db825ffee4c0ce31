package dev.lalian.ledger.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.table.Table;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What the checks found in a load when they last ran. It is part of the JSON in {@code loads.outcome}, so its names are stored.
 *
 * @param definitionVersion the one whose checks these were
 * @param stoppedAt null unless the failures keep the load out, so that it has never been part of the table
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CheckVerdict(
        List<CheckFailure> failures,
        int definitionVersion,
        @Nullable Stage stoppedAt) {
    public static final CheckVerdict NONE = new CheckVerdict(List.of(), 0, null);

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
                        failures.stream().allMatch(CheckFailure::warns) ? null : stage);
    }

    public boolean stops() {
        return stoppedAt != null;
    }

    public boolean stoppedOnArrival() {
        return stoppedAt == Stage.ARRIVAL;
    }

    /** Once an admin has let the load in all the same. */
    public CheckVerdict overruled() {
        return new CheckVerdict(failures, definitionVersion, null);
    }

    public CheckVerdict keepingExamples(BiPredicate<CheckFailure, CheckFailure.Example> stays) {
        return new CheckVerdict(
                failures.stream().map(failure -> failure.keeping(stays)).toList(), definitionVersion, stoppedAt);
    }
}
