package dev.lalian.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

class PageTextsTest {
    @ParameterizedTest
    @ValueSource(strings = {"admin", "alerts", "change", "reading", "refusals", "setup"})
    void everyTextIsInBothLanguages(String bundle) throws IOException {
        assertThat(keys(bundle + "_zh")).containsExactlyInAnyOrderElementsOf(keys(bundle));
    }

    private static Set<String> keys(String file) throws IOException {
        return PropertiesLoaderUtils.loadAllProperties("i18n/" + file + ".properties")
                .stringPropertyNames();
    }
}
