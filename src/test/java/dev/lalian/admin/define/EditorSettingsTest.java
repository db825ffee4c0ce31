package dev.lalian.admin.define;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.SetupPageTest;
import dev.lalian.support.TableUnderTest;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class EditorSettingsTest extends SetupPageTest {

    @Test
    void savingKeepsEverySettingThatWasNotEdited() {
        TableUnderTest table = newTable("""
                {"key": ["id", "city"], "partitionBy": ["city", "zone"], "newFields": "add", "ignoreFields": ["dt", " odd "],
                 "comment": " <b>Shops</b>\\r\\nof ours", "deleteWhen": {"field": "gone", "notNull": true},
                 "columns": [{"name": "zone", "type": "text", "comment": "two\\r\\nlines "}, {"name": "city", "type": "text"},
                  {"name": "id", "type": "integer"}, {"name": "tags", "type": "json"},
                  {"name": "seen", "type": "instant", "precision": "truncate", "comment": ""}]}""");
        ObjectNode before = (ObjectNode) api.get(table.path() + "/definition").json();
        signIn(ADMIN_TOKEN);
        open("/admin" + table.path() + "/definition");
        assertThat(text("#table-comment")).contains("<b>Shops</b>");
        assertThat(text("#columns")).contains("two\nlines", "Cut to microseconds");
        assertThat(text("#settings")).contains("city, zone", "gone ≠ null", "Becomes a column", "dt,");

        follow("#edit");
        type("[name=retentionDays]", "90");
        save("Version 2");

        assertThat(api.get(table.path() + "/definition").json()).isEqualTo(before.put("retentionDays", 90));
        table.delta(1, "zone,city,id,tags,seen,gone", "a,b,1,,,").ok();
        open("/admin" + table.path() + "/rows");
        assertThat(find("thead th[title^=two]").getText()).isEqualTo("zone");
    }

    @Test
    void eachSettingHasAControlInBothLanguages() {
        TableUnderTest table = newTable("""
                {"key": ["id"], "deleteWhen": {"field": "op", "values": ["D"]}, "columns": [{"name": "id", "type": "integer"},
                 {"name": "city", "type": "text"}, {"name": "fee", "type": "decimal", "format": "de", "scale": 2}, {"name": "seen", "type": "timestamp"}]}""");
        table.delta(1, "id,city,fee,seen,op", "1,York,\"1,5\",2024-03-01 08:00,U")
                .ok();
        signIn(ADMIN_TOKEN);
        open("/admin" + table.path() + "/definition/edit");
        press("[data-source=city] [data-part=partitionBy]");
        type("[data-source=city] [data-part=comment]", "城市");
        pick("[data-source=fee] [data-part=type]", "text");
        press("[data-source=seen] [data-part=precision]");
        pick("[name=changedAt]", "3");
        pick("[name='deleteWhen.notNull']", "true");
        pick("[name=newFields]", "refuse");
        type("[name=ignoreFields]", "dt\n\n etl_time");
        type("[name=comment]", "Shops");
        press("#try");
        find("#confirm");
        assertThat(texts("#differences tbody tr"))
                .containsExactly(
                        "city Comment 城市",
                        "fee Type decimal text",
                        "fee Format de",
                        "fee Decimal places 2",
                        "seen Cut to microseconds No Yes",
                        "Partition by city",
                        "Time of change seen",
                        "A row is a delete when op = D op ≠ null",
                        "A field that is no column Is ignored Refuses the load",
                        "Fields to ignore in any case dt, etl_time",
                        "Comment Shops");
        try {
            follow("#language");
            awaitText("#differences", "没有对应列的字段 忽略 拒绝加载");
            press("#confirm");
            awaitText("#settings", "分区列");
        } finally {
            follow("#language");
        }

        follow("#edit");
        type("[data-source=city] [data-part=name]", "town");
        type("[data-source=city] [data-part=comment]", " ");
        pick("[name='deleteWhen.notNull']", "");
        type("[name='deleteWhen.values']", "X");
        save("Version 3");
        JsonNode saved = api.get(table.path() + "/definition").json();
        assertThat(saved.toString())
                .contains("\"partitionBy\":[\"town\"]", "{\"field\":\"op\",\"values\":[\"X\"]}")
                .doesNotContain("城市");
        assertThat(table.versions("town", "fee")).containsExactly("York|1.5|01|open");
    }

    @Test
    void checksMasksAndTheDueTimeAreEditedAndKept() {
        String areas = newTable(TableUnderTest.ID_AND_VALUE).name();
        TableUnderTest table = newTable("""
                {"key": ["id"], "due": "06:00", "maxNullPercent": 12.5,
                 "columns": [{"name": "id", "type": "integer"}, {"name": "area", "type": "integer"},
                             {"name": "phone", "type": "text", "mask": "partial"}, {"name": "mail", "type": "text"}],
                 "checks": [{"name": "<b>positive</b>", "rows": ["area:gt:0", "phone:notnull"], "onFail": "hold"},
                            {"name": "known", "columns": ["area"], "references": "%s"},
                            {"name": "calm", "maxChangedPercent": 0, "onFail": "warn"},
                            {"name": "single", "column": "mail", "unique": true}]}""".formatted(areas));
        ObjectNode before = (ObjectNode) api.get(table.path() + "/definition").json();
        signIn(ADMIN_TOKEN);
        open("/admin" + table.path() + "/definition");
        assertThat(text("#table-checks"))
                .contains("<b>positive</b>", "area:gt:0", areas, "Load, and warn", "No value repeats");
        assertThat(text("#columns") + text("#settings")).contains("Mask: Partial", "06:00", "12.5");
        follow("#edit");
        type("[name=retentionDays]", "90");
        save("Version 2");
        assertThat(api.get(table.path() + "/definition").json()).isEqualTo(before.put("retentionDays", 90));

        follow("#edit");
        pick("[data-source=mail] [data-part=mask]", "hash");
        pick("[name=due]", "07:30");
        type("[name=maxNullPercent]", "80");
        press(".check:nth-of-type(1) button");
        pick(".check:nth-of-type(3) [data-check=onFail]", "hold");
        press("#add-check");
        type(".check:nth-of-type(5) [data-check=name]", "pair");
        pick(".check:nth-of-type(5) [data-check=kind]", "unique");
        type(".check:nth-of-type(5) [data-check=columns]", "area, phone");
        press("#try");
        find("#confirm");
        assertThat(texts("#differences tbody tr"))
                .containsExactly(
                        "mail Mask Hash",
                        "A load may turn null, in % 12.5 80",
                        "Yesterday’s load is due at 06:00 07:30",
                        "calm If it fails Load, and warn Hold the load",
                        "pair Check added No value repeats",
                        "pair Checked columns area, phone",
                        "pair If it fails Hold the load",
                        "<b>positive</b> Check removed Rows meet filters");
        try {
            follow("#language");
            awaitText("#differences", "pair 被检查的列 area, phone");
            press("#confirm");
            awaitText("#table-checks", "取值不重复");
        } finally {
            follow("#language");
        }
        assertThat(api.get(table.path() + "/definition").list("checks", "name"))
                .containsExactly("known", "calm", "single", "pair");

        follow("#edit");
        pick("[data-source=phone] [data-part=mask]", "");
        press("#try");
        awaitText("#unmasked", "takes the mask from phone.");
    }

    private void save(String version) {
        press("#try");
        press("#confirm");
        awaitText("#saved", version);
    }
}
