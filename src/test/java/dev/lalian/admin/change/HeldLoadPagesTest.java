package dev.lalian.admin.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.BrowserTest;
import dev.lalian.support.TableUnderTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeldLoadPagesTest extends BrowserTest {
    @ParameterizedTest
    @CsvSource({"en, Held, has no effect on the table, cancelled before", "zh, 暂存, 不影响该表, 已被取消"})
    void aHeldLoadIsShownAndDiscarded(String language, String badge, String notice, String result) {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        table.full(1, "id,v", "1,a").ok();
        long held = table.load("mode=delta&hold=true&date=2024-03-02", "id,v", "1,b")
                .id();
        signIn(ADMIN_TOKEN);

        open("/admin/language?to=" + language + "&next=/admin" + table.path());
        assertThat(texts("#loads tbody tr")).hasSize(2);
        follow("#loads a[href*='status=held']");
        assertThat(texts("#loads tbody .badge")).containsExactly(badge);
        assertThat(text("main")).doesNotContain("??");

        follow("#loads tbody a[href$='/" + held + "']");
        assertThat(text("h1 .badge")).isEqualTo(badge);
        assertThat(text("main")).contains(notice).doesNotContain("??");
        assertThat(texts("#restore, #roll-back, #changes")).isEmpty();

        follow("#cancel");
        assertThat(table.statuses()).containsExactly("held", "active");
        assertThat(text("#reason-help")).contains(language.equals("en") ? "deleted for good" : "永久删除");
        assertThat(text("#confirm button")).contains(language.equals("en") ? "Discard" : "丢弃");
        type("#reason", "wrong file");
        follow("#confirm button");
        assertThat(text("#result")).contains(result);
        assertThat(table.statuses()).containsExactly("withdrawn", "active");
        assertThat(table.versions("v")).containsExactly("a|01|open");
    }

    @Test
    void heldLoadsOfTwoTablesAreActivatedTogether() {
        TableUnderTest orders = newTable(TableUnderTest.ID_AND_VALUE);
        TableUnderTest items = newTable(TableUnderTest.ID_AND_VALUE);
        orders.full(1, "id,v", "1,a").ok();
        orders.load("mode=full&hold=true&replace=true&date=2024-03-01", "id,v", "1,b")
                .ok();
        items.load("mode=full&hold=true&date=2024-03-01", "id,v", "1,c").ok();
        long later = items.load("mode=delta&hold=true&date=2024-03-02", "id,v", "1,d")
                .id();
        signIn(api.post(
                        "/tokens",
                        "{\"name\": \"night\", \"role\": \"loader\", \"tables\": [\"%s\", \"%s\"]}"
                                .formatted(orders.name(), items.name()))
                .fields("token"));

        follow("#held");
        click("[name=load][value='" + later + "']");
        follow("#choose button");
        assertThat(texts(".difference .after mark")).containsExactlyInAnyOrder("b", "c");
        assertThat(text(".preview .warn")).contains("will be replaced");
        type("#reason", "the night's batch");
        follow("#confirm button");

        assertThat(text("#result.good")).isEqualTo("Active now: 2 of 2.");
        assertThat(orders.statuses()).containsExactly("active", "replaced");
        assertThat(items.statuses()).containsExactly("held", "active");
    }
}
