package dev.lalian.access.walk;

import static dev.lalian.common.ErrorCode.DUPLICATE_KEY;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Tables with masks, a view, a summary and a report, with a secret in every place where the service keeps values. */
final class PlantedWarehouse {
    private static final String HEADER = "id,name,phone,email,pay,city,joined";

    private static final String PAY = "7731977319";

    private static final String USERS = """
            {"key": ["id"], "columns": [
              {"name": "id", "type": "integer"},
              {"name": "name", "type": "text", "mask": "hide"},
              {"name": "phone", "type": "text", "history": "previous", "mask": "partial"},
              {"name": "email", "type": "text", "mask": "hash"},
              {"name": "pay", "type": "integer", "mask": "hide"},
              {"name": "city", "type": "text"},
              {"name": "joined", "type": "date"}],
             "checks": [{"name": "is paid", "rows": ["pay:gt:0", "name:notnull"]},
                        {"name": "own email", "column": "email", "unique": true, "onFail": "warn"}]}""";

    private static final String CALLS = """
            {"kind": "events", "eventTime": "at", "columns": [
              {"name": "at", "type": "date"}, {"name": "number", "type": "text", "mask": "partial"}, {"name": "line", "type": "text"}]}""";

    private final Api api;
    private final String prefix;
    private final Set<String> secrets = new LinkedHashSet<>(Set.of(PAY));
    private final Map<String, String> names = new LinkedHashMap<>();

    PlantedWarehouse(Api api, String prefix) {
        this.api = api;
        this.prefix = prefix;
        List.of("users", "calls", "view", "layer", "chosen", "summary", "report", "unused")
                .forEach(name -> names.put(name, prefix + "_" + name));
        plantUsers();
        plantCalls();
        derive();
    }

    /** What a masked token must never get, and an unmasked one gets all of. */
    Set<String> secrets() {
        return secrets;
    }

    String everyName() {
        return prefix + "_*";
    }

    /** Fills holes such as {@code $users} and {@code $held} with the names and ids that they stand for. */
    String fill(String text) {
        return Pattern.compile("\\$(\\w+)")
                .matcher(text)
                .replaceAll(hole -> Objects.requireNonNull(names.get(hole.group(1)), hole.group()));
    }

    private void plantUsers() {
        TableUnderTest users = new TableUnderTest(api, fill("$users"));
        // The masks come later, and must hold for what was stored before them.
        users.define(USERS.replaceAll(", \"mask\": \"\\w+\"", "")).ok();
        Answer first = users.full(
                1,
                HEADER + "," + secret("field"),
                row(1, "first", "former", "one") + ",",
                row(2, "second", "steady", "two") + ",");
        note("first", first.id());
        secrets.add(first.fields("sha256"));
        note(
                "rejecting",
                users.load(
                                "mode=delta&date=2024-03-02&maxRejects=1",
                                HEADER + "," + secret("newfield"),
                                row(1, "renamed", "present", "one") + ",",
                                row(3, "rejected", "rejectedrow", "three").replace(PAY, secret("badcell")) + ",")
                        .id());
        note(
                "replaced",
                users.delta(3, HEADER, row(2, "replaced", "steady", "two")).id());
        note(
                "active",
                users.load(
                                "mode=delta&date=2024-03-03&replace=true",
                                HEADER + "," + secret("lastfield"),
                                row(4, "warned", "steady", "two") + ",")
                        .id());
        note(
                "undone",
                users.delta(4, HEADER, row(2, "rolledback", "steady", "four")).id());
        note("rollback", users.rollBackTo(3).id());
        users.delta(4, HEADER, "5,a,b,c,1,York," + secret("misplaced")).refused(INVALID_EXTRACT);
        note("refused", newestLoad(users));
        users.define(USERS).ok();

        users.delta(4, HEADER, "%s,a,b,c,1,York,2024-03-01".formatted(secret("askey")))
                .refused(INVALID_EXTRACT);
        users.delta(4, HEADER, row(5, "first", "steady", "two"), row(5, "second", "steady", "two"))
                .refused(DUPLICATE_KEY);
        note(
                "held",
                users.load("mode=delta&date=2024-03-04&hold=true", HEADER, row(6, "held", "steady", "six"))
                        .id());
        Answer stopped = users.load(
                "mode=delta&date=2024-03-05&allowGap=true",
                HEADER,
                row(7, "stopped", "steady", "seven").replace(PAY, "-" + PAY));
        assertThat(stopped.status()).as(stopped::toString).isEqualTo(409);
        note("stopped", Long.parseLong(stopped.fields("load")));
    }

    /** One of its extracts can no longer be read, so putting that back is refused with a quote. */
    private void plantCalls() {
        TableUnderTest calls = new TableUnderTest(api, fill("$calls"));
        calls.define(CALLS).ok();
        note(
                "events",
                calls.delta(1, "at,number,line", "2024-03-01," + secret("called") + ",1")
                        .id());
        Answer stale = calls.delta(2, "at,number,line", "2024-03-02,2," + secret("stale"));
        note("stale", stale.id());
        calls.correct(stale, "withdraw").ok();
        api.put(
                        calls.path() + "?rebuild=true",
                        CALLS.replace("\"line\", \"type\": \"text\"", "\"line\", \"type\": \"integer\""))
                .ok();
    }

    private void derive() {
        api.put(fill("/views/$view"), fill("""
                {"from": "$users", "columns": {"id": "$users.id", "name": "$users.name", "phone": "$users.phone", "was": "$users.phone_previous",
                 "email": "$users.email", "pay": "$users.pay", "city": "$users.city", "joined": "$users.joined"}}""")).ok();
        api.put(fill("/views/$layer"), fill("""
                {"from": "$view", "filter": ["city:eq:York"],
                 "joins": [{"table": "$view", "as": "same", "on": {"id": "$view.id"}}, {"table": "calendar", "on": {"day": "$view.joined"}}],
                 "columns": {"id": "$view.id", "name": "$view.name", "phone": "same.phone", "version": "same._version_id", "year": "calendar.year"}}""")).ok();
        api.put(fill("/views/$chosen"), fill("""
                {"from": "$layer", "filter": ["name:notnull"], "columns": {"id": "$layer.id", "phone": "$layer.phone"}}""")).ok();
        api.put(fill("/summaries/$summary"), fill("""
                {"from": "$view", "day": "joined", "groupBy": ["email"],
                 "measures": {"people": {"fn": "count"}, "last": {"fn": "max", "column": "name"}, "most": {"fn": "max", "column": "pay"},
                  "mean": {"fn": "avg", "column": "pay"}, "cities": {"fn": "distinct", "column": "city"}, "known": {"fn": "live"},
                  "each": {"fn": "ratio", "of": "most", "to": "people"}}}""")).ok();
        api.put(fill("/reports/$report"), fill("{\"summary\": \"$summary\", \"orderBy\": [\"-people_all\"]}"))
                .ok();
        names.put("now", api.get(fill("/tables/$calls/commits")).fields("commits/0/at"));
    }

    private String row(int id, String name, String phone, String email) {
        return "%d,%s,%s,%s,%s,York,2024-03-01".formatted(id, secret(name), secret(phone), secret(email), PAY);
    }

    /** A partial mask shows too little of it to be found. */
    private String secret(String word) {
        String secret = "planted-" + word + "-value";
        secrets.add(secret);
        return secret;
    }

    private void note(String name, long id) {
        names.put(name, Long.toString(id));
    }

    private long newestLoad(TableUnderTest table) {
        return Long.parseLong(api.get(table.path() + "/loads").fields("loads/0/id"));
    }
}
