package dev.lalian.model;

import static dev.lalian.common.ErrorCode.CURSOR_MOVED;
import static dev.lalian.common.ErrorCode.DUPLICATE_KEY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.common.ErrorCode.NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.history.Counts;
import dev.lalian.model.Spec.Col;
import dev.lalian.support.Answer;
import dev.lalian.support.MovableClock;
import dev.lalian.support.TableUnderTest;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Drives one table and the model with the same random operations, and compares them after each. */
final class Trial {
    // The days cross the end of a month, and so a periodic fact's partitions.
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 2, 26);

    private final TableUnderTest table;
    private final Random random;
    private final SourceSystem source;
    private final ModelDefinitions definitions;
    private final Map<Long, Sent> stored = new LinkedHashMap<>();
    private final Map<Long, List<Long>> rollbacks = new LinkedHashMap<>();
    private final Set<Long> everActive = new HashSet<>();
    private final Set<Integer> erased = new HashSet<>();
    private final RetentionModel retention;
    private final CheckModel checks;
    private final int fullsInTen;
    private final StringBuilder story = new StringBuilder();
    private List<Long> active = List.of();
    private Spec spec;
    private RecordedPast past;

    Trial(TableUnderTest table, long seed, MovableClock clock) {
        this.retention = new RetentionModel(seed % 7 < 2, clock);
        this.checks = new CheckModel(table.name(), seed % 5 > 2);
        this.table = table;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.fullsInTen = List.of(4, 4, 9, 1).get(random.nextInt(4));
        this.source = new SourceSystem(random);
        this.definitions = new ModelDefinitions(random);
        this.spec = definitions.first(seed);
    }

    /** @param beforeStep may disturb the service */
    void run(int steps, IntConsumer beforeStep) {
        story.append(spec.json());
        table.define(checks.addTo(retention.definition(spec), spec)).ok();
        past = new RecordedPast(
                table, "versions", spec.compositeKey() ? List.of("id", "branch") : List.of("id"), random.nextLong());
        MaskedReads masked = new MaskedReads(table, story.toString().hashCode());
        try {
            for (int step = 0; step < steps; step++) {
                beforeStep.accept(step);
                if (step == steps / 3) {
                    renameAndBack();
                }
                if (step == steps / 2 && !spec.timed() && random.nextInt(3) > 0) {
                    redefine(spec.withTimes(true), false);
                }
                operate();
                compare();
                past.check();
                if (step % 3 == 2) {
                    masked.check();
                }
            }
            if (retention.forbids(LocalDate.MIN, loads(active))) {
                assertThat(table.api().post(table.path() + "/verify").fields("ok"))
                        .isEqualTo("true");
            } else {
                table.assertSound();
            }
        } catch (AssertionError difference) {
            throw new AssertionError(difference.getMessage() + "\nafter\n" + story, difference);
        }
    }

    private void operate() {
        LocalDate newest =
                loads(active).stream().map(Sent::date).max(LocalDate::compareTo).orElse(FIRST_DAY);
        LocalDate earlier = newest.minusDays(random.nextInt(5));
        if (random.nextInt(3) == 0) {
            retention.passDay();
        }
        switch (stored.isEmpty() ? 0 : random.nextInt(30)) {
            case 0, 1, 2, 3, 4, 5, 6, 7 -> load(newest.plusDays(1 + random.nextInt(4) / 3), 0);
            case 8, 9 -> load(newest, random.nextInt(4));
            case 10, 11, 12 -> load(earlier, random.nextInt(3) / 2);
            case 13 -> withdraw(any(stored.keySet()));
            case 14, 15 -> restore(any(stored.keySet()));
            case 16 -> rollBack(earlier);
            case 17 -> undo();
            case 18 -> erase(random.nextInt(SourceSystem.KEYS));
            case 19, 20 -> redefine();
            case 21, 22, 23 -> correctTogether(newest);
            case 24 -> loadWithNewField(random.nextBoolean() ? earlier : newest.plusDays(1));
            default -> mend();
        }
    }

    private void load(LocalDate date, int batch) {
        for (int loads = spec.partitioned() ? 1 + random.nextInt(3) : 1; loads > 0; loads--) {
            load(prepare(date, batch));
            past.check();
        }
    }

    private static boolean failedCheck(Answer answer) {
        return answer.json().path("code").asString("").equals("CHECK_FAILED");
    }

    /** Returns its receipt. */
    private Answer letIn(long held) {
        activate("{\"activate\": [%d]".formatted(held), "meant").ok();
        return table.api().get(table.path() + "/loads/" + held);
    }

    /** @param body without its closing brace */
    private Answer activate(String body, String reason) {
        return past.around(sample -> table.api()
                .post("/corrections", body + ", \"reason\": \"" + reason + '"' + RecordedPast.asFields(sample) + "}"));
    }

    private void loadWithNewField(LocalDate date) {
        Spec before = spec;
        int known = stored.size();
        spec = spec.with(new Col("n" + spec.columns().size(), "text", "track", false));
        boolean full = random.nextInt(10) < fullsInTen;
        load(delivery(date, 0, "", full, false, spec.loaded(), source.extract(spec, spec.loaded(), date, full)));
        if (stored.size() == known) {
            spec = before;
        }
        assertThat(table.api().get(table.path()).list("columns", "name"))
                .hasSize(spec.columns().size() + (spec.compositeKey() ? 2 : 1));
    }

    /** Sends an active load again with a few other rows. */
    private void mend() {
        if (!active.isEmpty()) {
            Sent old = stored.get(any(new LinkedHashSet<>(active)));
            if (!spec.partitions().contains(old.partition())) {
                return;
            }
            load(delivery(
                    old.date(),
                    old.batch(),
                    old.partition(),
                    old.full(),
                    !old.full() && old.log() == random.nextInt(4) > 0,
                    spec.loaded(),
                    source.mended(spec, old)));
        }
    }

    private void load(Delivery delivery) {
        Sent sent = delivery.sent();
        boolean later = random.nextInt(5) == 0;
        if (stored.size() % 8 == 7) {
            String stale = delivery.query().replaceFirst("afterCursor=[^&]*", "afterCursor=stale&dryRun=true");
            Answer tried = table.load(stale, delivery.csv());
            if (!tried.json().path("repeated").asBoolean(false)) {
                tried.refused(CURSOR_MOVED);
            }
        }
        Answer first = past.around(sample -> later && sample == null
                ? loadLater(delivery.query(), delivery.csv())
                : table.load(delivery.query() + RecordedPast.asParameters(sample), delivery.csv()));
        Answer answer = failedCheck(first) ? letIn(first.json().required("load").longValue()) : first;
        tell(delivery, answer);
        if (answer.json().path("repeated").asBoolean(false)) {
            assertThat(stored.get(answer.id()).lines()).isEqualTo(sent.lines());
            return;
        }
        long id = answer.status() == 200 ? answer.id() : -1;
        stored.put(id, sent.withId(id));
        if (putBack(List.of(id), List.of(), answer)) {
            checkReceipt(answer, List.of(id));
            retention.arrived(id);
            retention.expire(stored.values(), loads(active));
        }
        stored.remove(-1L);
    }

    /** Holds some loads, and activates them in one correction that also withdraws one and restores one. */
    private void correctTogether(LocalDate newest) {
        List<Long> held = new ArrayList<>();
        for (int more = random.nextInt(4); more > 0; more--) {
            Delivery delivery = prepare(newest.plusDays(2 - random.nextInt(6)), random.nextInt(3) / 2);
            if (loads(held).stream().noneMatch(delivery.sent()::samePlace)) {
                hold(delivery).ifPresent(held::add);
            }
        }
        List<Long> entering = new ArrayList<>(held);
        Sent other = stored.get(any(stored.keySet()));
        if (!active.contains(other.id()) && loads(held).stream().noneMatch(other::samePlace)) {
            entering.add(other.id());
        }
        List<Long> leaving =
                active.isEmpty() || random.nextBoolean() ? List.of() : List.of(any(new LinkedHashSet<>(active)));
        if (entering.isEmpty() && leaving.isEmpty()) {
            return;
        }
        String body = "{\"activate\": %s, \"withdraw\": %s, \"allowGap\": true".formatted(entering, leaving);
        story.append("\n\n").append(body);
        Answer first = activate(body, "routine");
        if (!putBack(entering, leaving, failedCheck(first) ? activate(body, "meant") : first)) {
            held.forEach(id -> table.api()
                    .post(table.path() + "/loads/" + id + "/withdraw")
                    .ok());
            held.forEach(stored::remove);
        } else if (!held.isEmpty()) {
            held.forEach(id -> checkReceipt(table.api().get(table.path() + "/loads/" + id), held));
            retention.expire(stored.values(), loads(active));
        }
    }

    /** Empty if the load conflicts with itself, or only repeats an active one. */
    private Optional<Long> hold(Delivery delivery) {
        Answer answer = past.around(sample ->
                table.load(delivery.query() + "&hold=true" + RecordedPast.asParameters(sample), delivery.csv()));
        tell(delivery, answer);
        if (answer.json().path("repeated").asBoolean(false) || !accepted(spec, List.of(delivery.sent()), answer)) {
            return Optional.empty();
        }
        stored.put(answer.id(), delivery.sent().withId(answer.id()));
        retention.arrived(answer.id());
        return Optional.of(answer.id());
    }

    private void checkReceipt(Answer receipt, List<Long> together) {
        Counts counts = JsonMapper.shared().treeToValue(receipt.json().get("counts"), Counts.class);
        assertThat(counts).isEqualTo(new TableModel(spec, loads(active), erased).counts.get(receipt.id()));
        assertThat(receipt.json()
                        .path("checks")
                        .valueStream()
                        .map(check -> check.required("name").asString() + "|" + check.required("keys")))
                .containsExactlyElementsOf(
                        checks.failures(spec, loads(active), erased, stored.get(receipt.id()), loads(together)));
    }

    private void tell(Delivery delivery, Answer answer) {
        story.append("\n\n")
                .append(delivery.query())
                .append(" -> ")
                .append(answer.json().path("id"))
                .append('\n')
                .append(delivery.csv());
    }

    private record Delivery(Sent sent, String query, String csv) {}

    private Delivery prepare(LocalDate date, int batch) {
        boolean full = random.nextInt(10) < fullsInTen;
        List<Col> columns = new ArrayList<>(spec.loaded());
        if (columns.size() > 2 && random.nextInt(8) == 0) {
            columns.remove(2 + random.nextInt(columns.size() - 2));
        }
        boolean log = !full && random.nextInt(3) == 0;
        String partition =
                spec.partitions().get(random.nextInt(spec.partitions().size()));
        return delivery(
                date,
                batch,
                partition,
                full,
                log,
                columns,
                log ? source.changes(spec, columns, date) : source.extract(spec, columns, date, full));
    }

    private Delivery delivery(
            LocalDate date,
            int batch,
            String partition,
            boolean full,
            boolean log,
            List<Col> columns,
            List<Sent.Line> lines) {
        boolean lacks = columns.size() < spec.loaded().size();
        List<Integer> badKeys = random.nextInt(7) == 0 ? List.of(random.nextInt(SourceSystem.KEYS)) : List.of();
        List<Sent.Line> told = log ? source.withUnavailableValues(lines) : lines;
        Sent sent = new Sent(
                -1,
                date,
                batch,
                partition,
                full,
                log,
                spec.lastWins(),
                precedesUntimed(date, batch, partition),
                partition.isEmpty() ? told : source.inPartition(told, partition, full),
                badKeys);
        String query =
                "date=%s&batch=%d&mode=%s&replace=true&maxDeletePercent=100&allowGap=true&backfill=true&maxRejects=%d%s"
                                .formatted(
                                        date,
                                        batch,
                                        full ? "full" : "delta",
                                        badKeys.size(),
                                        lacks ? "&allowMissing=true" : "")
                        + CursorModel.parameters(sent, loads(active))
                        + (partition.isEmpty()
                                ? ""
                                : "&partition=" + spec.partitionColumn() + ":" + URLEncoder.encode(partition, UTF_8));
        if (log) {
            LogMessages messages = new LogMessages(spec, columns, sent);
            return new Delivery(sent, query + "&envelope=" + messages.envelope().word(), messages.text());
        }
        return new Delivery(sent, query, source.csv(spec, columns, sent));
    }

    private boolean precedesUntimed(LocalDate date, int batch, String partition) {
        Sent place = new Sent(-1, date, batch, partition, false, false, false, false, List.of(), List.of());
        return loads(active).stream().anyMatch(load -> load.untimed() && Sent.ORDER.compare(place, load) < 0);
    }

    private Answer loadLater(String query, String csv) {
        Answer accepted =
                new TableUnderTest(table.api().withHeader("Prefer", "respond-async"), table.name()).load(query, csv);
        return table.api().get(accepted.header("Location") + "/result?wait=60");
    }

    private void withdraw(long id) {
        Answer answer = correct(table.path() + "/loads/" + id + "/withdraw?reason=test");
        if (tookOut(activeExcept(load -> load.id() != id), answer)) {
            active = activeExcept(load -> load.id() == id);
        }
    }

    private void restore(long id) {
        Answer answer = correct(table.path() + "/loads/" + id + "/restore?allowGap=true");
        putBack(active.contains(id) ? List.of() : List.of(id), List.of(), answer);
    }

    private void rollBack(LocalDate to) {
        story.append("\n\nroll back to ").append(to);
        Answer answer = past.around(sample -> table.api()
                .post(
                        "/rollbacks",
                        "{\"tables\": [\"%s\"], \"to\": \"%s\"%s}"
                                .formatted(table.name(), to, RecordedPast.asFields(sample))));
        List<Long> later = activeExcept(load -> !load.date().isAfter(to));
        if (tookOut(later, answer)) {
            rollbacks.put(answer.id(), later);
            active = activeExcept(load -> load.date().isAfter(to));
        }
    }

    private boolean tookOut(List<Long> leaving, Answer answer) {
        if (isPastRetention(leaving)) {
            answer.refused(EXTRACT_EXPIRED);
            return false;
        }
        answer.ok();
        return true;
    }

    private boolean isPastRetention(List<Long> changing) {
        return loads(changing).stream()
                .anyMatch(load -> retention.hasExpired(load) || retention.forbids(load.date(), loads(active)));
    }

    private void erase(int key) {
        String values = spec.compositeKey() ? "%d, \"b%d\"".formatted(key / 2, key % 2) : Integer.toString(key);
        story.append("\n\nerase ").append(values);
        past.around(sample -> table.api()
                        .post(
                                table.path() + "/erasures",
                                "{\"keys\": [[%s]], \"dryRun\": %s}".formatted(values, sample != null)))
                .ok();
        past.forget(
                row -> values.equals(row.get("id") + (spec.compositeKey() ? ", \"" + row.get("branch") + "\"" : "")));
        erased.add(key);
    }

    private void undo() {
        if (rollbacks.isEmpty()) {
            return;
        }
        long id = any(rollbacks.keySet());
        Answer answer = correct("/rollbacks/" + id + "/undo?allowGap=true");
        List<Long> returning = rollbacks.get(id).stream()
                .filter(load -> !active.contains(load))
                .toList();
        if (loads(returning).stream().anyMatch(load -> loads(active).stream().anyMatch(load::samePlace))) {
            answer.refused(LOAD_EXISTS);
        } else if (putBack(returning, List.of(), answer)) {
            rollbacks.put(id, List.of());
        }
    }

    /** Makes loads active in place of those that hold their places, if the rules allow it, as the answer must say. */
    private boolean putBack(List<Long> returning, List<Long> leaving, Answer answer) {
        List<Long> next =
                new ArrayList<>(activeExcept(load -> loads(returning).stream().anyMatch(load::samePlace)));
        next.addAll(returning);
        next.removeAll(leaving);
        List<String> fullDates = loads(next).stream()
                .filter(Sent::full)
                .map(load -> load.date() + load.partition())
                .toList();
        if (fullDates.stream().distinct().count() < fullDates.size()) {
            answer.refused(LOAD_EXISTS);
            return false;
        }
        boolean untimedFollowsTimed = loads(next).stream()
                .filter(Sent::untimed)
                .anyMatch(late -> loads(next).stream()
                        .anyMatch(early -> !early.untimed() && Sent.ORDER.compare(early, late) < 0));
        boolean expired = isPastRetention(returning) || isPastRetention(leaving);
        if (untimedFollowsTimed) {
            answer.refused(expired && answer.status() == EXTRACT_EXPIRED.status() ? EXTRACT_EXPIRED : INVALID_REQUEST);
            return false;
        }
        if (expired) {
            // Of several loads, an earlier one may meet a conflict before a later one is found to have expired.
            answer.refused(
                    returning.size() + leaving.size() > 1 && answer.status() == DUPLICATE_KEY.status()
                            ? DUPLICATE_KEY
                            : EXTRACT_EXPIRED);
            return false;
        }
        if (refusedForSharedKey(returning, next, answer) || !accepted(spec, loads(next), answer)) {
            return false;
        }
        active = next;
        everActive.addAll(returning);
        return true;
    }

    /** A row of the next day, or a third partition that has the key too, can hide it. */
    private boolean refusedForSharedKey(List<Long> returning, List<Long> next, Answer answer) {
        List<Sent> all = loads(next).stream().map(load -> load.without(erased)).toList();
        long mostSharers = all.stream()
                .filter(load -> returning.contains(load.id()) && !everActive.contains(load.id()) && !spec.lastWins())
                .mapToLong(load -> all.stream().filter(load::sharesKeyWith).count())
                .max()
                .orElse(0);
        if (mostSharers == 0 || (answer.status() == 200 && (spec.timed() || mostSharers > 1))) {
            return false;
        }
        answer.refused(DUPLICATE_KEY);
        return true;
    }

    private void renameAndBack() {
        story.append("\n\nrename, and back");
        TableUnderTest away = new TableUnderTest(table.api(), table.name() + "_away");
        table.renameTo(away.name()).ok();
        table.api().get(table.path() + "/versions").refused(NOT_FOUND);
        away.renameTo(table.name()).ok();
        past.recordNewest();
    }

    private void redefine() {
        boolean rebuild = random.nextInt(3) == 0;
        redefine(rebuild ? definitions.conflicting(spec) : definitions.compatible(spec), rebuild);
    }

    private void redefine(Spec next, boolean rebuild) {
        if (next.equals(spec)) {
            return;
        }
        story.append("\n\nrebuild=").append(rebuild).append(' ').append(next.json());
        Answer answer = past.around(sample -> table.api()
                .put(
                        table.path() + "?unmask=true&rebuild=" + rebuild + RecordedPast.asParameters(sample),
                        checks.addTo(retention.definition(next), next)));
        if (rebuild && retention.forbids(LocalDate.MIN, loads(active))) {
            assertThat(answer.fields("code")).isIn("EXTRACT_EXPIRED", "DUPLICATE_KEY");
            return;
        }
        List<Sent> reread = loads(active).stream()
                .map(load -> rebuild ? load.afterRebuild(spec, next) : load.afterChange(spec, next))
                .toList();
        if (accepted(next, reread, answer)) {
            stored.replaceAll((id, load) -> rebuild ? load.afterRebuild(spec, next) : load.afterChange(spec, next));
            spec = next;
        }
    }

    private boolean accepted(Spec spec, List<Sent> loads, Answer answer) {
        try {
            TableModel unused = new TableModel(spec, loads, erased);
        } catch (TableModel.Conflict conflict) {
            answer.refused(DUPLICATE_KEY);
            return false;
        }
        answer.ok();
        return true;
    }

    private void compare() {
        TableModel model = new TableModel(spec, loads(active), erased);
        List<String> expected = model.versions();
        Map<String, Col> shown = new TreeMap<>();
        for (Col column : spec.columns()) {
            shown.put(column.name(), column);
            if (spec.history(column).equals("previous")) {
                shown.put(column.name() + "_previous", new Col(column.id() + "_previous", column.type(), "", false));
                shown.put(column.name() + "_changed_on", new Col(column.id() + "_changed_on", "date", "", false));
            }
        }
        String select = "id,start_date,end_date,_load_id," + (spec.compositeKey() ? "branch," : "")
                + String.join(",", shown.keySet());
        JsonNode rows = table.api()
                .get(table.path() + "/versions?select=" + select)
                .ok()
                .json()
                .required("rows");
        assertThat(rows.valueStream().map(row -> line(row, shown))).containsExactlyElementsOf(expected);
        long live = model.keys.values().stream()
                .filter(key -> key.liveOn(KeyModel.OPEN))
                .count();
        assertThat(table.api().get(table.path()).fields("liveKeys", "versions"))
                .isEqualTo(live + "|" + expected.size());
    }

    private String line(JsonNode row, Map<String, Col> shown) {
        Map<String, String> values = new TreeMap<>();
        shown.forEach((name, column) -> values.put(column.id(), ModelCells.read(column.type(), row.required(name))));
        int id = row.required("id").intValue();
        return TableModel.line(
                spec.compositeKey()
                        ? 2 * id
                                + Integer.parseInt(
                                        row.required("branch").stringValue().substring(1))
                        : id,
                LocalDate.parse(row.required("start_date").stringValue()),
                LocalDate.parse(row.required("end_date").stringValue()),
                row.required("_load_id").longValue(),
                values);
    }

    private Answer correct(String path) {
        story.append("\n\n").append(path);
        return past.around(sample -> table.api().post(path + RecordedPast.asParameters(sample)));
    }

    private List<Sent> loads(List<Long> ids) {
        return ids.stream().map(stored::get).toList();
    }

    private List<Long> activeExcept(Predicate<Sent> leaves) {
        return loads(active).stream().filter(leaves.negate()).map(Sent::id).toList();
    }

    private long any(Set<Long> ids) {
        return List.copyOf(ids).get(random.nextInt(ids.size()));
    }
}
