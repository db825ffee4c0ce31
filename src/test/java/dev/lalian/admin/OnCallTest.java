package dev.lalian.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.BrowserTest;
import dev.lalian.support.TableUnderTest;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class OnCallTest extends BrowserTest {
    @Test
    void aBadDayIsFoundReadRolledBackAndPutBack() {
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        table.full(4, rows(60, "good")).ok();
        for (int day = 5; day <= 7; day++) {
            table.delta(day, "id,v", (55 + day % 5) + ",day " + day).ok();
        }
        table.delta(8, rows(40, "garbled")).ok();
        List<String> withTheBadDay = table.versions("id", "v");
        signIn(ADMIN_TOKEN);

        open("/");
        follow("#table-" + table.name() + " .unusual");
        assertThat(text("h1")).contains("Load of 2024-03-08");
        assertThat(texts("#changes del")).hasSize(25).containsOnly("good");
        follow("#changes [rel=next]");
        assertThat(texts("#changes ins")).hasSize(15).containsOnly("garbled");

        follow("#roll-back");
        assertThat(texts(".difference .after mark")).containsOnly("good");
        confirm("garbled extract");
        assertThat(table.versions("id", "v")).noneMatch(version -> version.contains("garbled"));

        follow("#undo");
        confirm("it was meant");
        assertThat(table.versions("id", "v")).isEqualTo(withTheBadDay);

        open("/admin/audit?table=" + table.name());
        assertThat(texts("tbody q")).containsExactly("it was meant", "garbled extract");
    }

    @Test
    void theDemoShowsEachMishap() {
        signIn(ADMIN_TOKEN);
        assertThat(texts("#table-products .badge")).hasSize(3);

        follow("#table-products th a");
        for (String state : List.of("late", "held", "refused", "unusual")) {
            assertThat(texts(".calendar i." + state)).as(state).hasSize(1);
        }
        assertThat(texts(".calendar i.missing")).hasSize(2);
        assertThat(text("#stopped")).contains("warehouse turns null");
        assertThat(texts(".chart .flag")).hasSize(1);
    }

    @Test
    void theKeyboardReachesTheBadLoad() {
        signIn(ADMIN_TOKEN);
        open("/admin/tables/products");

        new Actions(browser).sendKeys(Keys.TAB, Keys.ENTER).perform();
        until(() -> {
            new Actions(browser).sendKeys(Keys.TAB).perform();
            return browser.switchTo().activeElement().getText().equals("See what changed");
        });
        new Actions(browser).sendKeys(Keys.ENTER).perform();
        assertThat(text("#changes ins")).isEqualTo("0.00");
    }

    private void confirm(String reason) {
        type("#confirm [name=reason]", reason);
        follow("#confirm button");
    }

    private static String[] rows(int count, String value) {
        return Stream.concat(Stream.of("id,v"), IntStream.rangeClosed(1, count).mapToObj(id -> id + "," + value))
                .toArray(String[]::new);
    }
}
