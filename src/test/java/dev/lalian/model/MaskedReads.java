package dev.lalian.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tools.jackson.databind.JsonNode;

/** Checks that a masked token reads what an unmasked one does, but for the masks of today's definition. */
final class MaskedReads {
    private static final List<String> MASKS = List.of("", "hide", "partial", "hash");

    private final TableUnderTest table;
    private final Api masked;
    private final Random random;
    private final Map<String, String> hashByValue = new HashMap<>();
    private final Map<String, String> valueByHash = new HashMap<>();

    MaskedReads(TableUnderTest table, long seed) {
        this.table = table;
        this.random = new Random(seed);
        this.masked = table.api()
                .as(table.api()
                        .post("/tokens", "{\"name\": \"masked\", \"role\": \"reader\"}")
                        .ok()
                        .fields("token"));
    }

    /** The field of a column's definition. A rename or another type changes it, so masks come and go as a trial runs. */
    static String maskOf(Spec.Col column) {
        String mask = MASKS.get(Math.floorMod((column.name() + column.type()).hashCode(), MASKS.size()));
        return mask.isEmpty() || List.of(Spec.TIME, Spec.CREATED, Spec.REGION).contains(column.id())
                ? ""
                : ", \"mask\": \"" + mask + "\"";
    }

    void check() {
        JsonNode described = table.api().get(table.path()).ok().json();
        long revision = Math.max(1, described.required("revision").longValue() - random.nextInt(4));
        List<String> queries =
                List.of("versions?", "rows?asOf=2024-02-29", "versions?knownAt=" + revision, "feed?since=" + revision);
        String path = table.path() + "/" + queries.get(random.nextInt(queries.size()));
        Answer clear = table.api().get(path);
        Answer shown = masked.get(path);
        if (path.contains("feed") && shown.json().path("detail").asString("").contains("masks of")) {
            path = table.path() + "/feed?since=0";
            clear = table.api().get(path);
            shown = masked.get(path);
        }
        assertThat(shown.status()).as(shown::toString).isEqualTo(clear.status());
        JsonNode values = clear.json().path("rows");
        JsonNode masks = shown.json().path("rows");
        assertThat(masks.size()).as(path).isEqualTo(values.size());
        for (int index = 0; index < values.size(); index++) {
            JsonNode row = masks.get(index);
            values.get(index)
                    .forEachEntry((name, value) -> compare(
                            described
                                    .required("columns")
                                    .valueStream()
                                    .filter(column -> column.required("name")
                                            .stringValue()
                                            .equals(name.replace("_previous", "")))
                                    .findAny()
                                    .map(column -> column.path("mask").asString(""))
                                    .orElse(""),
                            value,
                            row.required(name)));
        }
    }

    private void compare(String mask, JsonNode value, JsonNode shown) {
        if (mask.isEmpty() || value.isNull()) {
            assertThat(shown).isEqualTo(value);
        } else if (mask.equals("hide")) {
            assertThat(shown.isNull()).isTrue();
        } else if (mask.equals("hash")) {
            assertThat(shown.stringValue()).matches("[0-9a-f]{32}");
            String plain = value.isNumber()
                    ? value.decimalValue().stripTrailingZeros().toPlainString()
                    : value.isString() ? value.stringValue() : value.toString();
            // A date hashes as its first moment does, until it becomes text.
            valueByHash.merge(shown.stringValue(), plain.replace("T00:00:00", ""), MaskedReads::same);
            if (value.isNumber()) {
                hashByValue.merge(plain, shown.stringValue(), MaskedReads::same);
            }
        } else if (value.isString()) {
            assertThat(shown.stringValue()).isEqualTo(partial(value.stringValue()));
        } else {
            assertThat(shown.stringValue()).contains("*");
        }
    }

    private static String same(String earlier, String later) {
        assertThat(later).isEqualTo(earlier);
        return later;
    }

    private static String partial(String text) {
        int[] characters = text.codePoints().toArray();
        int kept = Math.min(7, characters.length * 2 / 3);
        int first = Math.min(3, (kept + 1) / 2);
        return new String(characters, 0, first)
                + "*".repeat(Math.min(4, characters.length - kept))
                + new String(characters, characters.length - (kept - first), kept - first);
    }
}
