package dev.lalian.check;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What becomes of a load that fails a check. */
class StoppedLoadsTest extends ChecksTestCase {

    @Test
    void aBadDayWaitsWhileLaterOnesGoOnUntilAnAdminSaysWhy() {
        TableUnderTest table = newTable(definition("", POSITIVE));
        table.delta(1, "id,n,v", "1,5,a", "2,6,a").ok();
        String revision = api.get(table.path()).fields("revision");
        String[] bad = {"id,n,v", "1,0,a", "2,,a"};

        Answer tried = table.load("mode=delta&date=2024-03-02&dryRun=true", bad);
        assertThat(stopped(tried)).containsExactly("positive|1");
        assertThat(tried.json().has("load")).isFalse();
        Answer first = table.delta(2, bad);
        long held = heldBy(first);
        assertThat(first.fields("checks/0/examples"))
                .isEqualTo("[{\"key\":{\"id\":1},\"date\":\"2024-03-02\",\"values\":{\"n\":0}}]");
        assertThat(api.get(table.path()).fields("revision")).isEqualTo(revision);

        table.delta(3, "id,n,v", "2,7,a").ok();
        assertThat(table.delta(2, bad).text()).isEqualTo(first.text());
        assertThat(table.statuses()).containsExactly("active", "held", "active");
        assertThat(receipt(token("reader", table), table, held).fields("checks/0/keys", "checks/0/examples"))
                .isEqualTo("1|[]");
        assertThat(api.atRoot().get("/actuator/prometheus").text())
                .contains("lalian_table_stopped_loads{table=\"" + table.name() + "\"} 1");

        activate(token("loader", table), "please", held).refused(FORBIDDEN);
        activate(api, " ", held).refused(INVALID_REQUEST);
        assertThat(activate(api, "a free sample", held).ok().fields("tables/0/failedChecks/0/checks/0/name"))
                .isEqualTo("positive");
        assertThat(table.versions("id", "n"))
                .containsExactly("1|5|01|01", "1|0|02|open", "2|6|01|01", "2|null|02|02", "2|7|03|open");
        assertThat(failed(table.delta(2, bad).ok())).containsExactly("positive|1");
        assertThat(api.get("/audit?table=" + table.name()).text()).contains("overrule");

        // No replay meets the check.
        table.load("mode=delta&date=2024-02-28", "id,n,v", "1,4,a").ok();
        api.post("/rollbacks/" + table.rollBackTo(1).id() + "/undo").ok();
        table.assertSound();
    }

    @Test
    void aCorrectedFileTakesTheSlotOfAllThatWereStopped() {
        TableUnderTest table = newTable(definition("", POSITIVE));
        long first = heldBy(table.full(1, "id,n,v", "1,0,a"));
        heldBy(table.full(1, "id,n,v", "1,-1,a"));
        table.full(1, "id,n,v", "1,1,a").ok();
        assertThat(table.statuses()).containsExactly("active", "replaced", "replaced");

        String restore = table.path() + "/loads/" + first + "/restore";
        api.post(restore).refused(INVALID_REQUEST);
        api.post(restore + "?reason=right+after+all").ok();
        assertThat(table.versions("n")).containsExactly("0|01|open");
        assertThat(receipt(api, table, first).counts()).isEqualTo("rows=1 inserted=1");
    }

    @Test
    void aReplacedLoadStaysUntilItsSuccessorIsLetInWithItsNewColumns() {
        TableUnderTest table = newTable(definition("\"newFields\": \"add\",", POSITIVE));
        table.full(1, "id,n,v", "1,1,a").ok();
        long held = heldBy(table.load(
                "mode=full&date=2024-03-01&replace=true&maxRejects=1", "id,n,v,w", "1,0,a,new", "2,x,a,new"));
        assertThat(table.statuses()).containsExactly("held", "active");
        assertThat(api.get(table.path()).list("columns", "name")).containsExactly("id", "n", "v");
        assertThat(api.get(table.path() + "/loads/" + held + "/rejects").list("rejects", "value"))
                .containsExactly("x");

        activate(api, "meant", held).ok();
        assertThat(table.versions("n", "w")).containsExactly("0|new|01|open");
        assertThat(table.statuses()).containsExactly("active", "replaced");
    }

    @Test
    void underAChangedDefinitionARetryIsJudgedAnew() {
        TableUnderTest table = newTable(definition("", POSITIVE));
        heldBy(table.delta(1, "id,n,v", "1,0,a"));
        table.define(definition("", POSITIVE, UNIQUE)).ok();
        heldBy(table.delta(1, "id,n,v", "1,0,a"));
        assertThat(table.statuses()).containsExactly("held", "replaced");

        table.define(definition("", POSITIVE.replace("]", "], \"onFail\": \"warn\"")))
                .ok();
        assertThat(table.delta(1, "id,n,v", "1,0,a")
                        .ok()
                        .fields("status", "checks/0/onFail", "checks/0/examples/0/key/id"))
                .isEqualTo("active|warn|1");
        assertThat(table.statuses()).containsExactly("active", "replaced", "replaced");
    }

    @Test
    void anAcceptedLoadEndsAsThePlainCallWould() {
        TableUnderTest table = newTable(definition("", POSITIVE));
        TableUnderTest later = new TableUnderTest(api.withHeader("Prefer", "respond-async"), table.name());
        Supplier<Answer> send = () -> api.get(later.delta(1, "id,n,v", "1,0,a").header("Location") + "/result?wait=60");
        Answer first = send.get();
        assertThat(first.fields("checks/0/examples/0/values/n")).isEqualTo("0");
        assertThat(heldBy(send.get())).isEqualTo(heldBy(first));

        api.post(table.path() + "/loads/" + heldBy(first) + "/withdraw").ok();
        assertThat(failed(receipt(api, table, heldBy(first)))).isEmpty();
        assertThat(heldBy(send.get())).isGreaterThan(heldBy(first));
    }

    @Test
    void loadsThatWereAskedToBeHeldAreJudgedOnTheWholeCorrection() {
        TableUnderTest orders = newTable(definition(""));
        TableUnderTest items = newTable(definition("", refersTo(orders.name())));
        Api job = token("loader", orders, items);
        long item = items.load("mode=delta&date=2024-03-01&hold=true", "id,n,v", "1,7,a")
                .id();
        long order = orders.load("mode=delta&date=2024-03-01&hold=true", "id,n,v", "7,1,a")
                .id();

        assertThat(heldBy(activate(job, "night", item))).isEqualTo(item);
        assertThat(failed(receipt(api, items, item))).containsExactly("known|1");
        heldBy(activate(job, "night", item));
        activate(job, "night", item, order).ok();
        assertThat(failed(receipt(api, items, item))).isEmpty();

        // Not even an admin's reason lets in a failure that nobody has been told of.
        long orphan = items.load("mode=delta&date=2024-03-02&hold=true", "id,n,v", "2,8,a")
                .id();
        Answer failure = activate(api, "night", orphan);
        assertThat(heldBy(failure)).isEqualTo(orphan);
        heldBy(activate(job, "another night", orphan));
        assertThat(activate(api, "night", orphan).text()).isEqualTo(failure.text());
        assertThat(items.versions("n")).containsExactly("7|01|open");
        activate(api, "its order is lost", orphan).ok();
        assertThat(items.versions("n")).containsExactly("7|01|open", "8|02|open");
    }

    @Test
    void theRetryOfAFailedCorrectionDoesNotDisplaceACorrectedFile() {
        TableUnderTest table = newTable(definition("", POSITIVE));
        long first = table.load("mode=delta&date=2024-03-01&hold=true", "id,n,v", "1,0,a")
                .id();
        long second = table.load("mode=delta&date=2024-03-02&hold=true", "id,n,v", "2,0,a")
                .id();
        assertThat(activate(api, "night", first, second).fields("detail"))
                .endsWith("1 in all, from load " + second + " on.");
        table.delta(1, "id,n,v", "1,1,a").ok();

        assertThat(heldBy(activate(api, "night", first, second))).isEqualTo(first);
        heldBy(api.post(table.path() + "/loads/" + first + "/restore?reason=night"));
        assertThat(table.versions("n")).containsExactly("1|01|open");
        activate(api, "both are meant", first, second).ok();
        assertThat(table.versions("n")).containsExactly("0|01|open", "0|02|open");
    }

    @Test
    void examplesLoseErasedKeysAndFollowTodaysMasks() {
        String plain = definition("", POSITIVE);
        TableUnderTest table = newTable(plain);
        TableUnderTest asLoader = new TableUnderTest(token("loader", table), table.name());
        String[] bad = {"id,n,v", "1,-4711,a", "2,-4712,a"};
        long held = heldBy(asLoader.delta(1, bad));

        api.post(table.path() + "/erasures", "{\"keys\": [[1]]}").ok();
        assertThat(asLoader.api().get(table.path() + "/loads").text())
                .contains("-4712")
                .doesNotContain("-4711");

        table.define(plain.replace("\"n\", \"type\"", "\"n\", \"mask\": \"hide\", \"type\""))
                .ok();
        assertThat(receipt(api, table, held).text()).contains("-4712");
        assertThat(List.of(
                        receipt(asLoader.api(), table, held),
                        asLoader.delta(2, bad),
                        asLoader.load("mode=delta&date=2024-03-03&dryRun=true", bad)))
                .allSatisfy(
                        answer -> assertThat(answer.fields("checks/0/examples")).isEqualTo("[]"));
    }
}
