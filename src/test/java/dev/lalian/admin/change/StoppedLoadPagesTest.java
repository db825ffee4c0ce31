package dev.lalian.admin.change;

import static dev.lalian.common.ErrorCode.CHECK_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.BrowserTest;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoppedLoadPagesTest extends BrowserTest {
    private static final String CHECKED = TableUnderTest.ID_AND_VALUE.replace(
            "]}", "], \"checks\": [{\"name\": \"<b>short</b>\", \"rows\": [\"v:lt:x\"]}]}");

    @TempDir
    Path files;

    @Test
    void anAdminSeesTheEvidenceFirstAndLetsTheLoadIn() {
        TableUnderTest table = newTable(CHECKED);
        table.delta(1, "id,v", "1,a").ok();
        table.delta(2, "id,v", "1,zebra").refused(CHECK_FAILED);

        signIn(ADMIN_TOKEN);
        assertThat(text("#stopped summary")).contains(table.name(), "2024-03-02", "<b>short</b> · 1 key");
        follow("#stopped summary a");
        assertThat(text("#checks tbody")).isEqualTo("1 2024-03-02 zebra");
        assertThat(browser.getPageSource()).doesNotContain("??");
        String load = find("#cancel").getDomAttribute("href").replace("/withdraw", "");
        follow("#correct");
        assertThat(find("[name=date]").getDomProperty("value")).isEqualTo("2024-03-02");

        open("/admin/language?to=zh&next=" + load);
        follow("#activate");
        assertThat(text(".overruled")).contains("未通过", "zebra");
        assertThat(text("main")).doesNotContain("??");
        type("#reason", "it is a zebra");
        follow("#confirm button");
        assertThat(table.versions("v")).containsExactly("a|01|01", "zebra|02|open");
        open(load);
        assertThat(text("#overruled")).contains("管理员仍启用了它");
    }

    @Test
    void anUploadShowsWhatItsDryRunFailsAndALoaderCannotOverruleIt() throws IOException {
        TableUnderTest table = newTable(CHECKED);
        long held = table.delta(2, "id,v", "1,yak").json().required("load").longValue();
        signIn(api.post(
                        "/tokens",
                        "{\"name\": \"night\", \"role\": \"loader\", \"tables\": [\"%s\"]}".formatted(table.name()))
                .fields("token"));
        assertThat(texts("#held")).isEmpty();
        open("/admin/held");
        assertThat(find("[name=load]").isEnabled()).isFalse();

        open("/admin" + table.path() + "/upload?replace=" + held);
        find("#files")
                .sendKeys(Files.writeString(files.resolve("day.csv"), "id,v\n1,zebra\n")
                        .toString());
        click("#try");
        assertThat(text("[data-code=CHECK_FAILED]")).contains("zebra", "Hold it, to be activated later");
        assertThat(table.statuses()).containsExactly("held");
    }
}
