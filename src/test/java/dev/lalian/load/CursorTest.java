package dev.lalian.load;

import static dev.lalian.common.ErrorCode.CHECK_FAILED;
import static dev.lalian.common.ErrorCode.CURSOR_MOVED;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static dev.lalian.support.TableUnderTest.march;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class CursorTest extends ServiceTest {
    private static final String CHECKED =
            ID_AND_VALUE.replaceFirst("}$", ", \"checks\": [{\"name\": \"good\", \"rows\": [\"v:ne:bad\"]}]}");

    private static Answer load(TableUnderTest table, int day, String options, String row) {
        return table.load("mode=delta&date=" + march(day) + "&" + options, "id,v", row);
    }

    private static List<String> cursors(TableUnderTest table, String query) {
        return table.api().get(table.path() + "/cursors" + query).list("cursors", "cursor");
    }

    @Test
    void aLoadMustFollowTheCursorOfTheLastInTheOrder() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        load(table, 1, "afterCursor=a&cursor=b", "1,a").refused(CURSOR_MOVED);
        assertThat(load(table, 1, "afterCursor=&cursor=a", "1,a").fields("cursor"))
                .isEqualTo("a");
        long third = load(table, 3, "afterCursor=a&cursor=c", "1,c").id();
        load(table, 2, "cursor=b", "1,b").ok();

        assertThat(load(table, 4, "afterCursor=b&cursor=d", "1,d")
                        .refused(CURSOR_MOVED)
                        .detail())
                .contains("load " + third);
        load(table, 4, "afterCursor=&dryRun=true", "1,d").refused(CURSOR_MOVED);
        Answer page = api.get(table.path() + "/cursors?limit=1");
        assertThat(page.list("cursors", "cursor")).containsExactly("c");
        assertThat(cursors(table, page.fields("next").replaceFirst(".*\\?", "?")))
                .containsExactly("b");

        table.rollBackTo(2).ok();
        load(table, 3, "afterCursor=c&cursor=d", "1,d").refused(CURSOR_MOVED);
        load(table, 3, "afterCursor=b", "1,d").ok();
        load(table, 4, "afterCursor=&cursor=e", "1,e").ok();
    }

    @Test
    void onlyTheSameCursorMakesARetry() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        load(table, 1, "afterCursor=&cursor=a", "1,a").ok();

        assertThat(load(table, 1, "afterCursor=&cursor=a", "1,a").fields("repeated"))
                .isEqualTo("true");
        load(table, 1, "afterCursor=&cursor=b", "1,a").refused(CURSOR_MOVED);
        load(table, 1, "afterCursor=a&cursor=b", "1,a").refused(LOAD_EXISTS);
        assertThat(load(table, 1, "afterCursor=a&cursor=b&replace=true", "1,a").fields("repeated"))
                .isEqualTo("false");
        assertThat(cursors(table, "")).containsExactly("b");
    }

    @Test
    void ofTwoAcceptedLoadsFromOnePositionTheFirstWins() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        TableUnderTest later = new TableUnderTest(api.withHeader("Prefer", "respond-async"), table.name());
        Answer first = load(later, 1, "afterCursor=&cursor=a", "1,a");
        Answer second = load(later, 2, "afterCursor=&cursor=b", "1,b");

        api.get(second.header("Location") + "/result?wait=60").refused(CURSOR_MOVED);
        assertThat(api.get(first.header("Location")).fields("status", "cursor")).isEqualTo("active|a");
    }

    @Test
    void aLoadCountsWhileACheckHoldsItAndNotWhileItsSenderDoes() {
        TableUnderTest table = newTable(CHECKED);
        long waiting = load(table, 3, "afterCursor=&cursor=c&hold=true", "3,c").id();
        load(table, 1, "afterCursor=&cursor=a", "1,bad").refused(CHECK_FAILED);
        load(table, 1, "afterCursor=&cursor=a", "1,bad").refused(CHECK_FAILED);
        load(table, 2, "afterCursor=&cursor=b", "2,b").refused(CURSOR_MOVED);
        assertThat(cursors(table, "")).containsExactly("a");

        table.define(ID_AND_VALUE).ok();
        assertThat(load(table, 1, "afterCursor=&cursor=a", "1,bad").fields("status"))
                .isEqualTo("active");
        api.post("/corrections", "{\"activate\": [%d]}".formatted(waiting)).ok();
        assertThat(cursors(table, "")).containsExactly("c", "a");
    }

    @Test
    void eachPartitionHasItsOwnPosition() {
        TableUnderTest table = newTable(ID_AND_VALUE.replaceFirst("}$", ", \"partitionBy\": [\"v\"]}"));
        load(table, 1, "partition=v:east&afterCursor=&cursor=e", "1,east").ok();
        load(table, 1, "partition=v:west&afterCursor=&cursor=w", "2,west").ok();
        load(table, 2, "partition=v:east&afterCursor=w", "1,east").refused(CURSOR_MOVED);

        assertThat(cursors(table, "?partition=v:east")).containsExactly("e");
        assertThat(cursors(table, "")).isEmpty();
    }

    @Test
    void everyLoaderSeesACursorAndNoReaderDoes() {
        TableUnderTest table = newTable(ID_AND_VALUE.replace("\"text\"", "\"text\", \"mask\": \"hide\""));
        TableUnderTest asLoader = new TableUnderTest(withRole("loader"), table.name());
        String receipt = table.path() + "/loads/"
                + load(asLoader, 1, "afterCursor=&cursor=secret", "1,a").id();
        load(asLoader, 2, "afterCursor=secret2", "1,a").refused(CURSOR_MOVED);

        assertThat(cursors(asLoader, "")).containsExactly("secret");
        assertThat(asLoader.api().get(receipt).fields("cursor")).isEqualTo("secret");
        Api reader = withRole("reader");
        assertThat(reader.get(table.path() + "/loads").ok().text()).doesNotContain("secret");
        reader.get(table.path() + "/cursors").refused(FORBIDDEN);
    }

    private Api withRole(String role) {
        return api.as(api.post("/tokens", "{\"name\": \"%s\", \"role\": \"%s\"}".formatted(newTableName(), role))
                .fields("token"));
    }

    @Test
    void aCursorIsAnyTextOfABoundedLength() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        load(table, 1, "cursor=", "1,a").refused(INVALID_REQUEST);
        load(table, 1, "cursor=" + "x".repeat(1001), "1,a").refused(INVALID_REQUEST);
        String longest = "%00" + "%E4%BD%8D".repeat(333);
        load(table, 1, "cursor=" + longest, "1,a").ok();
        load(table, 2, "cursor=" + longest + "&afterCursor=" + longest, "1,a").ok();

        assertThat(cursors(table, "")).containsOnly("\0" + "位".repeat(333));
    }
}
