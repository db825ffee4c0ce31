package dev.lalian.warehouse.summary;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.warehouse.StoredDefinition;
import dev.lalian.warehouse.summary.SummaryDefinition.MeasureDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
record StoredSummaryDefinition(
        @Nullable String from,
        @Nullable String day,
        @Nullable List<String> groupBy,
        Map<String, StoredMeasure> measures,
        @Nullable Map<String, Map<String, String>> groupColumns)
        implements StoredDefinition<SummaryDefinition> {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record StoredMeasure(
            @Nullable Aggregate fn,
            @Nullable String column,
            @Nullable List<String> filter,
            @Nullable String day,
            @Nullable String from,
            @Nullable String of,
            @Nullable String to) {
        static StoredMeasure of(MeasureDefinition measure) {
            return new StoredMeasure(
                    measure.fn(),
                    measure.column(),
                    measure.filter(),
                    measure.day(),
                    measure.from(),
                    measure.of(),
                    measure.to());
        }

        MeasureDefinition definition() {
            return new MeasureDefinition(fn, column, filter, day, from, of, to);
        }
    }

    static StoredSummaryDefinition of(SummaryDefinition checked) {
        Map<String, StoredMeasure> measures = new LinkedHashMap<>();
        requireNonNull(checked.measures()).forEach((name, measure) -> measures.put(name, StoredMeasure.of(measure)));
        return new StoredSummaryDefinition(
                checked.from(), checked.day(), checked.groupBy(), measures, checked.groupColumns());
    }

    @Override
    public SummaryDefinition definition() {
        Map<String, MeasureDefinition> written = new LinkedHashMap<>();
        measures.forEach((name, measure) -> written.put(name, measure.definition()));
        return new SummaryDefinition(from, day, groupBy, groupColumns, written);
    }
}
