package dev.lalian.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lalian.common.CannotStart;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.mock.env.MockEnvironment;

class WebhookSettingsTest {
    private static final String URL = "http://127.0.0.1/hook?key=private";

    @Test
    void theEnvironmentSetsThem() {
        MockEnvironment environment = new MockEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
                        Map.of(
                                "LALIAN_WEBHOOKS_DATA_TEAM_URL", URL,
                                "LALIAN_WEBHOOKS_DATA_TEAM_FORMAT", "DingTalk",
                                "LALIAN_WEBHOOKS_DATA_TEAM_SECRET", "private",
                                "LALIAN_WEBHOOKS_DATA_TEAM_EVENTS", "overdue, new-field",
                                "LALIAN_WEBHOOKS_DATA_TEAM_TABLES", "shops,ods_*",
                                "LALIAN_WEBHOOKS_UNUSED_URL", "",
                                "LALIAN_PUBLIC_URL", "https://lalian.example/x/")));
        Webhooks webhooks = new Webhooks(environment);

        assertThat(webhooks.all()).singleElement().satisfies(webhook -> {
            assertThat(webhook.name()).isEqualTo("data-team");
            assertThat(webhook.wants(AlertEvent.NEW_FIELD, "ods_users")).isTrue();
            assertThat(webhook.wants(AlertEvent.OVERDUE, "shops_old")).isFalse();
            assertThat(webhook.wants(AlertEvent.REFUSED, "shops")).isFalse();
            assertThat(webhook.toString()).doesNotContain("private");
        });
        assertThat(webhooks.linkTo(new Alert.RefusedLoad("shops", 7, LocalDate.EPOCH, "etl", "BUSY")))
                .isEqualTo("https://lalian.example/x/admin/tables/shops/loads/7");
    }

    @Test
    void aFileMayListThem() {
        MockEnvironment environment = new MockEnvironment()
                .withProperty("lalian.webhooks[0].url", URL)
                .withProperty("lalian.webhooks[0].format", "slack")
                .withProperty("lalian.webhooks[0].events[0]", "held")
                .withProperty("lalian.webhooks[0].events[1]", "warned");
        assertThat(new Webhooks(environment).all().get(0).events()).containsExactly(AlertEvent.HELD, AlertEvent.WARNED);
    }

    @ParameterizedTest
    @CsvSource({
        "webhooks.ops.url, '', LALIAN_WEBHOOKS_OPS_URL) is missing",
        "webhooks.ops.url, file:///private, ops.url",
        "webhooks.ops.url, http://me:private@127.0.0.1/, ops.url",
        "webhooks.ops.url, http://127.0.0.1/a private, ops.url",
        "webhooks.ops.uri, private, ops.uri is no setting",
        "webhooks.ops.format, private, ops.format",
        "webhooks.ops.format, json, LALIAN_WEBHOOKS_OPS_SECRET) is missing",
        "webhooks.ops.secret, private, ops.secret",
        "webhooks.ops.events, private, ops.events",
        "webhooks.ops.tables, *private, ops.tables",
        "webhooks.ops.language, private, ops.language",
        "public-url, private, LALIAN_PUBLIC_URL"
    })
    void aMistakeStopsTheStartAndIsNotQuoted(String setting, String value, String message) {
        MockEnvironment environment = new MockEnvironment()
                .withProperty("lalian.webhooks.ops.url", URL)
                .withProperty("lalian.webhooks.ops.format", "wecom")
                .withProperty("lalian." + setting, value);
        assertThatThrownBy(() -> new Webhooks(environment))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("private")
                .hasNoCause();
    }
}
