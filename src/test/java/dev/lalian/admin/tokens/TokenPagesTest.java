package dev.lalian.admin.tokens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.common.ErrorCode;
import dev.lalian.support.SetupPageTest;
import dev.lalian.support.TableUnderTest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class TokenPagesTest extends SetupPageTest {
    private static final String NAME = "<script>夜间</script>";

    @Test
    void aTokenThatExpiresIsOfferedNoLongerLife() {
        Instant end = Instant.now().plus(10, ChronoUnit.DAYS).truncatedTo(ChronoUnit.SECONDS);
        signIn(api.post("/tokens", "{\"name\": \"brief\", \"role\": \"admin\", \"expiresAt\": \"%s\"}".formatted(end))
                .fields("token"));

        open("/admin/tokens");
        assertThat(texts("[name=days] option")).hasSize(3).startsWith("In 1 day", "In 7 days");
        assertThat(text("[name=days] :checked")).startsWith(end.toString().substring(0, 10));
        type("[name=name]", "heir");
        follow("#token button");

        assertThat(api.get("/tokens").list("tokens", "name", "expiresAt")).contains("heir|" + end);

        click("tr:has(th small) .compact");
        assertThat(text(":popover-open")).contains("You are signed in with this token");
    }

    @Test
    void aSecretIsShownOnceAndWorksUntilItIsRevoked() {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        signIn(ADMIN_TOKEN);

        open("/admin/tokens");
        type("[name=name]", NAME);
        type("[name=laterTables]", "No!");
        follow("#token button");
        assertThat(text("main [role=alert]")).contains("List names in lower case");

        type("[name=laterTables]", "");
        press("[name=tables][value=" + table.name() + "]");
        sendUnseen("form#token");
        follow("#token button");
        String secret = text("#secret");
        assertThat(api.get("/tokens").list("tokens", "name")).containsOnlyOnce(NAME);
        anonymous.as(secret).get(table.path()).ok();
        anonymous.as(secret).get("/tables/shops").refused(ErrorCode.FORBIDDEN);
        assertThat(browser.getCurrentUrl()).endsWith("/admin/tokens");

        browser.navigate().refresh();
        assertThat(browser.getPageSource()).doesNotContain(secret);
        assertThat(text("tbody tr:last-child")).contains(NAME, table.name());

        click("tbody tr:last-child .compact");
        follow(":popover-open .danger");
        assertThat(text("#revoked")).contains(NAME);
        anonymous.as(secret).get(table.path()).refused(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void theLastAdminTokenIsRevokedOnlyAfterAWarning() {
        jdbc.sql("DELETE FROM tokens WHERE role = 'ADMIN' AND tables IS NULL").update();
        String admin = "{\"name\": \"deputy\", \"role\": \"admin\"}";
        long other = api.post("/tokens", admin).ok().id();
        String row = "#token-" + api.post("/tokens", admin).ok().id();
        signIn(ADMIN_TOKEN);
        open("/admin/tokens");
        click(row + " .compact");
        assertThat(text(":popover-open")).doesNotContain("last admin");

        api.delete("/tokens/" + other).ok();
        follow(":popover-open .danger");
        assertThat(text("main [role=alert]")).contains("was not revoked");

        click(row + " .compact");
        assertThat(text(":popover-open")).contains("the last admin token");
        sendUnseen(":popover-open");
        follow(":popover-open .danger");
        assertThat(text("#revoked")).contains("revoked already");
        assertThat(texts(row)).isEmpty();
    }
}
