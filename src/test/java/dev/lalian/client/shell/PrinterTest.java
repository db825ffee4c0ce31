package dev.lalian.client.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrinterTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void aTableAlignsChineseAndShowsControlCharactersAsText() {
        printer(false)
                .table(new TextTable("city", "keys")
                        .add("杭州市", 5)
                        .add("a\nb", 1200)
                        .add("@|x y|@", null));

        assertThat(out.toString(UTF_8).lines())
                .containsExactly("city     keys", "杭州市      5", "a\\nb     1200", "@|x y|@");
    }

    @Test
    void progressShowsOnlyOnATerminalAndIsWipedBeforeAResult() {
        printer(false).progress("Sent %d", 1);
        assertThat(err.size()).isZero();

        Printer atTerminal = printer(true);
        atTerminal.progress("Sent %d", 1);
        atTerminal.line("Done");

        assertThat(err.toString(UTF_8)).isEqualTo("Sent 1\r      \r");
        assertThat(out.toString(UTF_8).lines()).containsExactly("Done");
    }

    private Printer printer(boolean isTerminal) {
        return new Printer(new Shell(Map.of(), InputStream.nullInputStream(), out, err, UTF_8, isTerminal), false);
    }
}
