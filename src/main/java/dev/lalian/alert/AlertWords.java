package dev.lalian.alert;

import dev.lalian.common.MessageText;
import dev.lalian.common.Texts;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.context.MessageSource;

/** Words an alert in one language. */
record AlertWords(MessageSource messages, Locale language) {
    /** With a title, a link and an id, this stays within WeCom's 2,048 bytes, the least that a chat takes. */
    private static final int MOST_DETAIL_BYTES = 1_400;

    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
    private static final Pattern MARKUP = Pattern.compile("[<>&@\\[\\]]|:(?=//)");
    private static final int TO_FULL_WIDTH = '＠' - '@';

    /**
     * A name that a user chose, on one line. The characters from which a chat makes mentions and links become their full-width
     * forms, since only Slack has a way to escape them.
     */
    static String name(String name) {
        String line = UNSEEN.matcher(MessageText.shorten(name)).replaceAll(" ");
        return MARKUP.matcher(line)
                .replaceAll(found -> Character.toString(found.group().charAt(0) + TO_FULL_WIDTH));
    }

    String say(String key, Object... arguments) {
        return messages.getMessage("alert." + key, arguments, language);
    }

    String title(AlertEvent event, Alert alert) {
        return say("title." + event.word(), alert.table());
    }

    String details(Alert alert) {
        String whole = alert.describe(this);
        String kept = Texts.withinBytes(whole, MOST_DETAIL_BYTES);
        return kept.equals(whole) ? whole : kept + "…";
    }
}
