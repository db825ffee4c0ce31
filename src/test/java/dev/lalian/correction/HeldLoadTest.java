package dev.lalian.correction;

import static dev.lalian.common.ErrorCode.DUPLICATE_KEY;
import static dev.lalian.common.ErrorCode.EXTRACT_EXPIRED;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.common.ErrorCode.INVALID_REQUEST;
import static dev.lalian.common.ErrorCode.LOAD_CANCELLED;
import static dev.lalian.common.ErrorCode.LOAD_EXISTS;
import static dev.lalian.common.ErrorCode.LOAD_GAP;
import static dev.lalian.common.ErrorCode.TOO_MANY_DELETES;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.commit.CommittingTest;
import dev.lalian.support.Answer;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldLoadTest extends CommittingTest {
    private static final String FULL = "mode=full&hold=true&date=2024-03-02";

    @Test
    void itChangesNothingUntilItIsActivatedAndThenHasItsCounts() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.full(1, "id,v", "1,a", "2,a", "3,a").ok();
        Answer held = table.load(FULL + "&maxRejects=1", "id,v", "1,a", "2,b", "4,b", "5,one,too many")
                .ok();
        String receipt = "loads/" + held.id();

        assertThat(held.fields("status", "revision")).isEqualTo("held|2");
        assertThat(held.counts()).isEqualTo("rows=4 rejected=1");
        assertThat(effect(held.json())).isEqualTo("0|0|0|0|3|3|null");
        assertThat(api.get(table.path()).fields("revision", "latestDate", "versions"))
                .isEqualTo("2|2024-03-01|3");
        assertThat(get(table, "loads?status=held").list("loads", "id")).containsExactly(held.fields("id"));
        table.assertSound();

        correct(activating(held)).ok();

        Answer active = get(table, receipt);
        assertThat(active.fields("status", "revision")).isEqualTo("active|3");
        assertThat(active.counts()).isEqualTo("rows=4 inserted=1 updated=1 deleted=1 unchanged=1 rejected=1");
        assertThat(effect(active.json())).isEqualTo("3|2|2|0|3|3|2024-03-02");
        assertThat(get(table, receipt + "/rejects").list("rejects", "line")).containsExactly("5");
        table.assertSound();
    }

    @Test
    void aRetryAnswersTheFirstReceiptBeforeAndAfterActivation() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        assertThat(table.load(FULL + "&dryRun=true", "id,v", "1,a").fields("status", "id"))
                .isEqualTo("dry-run|null");
        Answer held = hold(table, 1, "id,v", "1,a");

        assertThat(hold(table, 1, "id,v", "1,a").fields("id", "status", "repeated"))
                .isEqualTo(held.id() + "|held|true");
        correct(activating(held)).ok();
        assertThat(hold(table, 1, "id,v", "1,a").fields("id", "status", "repeated"))
                .isEqualTo(held.id() + "|active|true");
        assertThat(table.statuses()).containsExactly("active");
    }

    @Test
    void anAcceptedLoadIsHeldInItsTurn() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        TableUnderTest async = new TableUnderTest(api.withHeader("Prefer", "respond-async"), table.name());

        Answer held = resultOf(table, hold(async, 1, "id,v", "1,a")).ok();
        Answer retry = hold(async, 1, "id,v", "1,a");
        resultOf(table, hold(async, 2, "id,v", "x,a")).refused(INVALID_EXTRACT);

        assertThat(held.fields("status")).isEqualTo("held");
        assertThat(resultOf(table, retry).fields("id", "repeated")).isEqualTo(held.id() + "|true");
        assertThat(table.versions("v")).isEmpty();
        assertThat(correct("\"activate\": [" + retry.fields("id") + "]").list("tables", "loadsAdded"))
                .containsExactly("[" + held.id() + "]");
        assertThat(table.versions("v")).containsExactly("a|01|open");
    }

    @Test
    void whatIsWrongWithTheExtractOrItsSlotIsRefusedAtOnce() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();

        hold(table, 1, "id,v", "1,b").refused(LOAD_EXISTS);
        hold(table, 2, "id,v", "x,a").refused(INVALID_EXTRACT);
        hold(table, 2, "id,v", "1,a", "1,b").refused(DUPLICATE_KEY);
        hold(table, 2, "id,v", "3,a", "1,a", "2,a", "03,b").refused(DUPLICATE_KEY);
        assertThat(hold(table, 2, "id,v", "3,a", "x,a", "3,b")
                        .refused(INVALID_EXTRACT)
                        .fields("errors/0/value", "errors/1/value"))
                .isEqualTo("x|3");
        table.load(FULL + "&expectedRows=2", "id,v", "1,a").refused(INVALID_EXTRACT);
        table.load("mode=delta&hold=true&date=2023-03-02", "id,v", "1,a").refused(INVALID_REQUEST);

        assertThat(table.statuses()).doesNotContain("held");
        correct("\"activate\": [" + get(table, "loads?status=refused").fields("loads/0/id") + "]")
                .refused(INVALID_REQUEST);
    }

    @Test
    void withReplaceItDisplacesWhicheverLoadHasItsSlotByThen() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,first").ok();
        Answer held = table.load("mode=delta&hold=true&replace=true&date=2024-03-01", "id,v", "1,held");
        Answer second = replace(table, 1, "id,v", "1,second");

        assertThat(correct(activating(held)).list("tables", "loadsRemoved")).containsExactly("[" + second.id() + "]");

        assertThat(table.versions("v")).containsExactly("held|01|open");
        assertThat(table.statuses()).containsExactly("replaced", "active", "replaced");
    }

    @Test
    void ofTwoForOneSlotOnlyOneIsActive() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer one = hold(table, 1, "id,v", "1,one");
        Answer other = hold(table, 1, "id,v", "1,other");

        correct(activating(one, other)).refused(LOAD_EXISTS);
        correct(activating(one)).ok();
        correct(activating(other)).refused(LOAD_EXISTS);
        assertThat(table.statuses()).containsExactly("held", "active");

        correct(activating(other), withdrawing(one)).ok();
        assertThat(table.versions("v")).containsExactly("other|01|open");
        assertThat(table.statuses()).containsExactly("active", "withdrawn");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode=full&date=2024-03-02", "mode=delta&replace=true&date=2024-03-01"})
    void theDeleteGuardIsCheckedAtActivationAndWaivedInEitherCall(String slot) {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, lines("id,v", 20, id -> id + ",a")).ok();
        Answer held = table.load(slot + "&hold=true", "id,v", "1,a");
        Answer allowed = table.load(slot + "&hold=true&maxDeletePercent=100", "id,v", "1,a");

        correct(activating(held), "\"dryRun\": true").refused(TOO_MANY_DELETES);
        correct(activating(held)).refused(TOO_MANY_DELETES);
        correct(activating(allowed), "\"maxDeletePercent\": 50").refused(TOO_MANY_DELETES);
        correct(activating(held), "\"maxDeletePercent\": 101").refused(INVALID_REQUEST);
        assertThat(correct(activating(allowed), "\"dryRun\": true").ok().fields("tables/0/effect/liveKeysAfter"))
                .isEqualTo("1");

        correct(activating(held), "\"maxDeletePercent\": 100").ok();
        assertThat(get(table, "rows").rows("id")).containsExactly("1");
    }

    @Test
    void soIsTheGapGuardWhichLoadsThatFillTheGapSatisfy() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,a").ok();
        table.delta(2, "id,v", "1,b").ok();
        table.rollBackTo(1).ok();
        Answer held = hold(table, 3, "id,v", "1,c");
        Answer allowed = table.load("mode=delta&hold=true&allowGap=true&date=2024-03-03", "id,v", "1,c");

        assertThat(correct(activating(held)).refused(LOAD_GAP).detail()).contains("2024-03-02");
        correct(activating(held), "\"allowGap\": true", "\"dryRun\": true").ok();
        correct(activating(allowed), "\"dryRun\": true").ok();

        correct(activating(held, hold(table, 2, "id,v", "1,again"))).ok();
        assertThat(table.versions("v")).containsExactly("a|01|01", "again|02|02", "c|03|open");
    }

    @Test
    void soIsTheGuardAgainstACutOffExtract() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.full(1, "id,v", "1,a", "2,b").ok();
        Answer held = api.post(table.path() + "/loads?" + FULL, "text/csv", "id,v\n1,a");

        assertThat(correct(activating(held)).refused(INVALID_EXTRACT).detail()).contains("expectedRows");

        correct(activating(api.post(table.path() + "/loads?" + FULL + "&expectedRows=1", "text/csv", "id,v\n1,a")))
                .ok();
        assertThat(table.versions("v")).containsExactly("a|01|open", "b|01|01");
    }

    @Test
    void soIsTheGuardAgainstAMissingColumn() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.full(1, lines("id,v", 12, id -> id + ",a")).ok();
        String bare = lines("", 12, "{\"id\": %d}"::formatted).strip() + "\n";
        Answer held = api.post(table.path() + "/loads?" + FULL, "application/x-ndjson", bare);

        assertThat(correct(activating(held)).refused(INVALID_EXTRACT).detail()).contains("missing=null");

        correct(activating(api.post(table.path() + "/loads?" + FULL + "&missing=null", "application/x-ndjson", bare)))
                .ok();
        assertThat(get(table, "rows").rows("v")).hasSize(12).containsOnly("null");
    }

    @Test
    void aDateStillTakesOneFullLoad() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer one = table.load(FULL, "id,v", "1,a");
        Answer other = table.load(FULL + "&batch=1", "id,v", "2,b");

        correct(activating(one, other)).refused(LOAD_EXISTS);
        correct(activating(one)).ok();
        correct(activating(other)).refused(LOAD_EXISTS);
        correct(activating(other), withdrawing(one)).ok();

        assertThat(table.versions("v")).containsExactly("b|02|open");
    }

    @Test
    void withdrawingItDiscardsItAndMakesNoCommit() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer one = hold(table, 1, "id,v", "1,a");
        Answer other = hold(table, 2, "id,v", "1,b");
        table.correct(one, "restore").refused(INVALID_REQUEST);
        table.correct(one, "withdraw?dryRun=true").ok();
        correct(withdrawing(other), "\"dryRun\": true").ok();
        assertThat(table.statuses()).containsOnly("held");

        assertThat(table.correct(one, "withdraw").fields("status", "keysAffected"))
                .isEqualTo("withdrawn|0");
        assertThat(correct(withdrawing(other)).list("tables", "loadsDiscarded", "loadsRemoved", "revision"))
                .containsExactly("[" + other.id() + "]|[]|1");

        assertThat(revision(table)).isEqualTo(1);
        assertThat(get(table, "loads/" + one.id() + "/extract").status()).isBetween(400, 499);
        table.correct(one, "restore").refused(LOAD_CANCELLED);
        correct(activating(other)).refused(LOAD_CANCELLED);
        assertThat(hold(table, 1, "id,v", "1,a").fields("status", "repeated")).isEqualTo("held|false");
    }

    @Test
    void anErasureReachesIt() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer before = hold(table, 1, "id,v", "1,a", "42,secret");
        erase(table, "{\"keys\": [[42]]}");
        Answer after = hold(table, 2, "id,v", "2,b", "42,secret");

        for (Answer held : List.of(before, after)) {
            assertThat(get(table, "loads/" + held.id() + "/extract").ok().text())
                    .doesNotContain("secret");
        }
        correct(activating(before, after)).ok();

        assertThat(table.versions("id", "v")).containsExactly("1|a|01|open", "2|b|02|open");
        assertThat(get(table, "loads/" + after.id()).counts()).isEqualTo("rows=2 inserted=1 erased=1");
        table.assertSound();
    }

    @Test
    void itIsReadUnderTheDefinitionThatItArrivedUnder() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer held = hold(table, 2, "id,v,level", "1,held,7");
        table.define("""
                {"key": ["id"], "columns": [{"name": "id", "type": "integer"}, {"name": "level", "type": "integer"},
                  {"name": "city", "type": "text", "renamedFrom": "v"}]}""").ok();
        table.delta(1, "id,city,level", "1,York,3").ok();

        correct(activating(held)).ok();

        assertThat(table.versions("city", "level")).containsExactly("York|3|01|01", "held|3|02|open");
        table.assertSound();
    }

    @Test
    void orUnderThatOfARebuildSince() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        table.delta(1, "id,v", "1,07").ok();
        Answer fitting = hold(table, 2, "id,v", "1,08");
        Answer misfit = hold(table, 3, "id,v", "1,eight");
        rebuild(table, byId("id integer, v integer"));

        correct(activating(fitting, misfit)).refused(INVALID_EXTRACT);
        correct(activating(fitting)).ok();

        assertThat(table.versions("v")).containsExactly("7|01|01", "8|02|open");
        assertThat(table.statuses()).containsExactly("held", "active", "active");
        table.assertSound();
    }

    @Test
    void neitherRetentionNorARollbackTakesIt() {
        TableUnderTest table = newTable(with("\"retentionDays\": 2", ID_AND_VALUE));
        Answer first = table.delta(1, "id,v", "1,a").ok();
        Answer tooEarly = table.load("mode=delta&hold=true&batch=1&date=2024-03-01", "id,v", "1,b");
        Answer held = hold(table, 3, "id,v", "1,held");
        table.rollBackTo(1).ok();
        clock.passDays(30);
        table.delta(20, "id,v", "2,b").ok();
        get(table, "loads/" + first.id() + "/extract").refused(EXTRACT_EXPIRED);

        assertThat(get(table, "loads/" + held.id() + "/extract").ok().text()).isEqualTo("id,v\n1,held\n");
        correct(activating(tooEarly)).refused(EXTRACT_EXPIRED);
        correct(activating(held)).ok();

        assertThat(table.versions("id", "v")).containsExactly("1|a|01|02", "1|held|03|open", "2|b|20|open");
    }

    private Answer resultOf(TableUnderTest table, Answer accepted) {
        assertThat(accepted.status()).as(accepted::toString).isEqualTo(202);
        return get(table, "loads/" + accepted.fields("id") + "/result?wait=60");
    }
}
