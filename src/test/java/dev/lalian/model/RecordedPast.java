package dev.lalian.model;

import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.history.Effect;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Records a table at every revision, and checks its effects, dry runs, {@code knownAt} and its feed against those records. */
final class RecordedPast {
    private static final int SAMPLE = 3;

    private final TableUnderTest table;
    private final String listing;
    private final List<String> key;
    private final Random random;
    private final List<RecordedState> states = new ArrayList<>();

    /** The ids that each revision had, erased ones too. */
    private final Map<Long, Set<String>> idsAt = new HashMap<>();

    private final Map<Long, String> times = new HashMap<>();

    /** Other queries with their answers, which hold until an erasure or a change of definition. */
    private final Map<String, JsonNode> answers = new LinkedHashMap<>();

    private final Map<String, Map<String, String>> copy = new HashMap<>();
    private long copied;
    private String select = "";

    /** @param listing {@code versions}, or {@code rows} for events */
    RecordedPast(TableUnderTest table, String listing, List<String> key, long seed) {
        this.table = table;
        this.listing = listing;
        this.key = key;
        this.random = new Random(seed);
        takeColumns();
        recordNewest();
    }

    /** Call it after commits that were not made {@link #around}. */
    void recordNewest() {
        record(table.api().get(table.path() + "/commits").json().at("/commits/0"));
    }

    /**
     * Makes a call, often as a dry run first, and checks what it did.
     *
     * @param call is given the size of a dry run's sample, or null for the real call
     */
    Answer around(Function<Integer, Answer> call) {
        RecordedState before = newest();
        Answer trial = random.nextBoolean() ? call.apply(SAMPLE) : null;
        Answer answer = call.apply(null);
        List<JsonNode> commits = table.api()
                .get(table.path() + "/commits?limit=1")
                .ok()
                .json()
                .required("commits")
                .valueStream()
                .toList();
        JsonNode commit = commits.get(0);
        if (commit.required("revision").longValue() == before.revision()) {
            if (trial != null && trial.status() == 200) {
                assertThat(effect(ofTable(trial))).isEqualTo(before.effectSince(before, key));
            }
            return answer;
        }
        assertThat(commit.required("revision").longValue()).isEqualTo(before.revision() + 1);
        String operation = commit.required("operation").stringValue();
        if (operation.equals("definition")
                || operation.equals("erasure")
                || answer.json().has("addedColumns")) {
            answers.clear();
            takeColumns();
        } else if (operation.equals("correction")) {
            // A held load adds its columns when it is activated.
            String known = select;
            takeColumns();
            if (!select.equals(known)) {
                answers.clear();
            }
        }
        RecordedState after = record(commit);
        Effect expected = after.effectSince(before, key);
        // A rebuild can drop the very column in which two versions differed.
        String[] unchecked = operation.equals("definition") ? new String[] {"firstDay"} : new String[0];
        assertThat(effect(commit))
                .usingRecursiveComparison()
                .ignoringFields(unchecked)
                .isEqualTo(expected);
        assertThat(effect(ofTable(answer))).isEqualTo(effect(commit));
        assertThat(ofTable(answer).required("revision").longValue()).isEqualTo(after.revision());
        if (trial != null) {
            assertThat(effect(ofTable(trial.ok()))).isEqualTo(effect(commit));
            if (!operation.equals("erasure")) {
                checkSample(ofTable(trial).required("sample"), before, after);
            }
        }
        return answer;
    }

    /** Call it after an erasure. */
    void forget(Predicate<Map<String, String>> erased) {
        states.forEach(state -> state.rows().values().removeIf(erased));
    }

    /** Reads the past in a few ways. */
    void check() {
        RecordedState one = any(states);
        RecordedState other = any(states);
        RecordedState earlier = one.revision() <= other.revision() ? one : other;
        if (isExpired(earlier.revision())) {
            states.removeIf(state -> state.revision() <= earlier.revision());
            return;
        }
        String knownAt = random.nextBoolean() ? Long.toString(one.revision()) : times.get(one.revision());
        assertThat(RecordedState.of(0, read(listing + "?" + select + "&knownAt=" + knownAt))
                        .rows()
                        .values())
                .as("known at %s", knownAt)
                .containsExactlyElementsOf(one.rows().values());
        checkFeed(earlier, earlier.revision() == one.revision() ? other : one);
        checkAnswers();
        if (random.nextInt(3) == 0) {
            checkCopy();
        }
    }

    private boolean isExpired(long revision) {
        Answer answer = table.api().get(table.path() + "/" + listing + "?limit=1&knownAt=" + revision);
        if (answer.status() != 200) {
            answer.refused(EXTRACT_EXPIRED);
            assertThat(table.api().get(table.path()).json().has("retentionDays"))
                    .as(answer::toString)
                    .isTrue();
        }
        return answer.status() != 200;
    }

    private void checkFeed(RecordedState since, RecordedState until) {
        List<Map<String, String>> expected = until.changesSince(since);
        idsAt.get(since.revision()).stream()
                .filter(id -> !since.rows().containsKey(id)
                        && !until.rows().containsKey(id)
                        && !idsAt.get(until.revision()).contains(id))
                .forEach(id -> expected.add(Map.of("_change", "delete", RecordedState.ID, id)));
        assertThat(read("feed?since=" + since.revision() + "&until=" + until.revision()).stream()
                        .map(RecordedState::row))
                .as("feed from %d to %d", since.revision(), until.revision())
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private void checkCopy() {
        if (copied > 0 && isExpired(copied)) {
            copy.clear();
            copied = 0;
        }
        for (JsonNode line : read("feed?since=" + copied)) {
            Map<String, String> row = RecordedState.row(line);
            if (row.remove("_change").equals("upsert")) {
                copy.put(row.get(RecordedState.ID), row);
            } else {
                assertThat(copy.remove(row.get(RecordedState.ID))).isNotNull();
            }
        }
        copied = newest().revision();
        assertThat(copy.values())
                .containsExactlyInAnyOrderElementsOf(newest().rows().values().stream()
                        .map(RecordedState::shown)
                        .toList());
    }

    private void checkAnswers() {
        LocalDate day = LocalDate.of(2024, 2, 25).plusDays(random.nextInt(14));
        String query = listing.equals("rows")
                ? "rows?from=" + day
                : any(List.of(
                        "rows?",
                        "rows?asOf=" + day,
                        "versions?from=" + day + "&to=" + day.plusDays(2),
                        "changes?from=" + day + "&to=" + day.plusDays(1 + random.nextInt(4))));
        answers.put(
                query + "&knownAt=" + newest().revision(), JsonMapper.shared().valueToTree(read(query)));
        String earlier = any(List.copyOf(answers.keySet()));
        if (!isExpired(Long.parseLong(earlier.substring(earlier.lastIndexOf('=') + 1)))) {
            assertThat(JsonMapper.shared().<JsonNode>valueToTree(read(earlier)))
                    .as(earlier)
                    .isEqualTo(answers.get(earlier));
        }
    }

    private void checkSample(JsonNode sample, RecordedState before, RecordedState after) {
        assertThat(sample.size())
                .isEqualTo((int) Math.min(SAMPLE, after.effectSince(before, key).keys()));
        List<Map<String, String>> gone = differing(before, after);
        List<Map<String, String>> came = differing(after, before);
        for (JsonNode sampled : sample) {
            Map<String, String> owner = RecordedState.row(sampled.required("key"));
            for (String side : List.of("before", "after")) {
                List<Map<String, String>> expected = (side.equals("before") ? gone : came)
                        .stream()
                                .filter(row -> row.entrySet().containsAll(owner.entrySet()))
                                .toList();
                List<Map<String, String>> shown = sampled.required(side)
                        .valueStream()
                        .map(RecordedState::row)
                        .toList();
                assertThat(expected).containsAll(shown);
                if (!key.isEmpty()) {
                    assertThat(shown).hasSize(Math.min(10, expected.size()));
                }
            }
        }
    }

    /** Without the ids. */
    private static List<Map<String, String>> differing(RecordedState side, RecordedState other) {
        List<Map<String, String>> rows = side.changesSince(other).stream()
                .filter(row -> row.get("_change").equals("upsert"))
                .toList();
        rows.forEach(row -> row.keySet().removeAll(Set.of("_change", RecordedState.ID)));
        return rows;
    }

    private RecordedState record(JsonNode commit) {
        RecordedState state = RecordedState.of(commit.required("revision").longValue(), read(listing + "?" + select));
        states.add(state);
        idsAt.put(state.revision(), Set.copyOf(state.rows().keySet()));
        times.put(state.revision(), commit.required("at").stringValue());
        return state;
    }

    /** A column that has gone is gone from the past too. */
    private void takeColumns() {
        String heading = table.api()
                .get(table.path() + "/" + listing + "?format=csv&limit=1")
                .ok()
                .text()
                .lines()
                .findFirst()
                .orElseThrow();
        String names = heading + "," + RecordedState.ID + "," + RecordedState.LOAD;
        select = "select=" + names;
        Set<String> kept =
                Stream.of(names.split(",")).map(RecordedState::stableName).collect(toSet());
        Stream.concat(states.stream().flatMap(state -> state.rows().values().stream()), copy.values().stream())
                .forEach(row -> row.keySet().retainAll(kept));
    }

    /** In pages or as an export, which are written as different statements. */
    private List<JsonNode> read(String query) {
        String path = table.path() + "/" + query;
        if (random.nextInt(3) == 0) {
            List<JsonNode> rows = table.api()
                    .get(path + "&format=ndjson")
                    .ok()
                    .text()
                    .lines()
                    .map(Answer::parse)
                    .toList();
            // COPY takes its values as literals.
            assertThat(table.api().get(path + "&format=csv").ok().text().lines())
                    .hasSize(rows.size() + 1);
            return rows;
        }
        List<JsonNode> rows = new ArrayList<>();
        for (String next = path + "&limit=" + any(List.of(4, 15, 1000)); !next.isEmpty(); ) {
            JsonNode page = table.api().get(next).ok().json();
            page.required("rows").forEach(rows::add);
            next = page.path("next").stringValueOpt().orElse("");
        }
        return rows;
    }

    private static JsonNode ofTable(Answer answer) {
        JsonNode json = answer.json();
        return json.has("tables") ? json.requiredAt("/tables/0") : json;
    }

    private static Effect effect(JsonNode owner) {
        return JsonMapper.shared().treeToValue(owner.required("effect"), Effect.class);
    }

    private RecordedState newest() {
        return states.get(states.size() - 1);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static String asParameters(Integer sample) {
        return sample == null ? "" : "&dryRun=true&sample=" + sample;
    }

    static String asFields(Integer sample) {
        return sample == null ? "" : ", \"dryRun\": true, \"sample\": " + sample;
    }
}
