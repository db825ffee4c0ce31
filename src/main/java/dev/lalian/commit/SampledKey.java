package dev.lalian.commit;

import dev.lalian.format.OutputField;
import dev.lalian.format.json.JsonWriter;
import dev.lalian.table.ColumnDefinition.Mask;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;

@Schema(description = "One key's versions that differ, in order of `start_date`. For events, one event.")
public record SampledKey(
        @Schema(
                description = "The key's columns; for events without a key, none.",
                implementation = Object.class,
                example = "{\"shop_id\": 100052}")
        Values key,

        @ArraySchema(
                arraySchema = @Schema(description = "As they were: the latest 10."),
                schema = @Schema(implementation = Object.class))
        List<Values> before,

        @ArraySchema(
                arraySchema = @Schema(description = "As they are afterwards: the latest 10."),
                schema = @Schema(implementation = Object.class))
        List<Values> after,

        @Schema(description = "Earlier versions that `before` leaves out.", example = "0")
        long moreBefore,

        @Schema(description = "Earlier versions that `after` leaves out.", example = "0")
        long moreAfter) {
    public static final int MOST_VERSIONS = 10;

    /**
     * A value for each field, spelt as in a query's answer. In JSON it is an object.
     *
     * @param masked by the name of each masked field. It is in no answer
     */
    @JsonSerialize(using = AsObject.class)
    public record Values(List<OutputField> fields, List<@Nullable String> texts, Map<String, Masked> masked) {
        /** Of fields that have no masks. */
        public Values(List<OutputField> fields, List<@Nullable String> texts) {
            this(fields, texts, Map.of());
        }
    }

    /** A masked value. Two fingerprints are equal exactly if the values are. */
    public record Masked(Mask mask, @Nullable String fingerprint) {}

    static final class AsObject extends ValueSerializer<Values> {
        @Override
        public void serialize(Values values, JsonGenerator json, SerializationContext context) {
            new JsonWriter(values.fields(), json).writeObject(values.texts());
        }
    }
}
