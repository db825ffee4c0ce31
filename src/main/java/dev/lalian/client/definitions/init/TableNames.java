package dev.lalian.client.definitions.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.client.shell.CommandFailure;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** Gives each table of a source a name that Lalian allows, and that no other of them has. The same source gives the same names. */
final class TableNames {
    private static final int LONGEST = 63;
    private static final Pattern LEGAL = Pattern.compile("[a-z][a-z0-9_]{0,62}");
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

    private final Map<SourceTable, String> names = new LinkedHashMap<>();

    /** @param chosen names by those in the source */
    TableNames(List<SourceTable> tables, Map<String, String> chosen) {
        Set<SourceTable> settled = new HashSet<>();
        tables.forEach(table -> names.put(table, fitted(table.name())));
        chosen.forEach((source, name) -> {
            SourceTable table = theOneNamed(source, tables);
            if (!LEGAL.matcher(name).matches() || Collections.frequency(chosen.values(), name) > 1) {
                throw CommandFailure.usage(
                        "--name %s=%s: give each table a name of its own, of up to 63 lower-case letters, digits and _, starting with a letter.",
                        source, name);
            }
            names.put(table, name);
            settled.add(table);
        });
        for (List<SourceTable> alike : collisions()) {
            if (alike.stream().map(SourceTable::schema).distinct().count() > 1) {
                alike.stream()
                        .filter(table -> !settled.contains(table))
                        .forEach(table -> names.put(table, fitted(table.fullName())));
            }
        }
        for (List<SourceTable> alike : collisions()) {
            SourceTable keeper = alike.stream()
                    .filter(settled::contains)
                    .findFirst()
                    .or(() -> alike.stream()
                            .filter(table -> table.name().equals(of(table)))
                            .findFirst())
                    .orElse(null);
            alike.stream()
                    .filter(table -> !table.equals(keeper))
                    .forEach(table -> names.put(table, marked(of(table), table.fullName())));
        }
    }

    String of(SourceTable table) {
        return Objects.requireNonNull(names.get(table));
    }

    private static SourceTable theOneNamed(String source, List<SourceTable> tables) {
        List<SourceTable> named = tables.stream()
                .filter(table -> table.name().equals(source) || table.fullName().equals(source))
                .toList();
        if (named.size() != 1) {
            throw CommandFailure.usage(
                    "--name: %d tables are named %s. Spell it as the source does, if need be after its schema.",
                    named.size(), source);
        }
        return named.get(0);
    }

    private List<List<SourceTable>> collisions() {
        return names.keySet().stream().collect(Collectors.groupingBy(this::of)).values().stream()
                .filter(alike -> alike.size() > 1)
                .toList();
    }

    /** One that loses letters is marked, since another could lose as much. */
    private static String fitted(String source) {
        if (LEGAL.matcher(source).matches()) {
            return source;
        }
        String plain = Normalizer.normalize(WORD_BREAK.matcher(source).replaceAll("_"), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
        String name =
                plain.replaceAll("[^a-z0-9]+", "_").replaceAll("^_|_$", "").replaceFirst("^(?=\\d)", "t_");
        boolean losesLetters = plain.codePoints().anyMatch(letter -> letter > 127);
        return losesLetters || name.isEmpty() || name.length() > LONGEST
                ? marked(name.isEmpty() ? "t" : name, source)
                : name;
    }

    private static String marked(String name, String source) {
        CRC32 checksum = new CRC32();
        checksum.update(source.getBytes(UTF_8));
        String mark = "_%08x".formatted(checksum.getValue());
        return name.substring(0, Math.min(name.length(), LONGEST - mark.length())) + mark;
    }
}
