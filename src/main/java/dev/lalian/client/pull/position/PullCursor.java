package dev.lalian.client.pull.position;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.client.shell.ClientJson;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The cursor of a pull: the stretch of its source that it has read. Loads store it as JSON, so later releases must read these names.
 *
 * @param source a digest of the database and of {@code --from}
 * @param since the column
 * @param from the position at which it started; null if it read every row
 * @param to the position that it reached; null if no row had a value
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PullCursor(
        String source,
        String since,
        StampType type,
        @Nullable String from,
        @Nullable String to) {
    /** Empty for a load that something else has sent. */
    static Optional<PullCursor> read(@Nullable String text) {
        if (text == null || !text.startsWith("{\"source\":")) {
            return Optional.empty();
        }
        try {
            return Optional.of(ClientJson.MAPPER.readValue(text, PullCursor.class));
        } catch (JacksonException foreign) {
            return Optional.empty();
        }
    }

    String text() {
        return ClientJson.MAPPER.writeValueAsString(this);
    }

    PullCursor over(@Nullable String start, @Nullable String end) {
        return new PullCursor(source, since, type, start, end);
    }

    boolean isOfSameColumn(PullCursor other) {
        return over(null, null).equals(other.over(null, null));
    }

    /** Whether it leaves out nothing after a position. */
    boolean goesOnFrom(@Nullable String position) {
        return from == null || (position != null && type.read(from).compareTo(type.read(position)) <= 0);
    }
}
