package dev.lalian.suggest;

import dev.lalian.common.ColumnType;
import dev.lalian.extract.ReadingOptions;
import dev.lalian.format.DecimalDigits;
import dev.lalian.suggest.TypeGuess.Typed;
import dev.lalian.suggest.sample.LoggedRows;
import dev.lalian.suggest.sample.Sample;
import dev.lalian.suggest.sample.SampledField;
import dev.lalian.suggest.sample.Sampler;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Drafts a table from the first rows of an extract. */
final class SampleDraft {
    private final Sampler sampler;
    private final Sample sample;
    private final List<SampledField> fields;
    private final List<String> names;
    private final DecimalMarks marks;

    SampleDraft(Sampler sampler, Sample sample) {
        this.sampler = sampler;
        this.sample = sample;
        this.fields = sample.fields();
        this.names = fields.stream().map(SampledField::name).toList();
        this.marks = DecimalMarks.in(fields, sample.isCommaSeparated());
    }

    Draft draft(ReadingOptions options, List<String> notes) {
        notes.add(noteOnRowsRead().formatted(sample.rows()));
        Optional<Validity> validity = options.isChangeLog()
                ? Optional.empty()
                : Validity.named(names, options)
                        .filter(days -> !names.stream().allMatch(days::has))
                        .or(() -> Validity.among(names, days -> endsIn9999(days) || hasSuccessiveRows(days)));
        validity.ifPresent(days -> notes.add(days.note()));

        List<Typed> typed = typedWithout(validity.orElse(null), notes);
        if (typed.stream().anyMatch(field -> field.field().type() == ColumnType.INSTANT)) {
            notes.add(
                    "Instants are shown in UTC, and fall on its days. Set timeZone to the zone of your business days, such as Asia/Shanghai.");
        }
        List<String> key = options.isChangeLog()
                ? new LogDraft(new LoggedRows(sampler), typed).key(notes)
                : new KeyGuess(
                                typed,
                                validity.map(days -> field(days.start()).cells())
                                        .orElse(null))
                        .guess(notes);
        return new Draft(typed.stream().map(field -> scaled(field, notes)).toList(), key, validity.orElse(null));
    }

    private boolean endsIn9999(Validity days) {
        return field(days.end()).cells().stream().anyMatch(day -> day != null && day.startsWith("9999"));
    }

    private boolean hasSuccessiveRows(Validity days) {
        List<@Nullable String> startCells = field(days.start()).cells();
        Optional<List<@Nullable Object>> starts = sampler.values(startCells, ColumnType.DATE, null);
        Optional<List<@Nullable Object>> ends = sampler.values(field(days.end()).cells(), ColumnType.DATE, null);
        if (starts.isEmpty() || ends.isEmpty() || names.stream().allMatch(days::has)) {
            return false;
        }
        // This is only a trial, so its notes are dropped.
        List<String> dropped = new ArrayList<>();
        return new KeyGuess(typedWithout(days, dropped), startCells)
                .find(dropped)
                .filter(key -> Succession.holds(key, starts.get(), ends.get()))
                .isPresent();
    }

    private List<Typed> typedWithout(@Nullable Validity days, List<String> notes) {
        return fields.stream()
                .filter(field -> days == null || !days.has(field.name()))
                .map(field -> new TypeGuess(sampler, field, marks, notes).guess())
                .toList();
    }

    private DraftField scaled(Typed typed, List<String> notes) {
        if (typed.field().type() != ColumnType.DECIMAL) {
            return typed.field();
        }
        DecimalDigits seen = DecimalDigits.NONE;
        for (Object value : typed.values()) {
            seen = value instanceof BigDecimal number ? seen.and(DecimalDigits.of(number)) : seen;
        }
        // A schema may allow more digits than any scale holds, and then the values have to tell.
        DecimalDigits allowed = seen.and(field(typed.field().name()).digits());
        return Scales.fit(typed.field(), Scales.anyHolds(allowed) ? allowed : seen, notes);
    }

    private SampledField field(String name) {
        return fields.get(names.indexOf(name));
    }

    private String noteOnRowsRead() {
        if (!sample.hasUnreadRows()) {
            return "The types and the key rest on the sample's rows, %d in all.";
        }
        return sampler.isJson()
                ? "The types and the key rest on the sample's first %d rows. Their files were searched to the end for further fields."
                : "The fields, the types and the key rest on the sample's first %d rows. The rest were left unread.";
    }
}
