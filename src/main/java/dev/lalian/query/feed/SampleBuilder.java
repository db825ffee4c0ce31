package dev.lalian.query.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lalian.commit.SampledKey;
import dev.lalian.common.ColumnType;
import dev.lalian.format.OutputField;
import dev.lalian.query.AnswerRow;
import dev.lalian.query.Field;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of some {@link StateDifferences}, which come key by key, into a sample. */
final class SampleBuilder {
    private final List<Field> fields;
    private final StateDifferences differences;
    private final List<OutputField> shown;
    private final List<Key> keys = new ArrayList<>();
    private long characters;

    private record Key(List<@Nullable String> owner, SampledKey.Values values, Side before, Side after) {}

    /** The latest of one side's versions. */
    private final class Side {
        private final Deque<AnswerRow> rows = new ArrayDeque<>();
        private long dropped;

        void add(AnswerRow row) {
            rows.addLast(row);
            characters += row.characters();
            if (rows.size() > SampledKey.MOST_VERSIONS) {
                characters -= rows.removeFirst().characters();
                dropped++;
            }
        }

        List<SampledKey.Values> versions() {
            return rows.stream()
                    .map(row -> new SampledKey.Values(shown, row.values().subList(0, shown.size()), maskedIn(row)))
                    .toList();
        }
    }

    /** @param fields those of a row: first the shown ones, and last the change */
    SampleBuilder(List<Field> fields, StateDifferences differences) {
        this.fields = fields;
        this.differences = differences;
        this.shown = Field.outputsOf(differences.after().shown());
    }

    boolean startsKey(AnswerRow row) {
        return keys.isEmpty() || !keys.get(keys.size() - 1).owner().equals(ownerOf(row));
    }

    void add(AnswerRow row) {
        if (startsKey(row)) {
            List<Field> key = differences.after().key();
            keys.add(new Key(
                    ownerOf(row),
                    new SampledKey.Values(Field.outputsOf(key), valuesOf(row, key), Map.of()),
                    new Side(),
                    new Side()));
        }
        Key key = keys.get(keys.size() - 1);
        ("upsert".equals(row.value(fields.size() - 1)) ? key.after() : key.before()).add(row);
    }

    int keys() {
        return keys.size();
    }

    long characters() {
        return characters;
    }

    List<SampledKey> build() {
        return keys.stream()
                .map(key -> new SampledKey(
                        key.values(),
                        key.before().versions(),
                        key.after().versions(),
                        key.before().dropped,
                        key.after().dropped))
                .toList();
    }

    /** 1.0 and 1.00 are one key. */
    private List<@Nullable String> ownerOf(AnswerRow row) {
        List<@Nullable String> values = valuesOf(row, differences.owner());
        for (int index = 0; index < values.size(); index++) {
            if (differences.owner().get(index).type() == ColumnType.DECIMAL) {
                values.set(
                        index,
                        new BigDecimal(requireNonNull(values.get(index)))
                                .stripTrailingZeros()
                                .toString());
            }
        }
        return values;
    }

    private Map<String, SampledKey.Masked> maskedIn(AnswerRow row) {
        return differences.after().shown().stream()
                .filter(Field::isMasked)
                .collect(toMap(
                        Field::name,
                        field -> new SampledKey.Masked(
                                requireNonNull(field.mask()), row.value(fields.indexOf(field.fingerprint())))));
    }

    private List<@Nullable String> valuesOf(AnswerRow row, List<Field> some) {
        List<@Nullable String> values = new ArrayList<>();
        some.forEach(field -> values.add(row.value(fields.indexOf(field))));
        return values;
    }
}
