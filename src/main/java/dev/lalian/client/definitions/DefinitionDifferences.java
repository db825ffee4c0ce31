package dev.lalian.client.definitions;

import static dev.lalian.client.definitions.DefinitionFile.inOneLine;

import dev.lalian.client.shell.ClientJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How one definition differs from another, in words. A default that is spelt out is no difference. */
public final class DefinitionDifferences {
    /** For each kind and each kind of part, the values that mean the same as leaving their fields out. */
    private static final JsonNode DEFAULTS = ClientJson.MAPPER.readTree("""
            {"table": {"kind": "dimension", "key": [], "changedAt": [], "duplicates": "refuse", "maxDeletePercent": 10, "partitionBy": [],
                       "newFields": "ignore", "ignoreFields": [], "checks": [], "maxNullPercent": 50},
             "column": {"history": "track", "ignoreNulls": false, "scale": 18, "indexed": false, "retired": false},
             "check": {"onFail": "hold"},
             "deleteWhen": {"notNull": false},
             "view": {"joins": [], "filter": []},
             "join": {"filter": [], "beforeFirst": "first"},
             "summary": {"groupBy": [], "groupColumns": {}},
             "measure": {"filter": []},
             "report": {"windows": ["7", "30", "all"], "filter": [], "orderBy": []}}""");

    /** The fields that hold parts with names, and what one such part is called. */
    private static final Map<String, String> PARTS =
            Map.of("columns", "column", "checks", "check", "joins", "join", "measures", "measure");

    private final JsonNode before;
    private final JsonNode after;
    private final List<String> lines = new ArrayList<>();

    private DefinitionDifferences(JsonNode before, JsonNode after) {
        this.before = before;
        this.after = after;
    }

    public static List<String> between(DefinitionKind kind, JsonNode before, JsonNode after) {
        DefinitionDifferences differences = new DefinitionDifferences(before, after);
        differences.compare("", plain(kind.word(), before, before), plain(kind.word(), after, after));
        return differences.lines;
    }

    /** A join's name within its view. */
    public static String aliasOf(JsonNode join) {
        return join.path("as").asString("").isEmpty()
                ? join.path("table").asString("").replaceFirst("^lalian\\.", "")
                : join.path("as").asString();
    }

    /** The columns, checks, joins or measures of a definition, by their names and in order. */
    public static Map<String, JsonNode> parts(JsonNode definition, String field) {
        Map<String, JsonNode> parts = new LinkedHashMap<>();
        JsonNode all = definition.path(field);
        all.properties().forEach(part -> parts.put(part.getKey(), part.getValue()));
        for (JsonNode part : all.isArray() ? all.values() : List.<JsonNode>of()) {
            String name =
                    field.equals("joins") ? aliasOf(part) : part.path("name").asString("");
            parts.put(parts.containsKey(name) ? name + " (number " + (parts.size() + 1) + ")" : name, part);
        }
        return parts;
    }

    private void compare(String owner, JsonNode old, JsonNode now) {
        Set<String> fields = new LinkedHashSet<>(now.propertyNames());
        fields.addAll(old.propertyNames());
        for (String field : fields) {
            JsonNode from = old.path(field);
            JsonNode to = now.path(field);
            if (owner.isEmpty()
                    && PARTS.containsKey(field)
                    && (from.isMissingNode() || to.isMissingNode() || from.getNodeType() == to.getNodeType())) {
                compareParts(field);
            } else if (!isSame(plain(field, from, before), plain(field, to, after))) {
                lines.add(owner + field + ": " + shown(from) + " -> " + shown(to));
            }
        }
    }

    private void compareParts(String field) {
        String word = PARTS.getOrDefault(field, field);
        Map<String, JsonNode> unmatched = parts(before, field);
        List<String> oldOrder = new ArrayList<>(unmatched.keySet());
        Map<String, String> renamed = renamed(unmatched, parts(after, field));
        List<String> newOrder = new ArrayList<>();
        parts(after, field).forEach((name, part) -> {
            String label = word + " " + name + ": ";
            String oldName = renamed.getOrDefault(name, renamed.containsValue(name) ? "" : name);
            JsonNode old = unmatched.remove(oldName);
            if (old == null) {
                lines.add(label + "added, " + shown(plain(word, part, after)));
                return;
            }
            newOrder.add(oldName);
            if (!oldName.equals(name)) {
                lines.add(label + "renamed from " + oldName);
            }
            if (old.isObject() && part.isObject()) {
                compare(label, plain(word, old, before), plain(word, part, after));
            } else if (!isSame(old, part)) {
                lines.add(label + shown(old) + " -> " + shown(part));
            }
        });
        String unless =
                field.equals("columns") && after.path("newFields").asString("").equals("add")
                        ? ", unless a load has added it"
                        : "";
        unmatched.keySet().forEach(name -> lines.add(word + " " + name + ": removed" + unless));
        oldOrder.removeAll(unmatched.keySet());
        if (!oldOrder.equals(newOrder)) {
            lines.add(field + ": in another order");
        }
    }

    /** The old names by the new. A renamedFrom that has been carried out is only left standing. */
    private static Map<String, String> renamed(Map<String, JsonNode> old, Map<String, JsonNode> now) {
        Map<String, String> renamed = new HashMap<>();
        now.forEach((name, column) -> {
            JsonNode from = column.path("renamedFrom");
            JsonNode namesake = old.get(name);
            if (old.containsKey(from.asString(""))
                    && (namesake == null || !namesake.path("renamedFrom").equals(from))) {
                renamed.put(name, from.asString(""));
            }
        });
        return renamed;
    }

    /** Without nulls, defaults and a part's own names. */
    private static JsonNode plain(String word, JsonNode part, JsonNode definition) {
        if (!(part instanceof ObjectNode written) || !DEFAULTS.has(word)) {
            return part;
        }
        ObjectNode defaults = DEFAULTS.get(word).deepCopy().asObject();
        ObjectNode plain = written.deepCopy();
        switch (word) {
            case "column" -> {
                defaults.set("source", part.path("name"));
                if (part.path("name").equals(definition.at("/period/createdAt"))) {
                    defaults.put("history", "keep");
                }
                plain.remove(List.of("name", "renamedFrom"));
            }
            case "check" -> plain.remove("name");
            case "join" -> plain.remove("as");
            case "measure" -> defaults.set("from", definition.path("from")).set("day", definition.path("day"));
            default -> {}
        }
        plain.properties()
                .removeIf(
                        field -> field.getValue().isNull() || isSame(field.getValue(), defaults.path(field.getKey())));
        return plain;
    }

    private static boolean isSame(JsonNode one, JsonNode other) {
        return (one.isNumber() && other.isNumber())
                ? one.decimalValue().compareTo(other.decimalValue()) == 0
                : one.equals(other);
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "(none)" : inOneLine(value);
    }
}
