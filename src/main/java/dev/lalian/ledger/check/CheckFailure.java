package dev.lalian.ledger.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.common.ColumnType;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A check that a load failed. It is part of the JSON in {@code loads.outcome}, so its names are stored. {@link FailedCheck} is the API's.
 *
 * @param blankedColumn for the check that needs no declaring, the name that its column had
 * @param key the columns of an example's key
 * @param columns those that the check is about
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CheckFailure(
        String name,
        @Nullable String blankedColumn,
        boolean warns,
        long keys,
        List<TypedColumn> key,
        List<TypedColumn> columns,
        List<Example> examples) {

    /** A column, with the type in which its values are spelt here. */
    public record TypedColumn(int id, ColumnType type) {}

    /** A failing key. It has its values from before only if the check compares with those. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Example(
            List<String> key,
            LocalDate day,
            List<@Nullable String> values,
            @Nullable List<@Nullable String> before) {}

    CheckFailure keeping(BiPredicate<CheckFailure, Example> stays) {
        return new CheckFailure(
                name,
                blankedColumn,
                warns,
                keys,
                key,
                columns,
                examples.stream().filter(example -> stays.test(this, example)).toList());
    }
}
