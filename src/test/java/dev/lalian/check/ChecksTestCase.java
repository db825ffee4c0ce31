package dev.lalian.check;

import static dev.lalian.common.ErrorCode.CHECK_FAILED;
import static java.util.stream.Collectors.joining;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the tests of checks share. */
abstract class ChecksTestCase extends ServiceTest {
    static final String POSITIVE = "{\"name\": \"positive\", \"rows\": [\"n:gt:0\"]}";
    static final String UNIQUE = "{\"name\": \"one each\", \"column\": \"n\", \"unique\": true}";
    static final String FEW_MOVE = "{\"name\": \"few move\", \"column\": \"n\", \"maxChangedPercent\": 20}";

    /** With the key id, the integer n and the text v. */
    static String definition(String settings, String... checks) {
        return """
                {"key": ["id"], %s "checks": [%s],
                 "columns": [{"name": "id", "type": "integer"}, {"name": "n", "type": "integer"}, {"name": "v", "type": "text"}]}""".formatted(settings, String.join(", ", checks));
    }

    static String refersTo(String table) {
        return "{\"name\": \"known\", \"column\": \"n\", \"references\": \"%s\"}".formatted(table);
    }

    /** An extract of the keys from 1 on, each with its cells of n and v. */
    static String rows(int keys, IntFunction<String> cells) {
        return "id,n,v"
                + IntStream.rangeClosed(1, keys)
                        .mapToObj(key -> "\n" + key + "," + cells.apply(key))
                        .collect(joining());
    }

    /** Each as its name and its count of keys. */
    static List<String> failed(Answer answer) {
        return answer.json()
                .path("checks")
                .valueStream()
                .map(check -> check.required("name").asString() + "|" + check.required("keys"))
                .toList();
    }

    static List<String> stopped(Answer answer) {
        return failed(answer.refused(CHECK_FAILED));
    }

    static long heldBy(Answer answer) {
        return answer.refused(CHECK_FAILED).json().required("load").longValue();
    }

    static Answer activate(Api caller, String reason, Long... loads) {
        return caller.post("/corrections", "{\"activate\": %s, \"reason\": \"%s\"}".formatted(List.of(loads), reason));
    }

    static Answer receipt(Api caller, TableUnderTest table, long load) {
        return caller.get(table.path() + "/loads/" + load).ok();
    }

    /** One that sees masks. */
    Api token(String role, TableUnderTest... tables) {
        String names = Stream.of(tables).map(table -> '"' + table.name() + '"').collect(joining(", "));
        return anonymous.as(api.post(
                        "/tokens",
                        "{\"name\": \"%s\", \"role\": \"%s\", \"tables\": [%s]}".formatted(newTableName(), role, names))
                .fields("token"));
    }
}
