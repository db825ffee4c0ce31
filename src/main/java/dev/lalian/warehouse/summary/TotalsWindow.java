package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.MessageText;
import dev.lalian.common.Refusal;
import dev.lalian.db.Sql;
import dev.lalian.query.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The days that a total covers: so many that end on its last day, or all up to it. */
public record TotalsWindow(@Nullable Integer days) {
    /** What a window adds to a measure's name. */
    public static final String SUFFIX = "_([1-9][0-9]*d|all)";

    private static final List<String> USUAL = List.of("7", "30", "all");
    private static final int MOST = 12;
    private static final int MOST_DAYS = 36_500;

    /** The usual windows if none are written. The function makes a refusal from its reason. */
    public static List<TotalsWindow> read(@Nullable List<String> written, Function<String, Refusal> refusal) {
        List<String> words = requireNonNullElse(written, USUAL);
        if (words.isEmpty() || words.size() > MOST) {
            throw refusal.apply("Give from 1 to %d windows, such as 7, 30 and all.".formatted(MOST));
        }
        return words.stream()
                .map(word -> read(String.valueOf(word).strip(), refusal))
                .distinct()
                .toList();
    }

    private static TotalsWindow read(String word, Function<String, Refusal> refusal) {
        if (word.equals("all")) {
            return new TotalsWindow(null);
        }
        if (!word.matches("[1-9][0-9]{0,4}") || Integer.parseInt(word) > MOST_DAYS) {
            throw refusal.apply("%s is no window. Give a number of days from 1 to %d, or all."
                    .formatted(MessageText.quote(word), MOST_DAYS));
        }
        return new TotalsWindow(Integer.valueOf(word));
    }

    public Field of(Field measure) {
        String suffix = days == null ? "_all" : "_" + days + "d";
        return measure.as(measure.name() + suffix, measure.sqlName() + suffix);
    }

    /** Empty if the window reaches back to the first day. */
    public Optional<Sql> start(Sql end) {
        return Optional.ofNullable(days).map(length -> firstOf(length, end));
    }

    /** The first day of the month in which the longest window starts, leaving aside one of all days. */
    public static Sql firstMonth(List<TotalsWindow> windows, Sql end) {
        int longest = windows.stream()
                .mapToInt(window -> requireNonNullElse(window.days, 1))
                .max()
                .orElse(1);
        return Sql.of("date_trunc('month', {start}::timestamp)::date").with("start", firstOf(longest, end));
    }

    private static Sql firstOf(int length, Sql end) {
        return Sql.of("({end} - {before})").with("end", end).with("before", Integer.toString(length - 1));
    }
}
