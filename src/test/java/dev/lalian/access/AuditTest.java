package dev.lalian.access;

import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

class AuditTest extends ServiceTest {
    private static final Caller ANN = Caller.allPowerful("ann");

    private final String table = newTableName();

    @Autowired
    private Audit audit;

    @Autowired
    private TransactionTemplate transaction;

    @Test
    void pagesRunNewestFirst() {
        audit.record(ANN, "define", table, null, "first");
        audit.record(ANN, "load", table, null, "second");
        audit.record(ANN, "rollback", table, "坏数据", "third");

        Answer first = api.get("/audit?limit=2&table=" + table);
        Answer last = api.get(first.ok().json().get("next").asString());

        assertThat(first.list("entries", "by", "action", "reason"))
                .containsExactly("ann|rollback|坏数据", "ann|load|null");
        assertThat(last.list("entries", "table", "detail")).containsExactly(table + "|first");
        assertThat(last.json().get("next").isNull()).isTrue();
    }

    @Test
    void anEntryIsUndoneWithItsTransaction() {
        transaction.executeWithoutResult(status -> {
            audit.record(ANN, "load", table, null, "never happened");
            status.setRollbackOnly();
        });

        assertThat(api.get("/audit?table=" + table).list("entries", "id")).isEmpty();
    }

    @Test
    void aLimitedAdminSeesOnlyItsTables() {
        String other = newTableName();
        audit.record(ANN, "load", table, null, "mine");
        audit.record(ANN, "load", other, null, "theirs");
        String request = "{\"name\": \"auditor\", \"role\": \"admin\", \"tables\": [\"" + table + "\"]}";
        Api limited =
                api.as(api.post("/tokens", request).ok().json().get("token").asString());

        assertThat(limited.get("/audit").list("entries", "detail")).containsExactly("mine");
        limited.get("/audit?table=" + other).refused(FORBIDDEN);
    }
}
