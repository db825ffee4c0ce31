package dev.lalian.check;

import static dev.lalian.common.ErrorCode.DEFINITION_CONFLICT;
import static dev.lalian.common.ErrorCode.FORBIDDEN;
import static dev.lalian.common.ErrorCode.INVALID_DEFINITION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.AdminSession;
import dev.lalian.support.Answer;
import dev.lalian.support.Api;
import dev.lalian.support.TableUnderTest;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckedDefinitionsTest extends ChecksTestCase {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            checks[0].name              | null
            checks[0].name              | {"rows": ["n:gt:0"]}
            checks[0].name              | {"name": "a\\u0000", "rows": ["n:gt:0"]}
            checks[1].name              | {"name": "a", "rows": ["n:gt:0"]}, {"name": "a", "rows": ["n:gt:1"]}
            checks[0]                   | {"name": "a"}
            checks[0]                   | {"name": "a", "column": "n", "unique": false}
            checks[0]                   | {"name": "a", "column": "n", "unique": true, "maxChangedPercent": 1}
            checks[0].rows              | {"name": "a", "rows": []}
            checks[0].rows              | {"name": "a", "rows": [null]}
            checks[0].rows[1]           | {"name": "a", "rows": ["n:gt:0", "n:gt:x"]}
            checks[0].rows[0]           | {"name": "a", "rows": ["w:notnull"]}
            checks[0].column            | {"name": "a", "rows": ["n:gt:0"], "column": "n"}
            checks[0].column            | {"name": "a", "unique": true}
            checks[0].column            | {"name": "a", "column": "id", "maxChangedPercent": 1}
            checks[0].columns           | {"name": "a", "columns": ["n", null], "unique": true}
            checks[0].columns           | {"name": "a", "columns": ["n", "n"], "unique": true}
            checks[0].maxChangedPercent | {"name": "a", "maxChangedPercent": 101}
            checks[0].references        | {"name": "a", "column": "n", "references": "no_such_table"}
            checks[0].references        | {"name": "a", "column": "n", "references": "areas"}
            """)
    void aCheckThatMakesNoSenseIsRefusedByItsField(String field, String checks) {
        Answer answer = api.put("/tables/" + newTableName(), definition("", checks));
        assertThat(answer.refused(INVALID_DEFINITION).detail()).startsWith("Field " + field + ": ");
    }

    @Test
    void aTableHasAtMostFiftyChecks() {
        String[] checks = IntStream.rangeClosed(1, 51)
                .mapToObj(number -> POSITIVE.replace("positive", "rule " + number))
                .toArray(String[]::new);
        TableUnderTest table = newTable(definition("", Arrays.copyOf(checks, 50)));
        assertThat(stopped(table.delta(1, "id,n,v", "1,0,a"))).hasSize(50);
        assertThat(table.define(definition("", checks))
                        .refused(INVALID_DEFINITION)
                        .detail())
                .startsWith("Field checks: ");
    }

    @Test
    void checksFollowTheirColumnsAndKeepThemAsTheyNeedThem() {
        String first = definition("", POSITIVE, UNIQUE);
        TableUnderTest table = newTable(definition(""));
        table.delta(1, "id,n,v", "1,1,a").ok();
        table.define(first).ok();
        assertThat(indexes(table)).isEqualTo(2);
        String column = "\"n\", \"type\": \"integer\"";
        table.define(first.replace(column, column + ", \"retired\": true")).refused(INVALID_DEFINITION);
        table.define(first.replace(column, "\"n\", \"type\": \"text\"")).refused(DEFINITION_CONFLICT);

        table.define(first.replace(column, "\"m\", \"renamedFrom\": \"n\", \"type\": \"decimal\""))
                .ok();
        assertThat(api.get(table.path() + "/definition").fields("checks/0/rows/0", "checks/1/column"))
                .isEqualTo("m:gt:0|m");
        assertThat(stopped(table.delta(2, "id,m,v", "2,1.0,a", "3,0,a"))).containsExactly("positive|1", "one each|1");

        table.define(definition("").replace(column, "\"m\", \"type\": \"decimal\""))
                .ok();
        assertThat(indexes(table)).isEqualTo(1);
    }

    @Test
    void aReferencedTableIsFollowedByItsNameAndKeepsItsKey() {
        TableUnderTest areas = newTable(definition(""));
        TableUnderTest shops = newTable(definition("", refersTo(areas.name())));
        areas.define(definition("", refersTo(areas.name()))).ok();
        TableUnderTest moved = new TableUnderTest(api, newTableName());
        areas.renameTo(moved.name()).ok();
        assertThat(List.of(shops, moved))
                .allSatisfy(table -> assertThat(
                                api.get(table.path() + "/definition").fields("checks/0/references"))
                        .isEqualTo(moved.name()));
        assertThat(stopped(shops.delta(1, "id,n,v", "1,1,a"))).containsExactly("known|1");

        String drop = moved.path() + "?confirm=" + moved.name();
        assertThat(api.delete(drop).refused(DEFINITION_CONFLICT).detail()).contains(shops.name());
        assertThat(token("admin", moved)
                        .delete(drop)
                        .refused(DEFINITION_CONFLICT)
                        .detail())
                .doesNotContain(shops.name());
        moved.define(definition("").replace("[\"id\"]", "[\"v\"]")).refused(DEFINITION_CONFLICT);
        shops.define(definition("")).ok();
        api.delete(drop).ok();
    }

    @Test
    void aCheckTellsItsAuthorNothingThatIsHidden() {
        TableUnderTest areas = newTable(definition(""));
        TableUnderTest shops = newTable(definition(""));
        TableUnderTest limited = new TableUnderTest(token("admin", shops), shops.name());
        limited.define(definition("", refersTo(areas.name()))).refused(FORBIDDEN);
        shops.define(definition("", refersTo(areas.name()))).ok();
        limited.define(definition("", POSITIVE, refersTo(areas.name()))).ok();

        UnaryOperator<String> masked =
                definition -> definition.replace("\"n\", \"type\"", "\"n\", \"mask\": \"hide\", \"type\"");
        shops.define(masked.apply(definition("", POSITIVE))).ok();
        limited.define(masked.apply(definition("", POSITIVE.replace(":0", ":5"))))
                .refused(FORBIDDEN);
    }

    @Test
    void aLimitedTokenKeepsAReferenceWithoutLearningItsTable() {
        TableUnderTest areas = newTable(definition(""));
        TableUnderTest shops = newTable(definition("", refersTo(areas.name())));
        String secret = api.post(
                        "/tokens",
                        "{\"name\": \"own\", \"role\": \"admin\", \"tables\": [\"%s\"]}".formatted(shops.name()))
                .fields("token");
        TableUnderTest limited = new TableUnderTest(api.as(secret), shops.name());
        AdminSession session = AdminSession.signIn(anonymous, secret);
        Api pages = session.pages().withHeader("Cookie", session.cookie());
        String shown = definition("", refersTo("…"));

        assertThat(limited.define(shown).ok().fields("definitionVersion")).isEqualTo("1");
        assertThat(List.of(
                        limited.api().get("/tables").ok(),
                        limited.api().get(shops.path() + "/definition").ok(),
                        pages.get("/admin" + shops.path() + "/definition").ok(),
                        pages.get("/admin" + shops.path() + "/definition/edit").ok(),
                        limited.define(shown.replace("\"n\", \"type\": \"integer", "\"n\", \"type\": \"text"))
                                .refused(INVALID_DEFINITION),
                        limited.define(shown.replace("\"column\": \"n", "\"column\": \"id"))
                                .refused(FORBIDDEN),
                        limited.define(definition("", POSITIVE, refersTo("…"))).ok()))
                .allSatisfy(answer -> assertThat(answer.text()).doesNotContain(areas.name()));
        assertThat(api.get(shops.path()).list("checks", "name")).containsExactly("positive", "known");
        assertThat(api.get(shops.path()).text()).contains(areas.name());
    }

    private long indexes(TableUnderTest table) {
        return jdbc.sql("SELECT count(*) FROM pg_index WHERE indrelid = ?::regclass")
                .param(relation(table, "current"))
                .query(Long.class)
                .single();
    }
}
