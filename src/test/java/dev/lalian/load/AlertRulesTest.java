package dev.lalian.load;

import static dev.lalian.common.ErrorCode.INVALID_EXTRACT;
import static dev.lalian.support.TableUnderTest.ID_AND_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.support.Programs;
import dev.lalian.support.ServiceTest;
import dev.lalian.support.TableUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AlertRulesTest extends ServiceTest {
    @Test
    void theyFireWhenTheyShould() throws IOException {
        Programs.require("promtool");

        Programs.run(new ProcessBuilder("promtool", "test", "rules", "src/test/prometheus/alerts-test.yaml"))
                .ok();
    }

    @Test
    void theyReadMetricsThatTheServiceHas() throws IOException {
        TableUnderTest table = newTable(ID_AND_VALUE.replace("\"key\"", "\"due\": \"06:00\", \"key\""));
        table.delta(1, "id,v", "1,a").ok();
        table.delta(2, "id,v", "x,a").refused(INVALID_EXTRACT);
        String scrape = api.atRoot().get("/actuator/prometheus").ok().text();

        assertThat(Pattern.compile("lalian_\\w+")
                        .matcher(Files.readString(Path.of("monitoring", "alerts.yaml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(scrape).contains("\n" + name.group() + "{"));
    }
}
