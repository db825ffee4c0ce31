package dev.lalian.access.walk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/**
 * One step of the walk, as {@code walked-calls.txt} describes it.
 *
 * @param fails whether even an unmasked admin is refused
 */
record WalkedCall(boolean fails, String method, String address, String body) {
    private static final Pattern CHOICE = Pattern.compile("<([^<>]*)>");

    static List<WalkedCall> all(PlantedWarehouse warehouse) throws IOException {
        return new ClassPathResource("walked-calls.txt")
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .flatMap(WalkedCall::eachChoice)
                .map(line -> read(warehouse.fill(line)))
                .toList();
    }

    String path() {
        return address.replaceFirst("\\?.*", "");
    }

    boolean isPage() {
        return !address.startsWith("/api/");
    }

    boolean isForm() {
        return contentType().endsWith("urlencoded");
    }

    String contentType() {
        return body.startsWith("{")
                ? "application/json"
                : body.contains("\n") ? "text/csv" : "application/x-www-form-urlencoded";
    }

    private static Stream<String> eachChoice(String line) {
        Matcher choice = CHOICE.matcher(line);
        if (!choice.find()) {
            return Stream.of(line);
        }
        return Stream.of(choice.group(1).split("\\|", -1))
                .flatMap(one -> eachChoice(line.substring(0, choice.start()) + one + line.substring(choice.end())));
    }

    private static WalkedCall read(String line) {
        String[] words = line.replaceFirst("^!", "").split(" ", 3);
        return new WalkedCall(
                line.startsWith("!"), words[0], words[1], words.length > 2 ? words[2].replace("\\n", "\n") : "");
    }
}
