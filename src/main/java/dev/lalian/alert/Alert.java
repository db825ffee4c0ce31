package dev.lalian.alert;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lalian.history.Effect;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts of an alert, as the outbox stores them and a program receives them. They are names, dates and counts. Whatever may
 * quote a row is left to the page: a refusal's detail, a check's examples, a correction's reason and a partition's values.
 */
sealed interface Alert {
    /** The most names in a list. */
    int MOST_NAMES = 20;

    String table();

    /** The path of its page, under that of its table. */
    String page();

    /** In the sentences of {@code i18n/alerts.properties}. */
    String describe(AlertWords words);

    /** Its {@code partitions} are those that lack the load, and none for a table that is loaded as a whole. */
    record OverdueLoad(String table, LocalDate date, Instant dueAt, String due, String timeZone, int partitions)
            implements Alert {
        @Override
        public String page() {
            return "";
        }

        @Override
        public String describe(AlertWords words) {
            return words.say("overdue", date, due, timeZone, partitions, date.plusDays(1));
        }
    }

    record RefusedLoad(String table, long load, LocalDate date, String by, String code) implements Alert {
        @Override
        public String page() {
            return "/loads/" + load;
        }

        @Override
        public String describe(AlertWords words) {
            return words.say("refused", Long.toString(load), date, AlertWords.name(by), code);
        }
    }

    record FailedChecks(String table, long load, LocalDate date, String by, List<Failed> checks) implements Alert {
        /** Only the check that needs no declaring has a {@code column}: the one that turns null. */
        record Failed(
                String name,

                @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
                String column,

                long keys) {
            String describe(AlertWords words) {
                return words.say("check", column == null ? AlertWords.name(name) : words.say("blanked", column), keys);
            }
        }

        @Override
        public String page() {
            return "/loads/" + load;
        }

        @Override
        public String describe(AlertWords words) {
            return words.say("checks", Long.toString(load), date, AlertWords.name(by))
                    + checks.stream().map(check -> "\n" + check.describe(words)).collect(joining());
        }
    }

    /**
     * Fields that a load was the first to bring.
     *
     * @param added whether they became columns, or else are ignored
     * @param fields the first of their names; none after an erasure, since a name may hold a key
     */
    record NewFields(String table, long load, LocalDate date, boolean added, int count, List<String> fields)
            implements Alert {
        @Override
        public String page() {
            return "/loads/" + load;
        }

        @Override
        public String describe(AlertWords words) {
            return words.say(added ? "added" : "ignored", Long.toString(load), date, count)
                    + fields.stream()
                            .map(field -> "\n· " + AlertWords.name(field))
                            .collect(joining());
        }
    }

    /** Its {@code released} are the first of the added loads that a check had held. */
    record Corrected(
            String table,
            long revision,
            String operation,
            String by,
            int loadsAdded,
            int loadsRemoved,
            List<Released> released,
            Difference effect)
            implements Alert {
        record Released(long load, LocalDate date) {}

        /** An {@link Effect}, which may change with the API while this is stored. */
        record Difference(
                long keys,
                long versionsAdded,
                long versionsChanged,
                long versionsRemoved,
                long liveKeysBefore,
                long liveKeysAfter,
                @Nullable LocalDate firstDay) {
            static Difference of(Effect effect) {
                return new Difference(
                        effect.keys(),
                        effect.versionsAdded(),
                        effect.versionsChanged(),
                        effect.versionsRemoved(),
                        effect.liveKeysBefore(),
                        effect.liveKeysAfter(),
                        effect.firstDay());
            }
        }

        @Override
        public String page() {
            return "/commits/" + revision;
        }

        @Override
        public String describe(AlertWords words) {
            return words.say(
                            "correction",
                            words.say("operation." + operation),
                            AlertWords.name(by),
                            loadsAdded,
                            loadsRemoved)
                    + "\n"
                    + words.say(
                            "effect",
                            effect.keys(),
                            effect.versionsAdded(),
                            effect.versionsChanged(),
                            effect.versionsRemoved(),
                            effect.liveKeysBefore(),
                            effect.liveKeysAfter())
                    + (effect.firstDay() == null ? "" : "\n" + words.say("firstDay", effect.firstDay()))
                    + released.stream()
                            .map(one -> "\n" + words.say("released", Long.toString(one.load()), one.date()))
                            .collect(joining());
        }
    }
}
