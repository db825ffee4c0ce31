package dev.lalian.query.feed;

import static java.util.Objects.requireNonNull;

import dev.lalian.commit.SampledKey;
import dev.lalian.query.AnswerHeading;
import dev.lalian.query.AnswerPage;
import dev.lalian.query.AnswerRow;
import dev.lalian.query.Field;
import dev.lalian.query.plan.QueryPlan;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads some {@link StateDifferences} key by key, as a sample. */
final class SampleReader {
    private static final int ROWS_A_KEY = 4;
    /** A sample is held in the heap, so it ends with the key that takes its text past this. */
    private static final long MOST_CHARACTERS = 4 << 20;

    /** @param next gives the cursor of the keys after these, or null if there are none. It may send a query */
    record Sample(List<SampledKey> keys, Supplier<@Nullable String> next) {}

    private final StateDifferences changed;
    private final BiFunction<QueryPlan, Integer, AnswerPage> pages;
    private final List<Field> fields;

    /** @param pages gives so many of a plan's first rows */
    SampleReader(StateDifferences changed, BiFunction<QueryPlan, Integer, AnswerPage> pages) {
        this.changed = changed;
        this.pages = pages;
        this.fields = Stream.of(
                        Field.withFingerprints(changed.after().shown()),
                        changed.owner(),
                        List.of(StateDifferences.CHANGE))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    Sample read(@Nullable String start, int mostKeys) {
        SampleBuilder sample = new SampleBuilder(fields, changed);
        String after = start;
        do {
            AnswerPage page = rows(after, ROWS_A_KEY * mostKeys);
            for (int index = 0; index < page.rows().size(); index++) {
                AnswerRow row = requireNonNull(page.rows().get(index));
                if (sample.startsKey(row) && (sample.keys() == mostKeys || sample.characters() > MOST_CHARACTERS)) {
                    return new Sample(sample.build(), cursor(after, index));
                }
                sample.add(row);
            }
            after = page.after();
        } while (after != null);
        return new Sample(sample.build(), () -> null);
    }

    private Supplier<@Nullable String> cursor(@Nullable String after, int rowsFurther) {
        return () -> rowsFurther == 0 ? after : rows(after, rowsFurther).after();
    }

    private AnswerPage rows(@Nullable String after, int count) {
        QueryPlan plan = new QueryPlan(
                changed.after(),
                AnswerHeading.of(fields),
                Field.concat(changed.identity(), StateDifferences.CHANGE),
                changed.rows(List.of(), count + 1L));
        return pages.apply(plan.after(after, changed.owner().size()), count);
    }
}
