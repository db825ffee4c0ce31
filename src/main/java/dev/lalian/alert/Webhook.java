package dev.lalian.alert;

import dev.lalian.alert.receiver.Receiver;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.util.PatternMatchUtils;

/**
 * Where some alerts go.
 *
 * @param name stands for it in the outbox, the log and the metrics
 * @param tables names, which may end in {@code *}
 */
record Webhook(String name, Receiver receiver, Set<AlertEvent> events, List<String> tables, Locale language) {
    boolean wants(AlertEvent event, String table) {
        return events.contains(event)
                && tables.stream().anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, table));
    }
}
