package dev.lalian.admin.define;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.common.ColumnType;
import dev.lalian.common.ErrorCode;
import dev.lalian.table.ColumnDefinition;
import dev.lalian.table.Definition;
import dev.lalian.table.HistoryPolicy;
import dev.lalian.table.check.CheckDefinition;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the editor of a definition starts with, and offers. */
record DefinitionForm(Definition definition) {

    private static final int OFFERED_ROW_TIMES = 2;

    /** Reads what the editor's script made of its fields. */
    static Definition read(JsonMapper json, JsonNode written) {
        try {
            return json.treeToValue(written, Definition.class);
        } catch (JacksonException unreadable) {
            throw ErrorCode.INVALID_DEFINITION.refusal(
                    "Field %s: It is unknown, incomplete or has the wrong kind of value. See the definition's schema at /swagger-ui.html.",
                    unreadable.getPath().stream()
                            .map(JacksonException.Reference::getPropertyName)
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(".")));
        }
    }

    /** For the script, which starts from it so that what is not edited stays just as it was written. */
    public String json() {
        return JsonMapper.shared().writeValueAsString(definition);
    }

    /** A position for each list that picks a column of {@code changedAt}. */
    public List<Integer> rowTimes() {
        List<String> chosen = requireNonNullElse(definition.changedAt(), List.of());
        return IntStream.range(0, Math.max(OFFERED_ROW_TIMES, chosen.size() + 1))
                .boxed()
                .toList();
    }

    public List<Definition.Kind> kinds() {
        return List.of(Definition.Kind.values());
    }

    public List<ColumnType> types() {
        return List.of(ColumnType.values());
    }

    public List<HistoryPolicy> policies() {
        return List.of(HistoryPolicy.values());
    }

    public List<Definition.Duplicates> duplicates() {
        return List.of(Definition.Duplicates.values());
    }

    public List<Definition.NewFields> newFields() {
        return List.of(Definition.NewFields.values());
    }

    public List<ColumnDefinition.Mask> masks() {
        return List.of(ColumnDefinition.Mask.values());
    }

    public List<CheckDefinition.OnFail> onFail() {
        return List.of(CheckDefinition.OnFail.values());
    }
}
