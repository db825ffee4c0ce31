package dev.lalian.db;

import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lalian.common.Secrets;
import dev.lalian.support.Api;
import dev.lalian.support.ServiceProcess;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Only the embedded database comes with a role for BI tools, so this starts one whatever the other tests run on. */
class BiRoleTest {
    @Test
    void readsTheViewsAndNothingElse(@TempDir Path temporary) throws IOException {
        Path data = temporary.resolve("data");
        try (ServiceProcess service = new ServiceProcess(data)) {
            Api api = service.admin();
            TableUnderTest table = new TableUnderTest(api, "shops");
            table.define(ID_AND_VALUE).ok();
            table.delta(1, "id,v", "1,a").ok();
            table.define(ID_AND_VALUE.replace("integer", "decimal")).ok();
            api.put("/views/shop_ids", """
                    {"from": "shops", "joins": [], "columns": {"id": "shops.id"}}""").ok();
            long storage = requireNonNull(login(data, "lalian", "password")
                    .queryForObject("SELECT storage_id FROM lalian.tables", Long.class));
            TableUnderTest people = new TableUnderTest(api, "people");
            people.define(ID_AND_VALUE.replace("\"text\"", "\"text\", \"mask\": \"hash\""))
                    .ok();
            people.delta(1, "id,v", "1,a").ok();
            JdbcTemplate bi = login(data, "bi", "bi-password");

            assertThat(bi.queryForList("SELECT v FROM warehouse.shops", String.class))
                    .containsExactly("a");
            assertThat(bi.queryForObject("SELECT count(*) FROM warehouse.shop_ids", Long.class))
                    .isPositive();
            assertThat(bi.queryForObject("SHOW idle_in_transaction_session_timeout", String.class))
                    .isEqualTo("1min");
            assertThat(bi.queryForObject("SELECT v FROM warehouse.people", String.class))
                    .matches("[0-9a-f]{32}");
            for (String forbidden : List.of(
                    "TABLE lalian.tokens",
                    "TABLE lalian.mask_key",
                    "TABLE warehouse_clear.people",
                    "TABLE lalian_data.t" + storage + "_current",
                    "CREATE TABLE warehouse.mine ()",
                    "CREATE TABLE public.mine ()",
                    "CREATE TEMP TABLE mine ()")) {
                assertThatThrownBy(() -> bi.execute(forbidden)).rootCause().hasMessageContaining("permission denied");
            }
        }
    }

    private static JdbcTemplate login(Path data, String role, String passwordFile) throws IOException {
        Path home = data.resolve("postgres");
        String url = "jdbc:postgresql://127.0.0.1:" + Secrets.read(home.resolve("port")) + "/lalian";
        return new JdbcTemplate(new DriverManagerDataSource(url, role, Secrets.read(home.resolve(passwordFile))));
    }
}
