package dev.lalian.alert;

import dev.lalian.common.CannotStart;
import dev.lalian.table.Table;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The operator's webhooks, and the address to which their messages link. Both are fixed at start-up. */
@Component
class Webhooks {
    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final int LONGEST_ADDRESS = 200;

    private final List<Webhook> all;
    private final @Nullable String publicUrl;
    private final Environment environment;

    Webhooks(Environment environment) {
        this.environment = environment;
        this.all = WebhookSettings.read(environment);
        String given = environment.getProperty("lalian.public-url", "").strip();
        this.publicUrl = given.isEmpty() ? null : checked(given);
        if (!all.isEmpty()) {
            LOG.info(
                    "Alerts go to the webhooks {}.",
                    all.stream().map(Webhook::name).toList());
            if (publicUrl == null) {
                LOG.warn(
                        "Their links lead to 127.0.0.1. Set LALIAN_PUBLIC_URL to the address under which people reach the pages.");
            }
        }
    }

    private static String checked(String given) {
        return WebhookSettings.httpUrl(given)
                .filter(url -> url.getRawQuery() == null)
                .map(URI::toASCIIString)
                .filter(url -> url.length() <= LONGEST_ADDRESS)
                .orElseThrow(() -> new CannotStart(
                        "lalian.public-url (LALIAN_PUBLIC_URL) is wrong.",
                        "Give what comes before /admin in a browser, such as https://lalian.example.com, in up to %d characters."
                                .formatted(LONGEST_ADDRESS)))
                .replaceFirst("/+$", "");
    }

    List<Webhook> all() {
        return all;
    }

    List<Webhook> wanting(AlertEvent event, Table table) {
        return all.stream()
                .filter(webhook -> webhook.wants(event, table.name()))
                .toList();
    }

    String linkTo(Alert alert) {
        String address = publicUrl != null
                ? publicUrl
                : "http://127.0.0.1:" + environment.getProperty("local.server.port", "8080");
        return address + "/admin/tables/" + alert.table() + alert.page();
    }
}
