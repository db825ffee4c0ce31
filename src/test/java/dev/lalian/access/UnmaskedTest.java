package dev.lalian.access;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.AdminSession;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.IdentityProvider;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only an unmasked token may do, apart from reading values. */
class UnmaskedTest extends ServiceTest {
    private static final String PHONE = "{'name': 'phone', 'type': 'text', 'mask': 'hide'}";
    private static final String CITY = "{'name': 'city', 'type': 'text'}";

    private Api masked;

    @BeforeEach
    void makeMaskedAdmin() {
        masked = api.as(api.post("/tokens", json("{'name': 'masked', 'role': 'admin'}"))
                .ok()
                .fields("token"));
    }

    @Test
    void onlyAnUnmaskedTokenMakesAnother() {
        String request = json("{'name': 'officer', 'role': 'admin', 'unmasked': true}");
        Function<String, Api> federated =
                roles -> anonymous.as(IdentityProvider.SHARED.token(claims -> claims.claim("roles", roles)));

        masked.post("/tokens", request).refused(FORBIDDEN);
        federated.apply("lalian-admin").post("/tokens", request).refused(FORBIDDEN);
        federated.apply("lalian-unmasked").get("/tables").refused(FORBIDDEN);
        Answer made = federated
                .apply("lalian-admin lalian-unmasked")
                .post("/tokens", request)
                .ok();

        assertThat(api.as(made.fields("token")).post("/tokens", request).ok().fields("unmasked"))
                .isEqualTo("true");
        assertThat(api.get("/audit").ok().text())
                .contains("Token %d, \\\"officer\\\": unmasked admin of all tables".formatted(made.id()));
        AdminSession.signIn(anonymous, made.fields("token"))
                .submit("/admin/tokens", "name=ticked&role=reader&unmasked=true");
        assertThat(api.get("/tokens").list("tokens", "name", "unmasked")).contains("ticked|true", "masked|false");
    }

    @Test
    void aMaskedAdminChangesNothingThatBearsOnValues() {
        TableUnderTest table = newTable(users("", PHONE, CITY));
        table.delta(1, "id,phone,city", "1,13800005678,York").ok();

        for (String change : List.of(
                users("", PHONE.replace("hide", "partial"), CITY),
                users("", PHONE.replace(", 'mask': 'hide'", ""), CITY),
                users("", PHONE, CITY.replace("}", ", 'mask': 'hide'}")),
                users("", CITY),
                users("", CITY, PHONE),
                users("", PHONE, CITY, "{'name': 'copy', 'type': 'text'}"),
                users("", PHONE.replace("}", ", 'source': 'city'}"), CITY.replace("}", ", 'source': 'phone'}")),
                users(
                        "",
                        PHONE.replace("'phone'", "'city', 'renamedFrom': 'phone'"),
                        CITY.replace("'city'", "'phone', 'renamedFrom': 'city'")),
                users("'deleteWhen': {'field': 'tel', 'values': ['13800005678']},", PHONE, CITY),
                users("'checks': [{'name': 'guess', 'rows': ['city:prefix:1']}],", PHONE, CITY))) {
            masked.put(table.path() + "?unmask=true", change).refused(FORBIDDEN);
            masked.put(table.path() + "?unmask=true&rebuild=true&dryRun=true&sample=5", change)
                    .refused(FORBIDDEN);
        }
        masked.post(table.path() + "/rename", json("{'to': '%s'}".formatted(newTableName())))
                .refused(FORBIDDEN);
        masked.delete(table.path() + "?confirm=" + table.name()).refused(FORBIDDEN);
        masked.put("/tables/" + newTableName(), users("", PHONE)).refused(FORBIDDEN);
        masked.put(newTable(users("", CITY)).path(), users("", CITY, PHONE)).refused(FORBIDDEN);

        masked.put(table.path(), users("", PHONE, CITY)).ok();
        masked.put(table.path(), users("'comment': 'Users', 'maxDeletePercent': 50,", PHONE, CITY))
                .ok();
        masked.put(table.path() + "?rebuild=true", users("", PHONE, CITY)).refused(FORBIDDEN);
    }

    @Test
    void aMaskGoesOnlyOnPurpose() {
        TableUnderTest table = newTable(users("", PHONE, CITY));
        table.delta(1, "id,phone,city", "1,13800005678,York").ok();
        String older = users("", PHONE.replace(", 'mask': 'hide'", ""), CITY);

        for (String change : List.of(
                older,
                users("", PHONE.replace("hide", "partial"), CITY),
                users("", PHONE.replace("hide", "hash"), CITY),
                users("", CITY),
                users("", "{'name': 'tel', 'type': 'text', 'renamedFrom': 'phone'}", CITY),
                users("", PHONE.replace("}", ", 'source': 'city'}"), CITY.replace("}", ", 'source': 'phone'}")))) {
            assertThat(api.put(table.path() + "?rebuild=true", change)
                            .refused(DEFINITION_CONFLICT)
                            .detail())
                    .contains("mask from phone", "unmask=true");
        }
        api.put(table.path() + "?unmask=true", older).ok();

        assertThat(masked.get(table.path() + "/rows").rows("phone")).containsExactly("13800005678");
        assertThat(api.get("/audit?table=" + table.name()).ok().text())
                .contains("It weakens or takes the mask from phone.");
    }

    @Test
    void extractsRejectsAndBackupsNeedAnUnmaskedTokenOnlyWhereThereAreMasks() {
        TableUnderTest table = newTable(ID_AND_VALUE);
        Answer receipt = table.load("date=2024-03-01&mode=delta&maxRejects=1", "id,v,more", "1,a,", "x,b,");
        String load = table.path() + "/loads/" + receipt.id();
        masked.get(load + "/extract").ok();
        masked.get(load + "/rejects").ok();
        assertThat(masked.get(load).fields("sha256", "ignoredFields"))
                .isEqualTo(receipt.fields("sha256", "ignoredFields"));

        table.define(ID_AND_VALUE.replace("\"text\"", json("'text', 'mask': 'hash'")))
                .ok();

        masked.get(load + "/extract").refused(FORBIDDEN);
        masked.get(load + "/rejects").refused(FORBIDDEN);
        masked.get("/backup").refused(FORBIDDEN);
        assertThat(masked.get(load).fields("sha256", "ignoredFields")).isEqualTo("null|[\"…\"]");
    }

    @Test
    void aMaskedLoaderIsToldWhatIsWrongWithItsOwnFile() {
        TableUnderTest table = newTable(users("", PHONE.replace("text", "integer"), CITY));

        Answer refused = new TableUnderTest(masked, table.name())
                .delta(1, "id,phone,city", "1,138-5678,York")
                .refused(INVALID_EXTRACT);

        Answer stored = api.get(table.path() + "/loads");
        assertThat(refused.detail())
                .isEqualTo(stored.fields("loads/0/refusal/detail").replace("138-5678", "…"))
                .startsWith("Line 2, column phone");
        assertThat(refused.text()).doesNotContain("138-5678");
        assertThat(stored.text()).contains("138-5678");
        assertThat(masked.get(table.path() + "/loads")
                        .fields("loads/0/refusal/errors/0/line", "loads/0/refusal/errors/0/column"))
                .isEqualTo("2|phone");
    }

    @Test
    void eventsAreNotErasedByAMaskedColumn() {
        TableUnderTest events =
                newTable(users("'kind': 'events', 'eventTime': 'at',", PHONE, "{'name': 'at', 'type': 'date'}"));
        String guess = json("{'columns': ['phone'], 'keys': [['13800005678']], 'dryRun': true}");

        masked.post(events.path() + "/erasures", guess).refused(FORBIDDEN);
        masked.post(events.path() + "/erasures", json("{'keys': [[1]], 'dryRun': true}"))
                .ok();
        api.post(events.path() + "/erasures", guess).ok();
    }

    private static String users(String settings, String... columns) {
        return json("{%s 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'}, %s]}"
                .formatted(settings, String.join(", ", columns)));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
