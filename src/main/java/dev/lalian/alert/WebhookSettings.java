package dev.lalian.alert;

import static java.util.Objects.requireNonNullElse;

import dev.lalian.alert.receiver.DingTalkReceiver;
import dev.lalian.alert.receiver.FeishuReceiver;
import dev.lalian.alert.receiver.Receiver;
import dev.lalian.alert.receiver.SlackReceiver;
import dev.lalian.alert.receiver.StandardReceiver;
import dev.lalian.alert.receiver.WeComReceiver;
import dev.lalian.common.ApiEnum;
import dev.lalian.common.CannotStart;
import dev.lalian.table.DefinitionRules;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Reads and checks one webhook's settings. They are bound as plain text, since Spring would print a value that it cannot bind,
 * and pass over a name that it does not know. No message here quotes a value: a URL or a secret may be in the wrong place.
 */
final class WebhookSettings {
    private static final String PREFIX = "lalian.webhooks";
    private static final Pattern KEY =
            Pattern.compile("([a-z0-9][a-z0-9._-]{0,62})\\.(url|format|secret|events|tables|language)(\\.[0-9]+)?");
    private static final int HIGHEST_PORT = 65_535;

    private enum Format implements ApiEnum {
        JSON,
        SLACK,
        DINGTALK,
        FEISHU,
        WECOM
    }

    private enum Language implements ApiEnum {
        EN,
        ZH
    }

    private final String name;

    /** The items of a list are joined by commas, as the environment gives them. */
    private final Map<String, String> values = new HashMap<>();

    private WebhookSettings(String name) {
        this.name = name;
    }

    static List<Webhook> read(Environment environment) {
        Map<String, WebhookSettings> byName = new TreeMap<>();
        Binder.get(environment)
                .bind(PREFIX, Bindable.mapOf(String.class, String.class))
                .orElseGet(Map::of)
                .forEach((key, value) -> {
                    Matcher parts = KEY.matcher(key.toLowerCase(Locale.ROOT));
                    if (!parts.matches()) {
                        throw new CannotStart(
                                PREFIX + "." + key + " is no setting of a webhook.",
                                "Write " + PREFIX
                                        + ".<name>.url, or LALIAN_WEBHOOKS_<NAME>_URL. The others are format, secret, events, tables and language.");
                    }
                    if (!value.isBlank()) {
                        // The environment has only one separator, so DATA_TEAM arrives as data.team.
                        byName.computeIfAbsent(parts.group(1).replaceAll("[._]", "-"), WebhookSettings::new)
                                .values
                                .merge(parts.group(2), value.strip(), (some, more) -> some + "," + more);
                    }
                });
        return byName.values().stream().map(WebhookSettings::webhook).toList();
    }

    /** Empty unless it is a URL of http or https, with a host and without a user or a fragment. */
    static Optional<URI> httpUrl(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url ->
                            "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme()))
                    .filter(url -> url.getHost() != null && url.getPort() <= HIGHEST_PORT)
                    .filter(url -> url.getRawUserInfo() == null && url.getRawFragment() == null);
        } catch (URISyntaxException malformed) {
            return Optional.empty();
        }
    }

    private Webhook webhook() {
        Set<AlertEvent> events = EnumSet.allOf(AlertEvent.class);
        if (values.containsKey("events")) {
            events.retainAll(items("events", "").stream()
                    .map(word -> choice("events", word, AlertEvent.values()))
                    .toList());
        }
        Language language = choice("language", values.getOrDefault("language", "en"), Language.values());
        return new Webhook(name, receiver(), events, tables(), Locale.forLanguageTag(language.word()));
    }

    private Receiver receiver() {
        URI url = httpUrl(values.getOrDefault("url", ""))
                .orElseThrow(
                        () -> wrong(
                                "url",
                                "Give the receiver's whole URL, starting with https:// or http://, without a user, a # or spaces."));
        String secret = values.get("secret");
        Format format = choice("format", values.getOrDefault("format", ""), Format.values());
        if (secret != null && (format == Format.SLACK || format == Format.WECOM)) {
            throw wrong(
                    "secret", "Leave it out: %s signs nothing, and its URL is its secret.".formatted(format.word()));
        }
        return switch (format) {
            case JSON ->
                StandardReceiver.of(url, requireNonNullElse(secret, ""))
                        .orElseThrow(
                                () -> wrong(
                                        "secret",
                                        "Give whsec_ and 24 or more random bytes in Base64, as from: echo whsec_$(openssl rand -base64 32)"));
            case SLACK -> new SlackReceiver(url);
            case DINGTALK -> new DingTalkReceiver(url, secret);
            case FEISHU -> new FeishuReceiver(url, secret);
            case WECOM -> new WeComReceiver(url);
        };
    }

    private List<String> tables() {
        List<String> tables = items("tables", "*");
        if (!tables.stream()
                .allMatch(table -> table.equals("*") || DefinitionRules.isName(table.replaceFirst("\\*$", "")))) {
            throw wrong(
                    "tables",
                    "List names of tables with commas between them. A name may end in *. Leave it out for all tables.");
        }
        return tables;
    }

    private List<String> items(String setting, String standard) {
        return Stream.of(values.getOrDefault(setting, standard).split(",", -1))
                .map(String::strip)
                .toList();
    }

    private <T extends ApiEnum> T choice(String setting, String word, T[] known) {
        return Stream.of(known)
                .filter(one -> one.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> wrong(
                        setting,
                        "Choose from "
                                + String.join(
                                        ", ",
                                        Stream.of(known).map(ApiEnum::word).toList()) + "."));
    }

    private CannotStart wrong(String setting, String remedy) {
        String key = String.join(".", PREFIX, name, setting);
        return new CannotStart(
                "%s (%s) is %s."
                        .formatted(
                                key,
                                key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"),
                                values.containsKey(setting) ? "wrong" : "missing"),
                remedy);
    }
}
