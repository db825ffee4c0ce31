package dev.lalian.client.shell;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that a command says. Results go to standard output: lines and tables for people or, with {@code --json}, one document for programs.
 * A command gives both, and the other is dropped. Notices, progress and questions go to standard error. Threads may share it.
 */
@SuppressWarnings("AnnotateFormatMethod")
public final class Printer {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final long NANOS_BETWEEN_PROGRESS = 200_000_000;

    private final Shell shell;
    private final boolean json;
    private boolean hasGivenDocument;
    private @Nullable IOException lostResult;
    private int progressLength;
    private long progressShownAt;

    public Printer(Shell shell, boolean json) {
        this.shell = shell;
        this.json = json;
    }

    /** Users' text stays text: a terminal would obey its control characters. */
    static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escaped(found.group().charAt(0))));
    }

    private static String escaped(char control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format("\\u%04x", (int) control);
        };
    }

    public boolean isForPrograms() {
        return json;
    }

    public void line(String template, @Nullable Object... arguments) {
        if (!json) {
            writeLine(shell.out(), String.format(Locale.ROOT, template, arguments));
        }
    }

    public void table(TextTable table) {
        table.lines().forEach(line -> line("%s", line));
    }

    /** Only the first counts, so a failure after a command's own report adds none. */
    public synchronized void document(Object document) {
        if (json && !hasGivenDocument) {
            hasGivenDocument = true;
            clearProgress();
            write(shell.out(), ClientJson.MAPPER.writeValueAsBytes(document));
            write(shell.out(), new byte[] {'\n'});
        }
    }

    public void notice(String template, @Nullable Object... arguments) {
        writeLine(shell.err(), String.format(Locale.ROOT, template, arguments));
    }

    /** A short line on a terminal, which the next output wipes. A call is cheap, but not so cheap as to be made for every row. */
    public synchronized void progress(String template, Object... arguments) {
        if (shell.isTerminal()
                && (progressLength == 0 || System.nanoTime() - progressShownAt > NANOS_BETWEEN_PROGRESS)) {
            String text = printable(String.format(Locale.ROOT, template, arguments));
            clearProgress();
            write(shell.err(), text.getBytes(shell.charset()));
            progressLength = text.length();
            progressShownAt = System.nanoTime();
        }
    }

    public synchronized void clearProgress() {
        if (progressLength > 0) {
            write(shell.err(), ("\r" + " ".repeat(progressLength) + "\r").getBytes(shell.charset()));
            progressLength = 0;
        }
    }

    /** True only for a typed yes. */
    public synchronized boolean confirms(String question) throws IOException {
        clearProgress();
        write(shell.err(), (printable(question) + " [y/N] ").getBytes(shell.charset()));
        String answer = new BufferedReader(new InputStreamReader(shell.in(), shell.charset())).readLine();
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    private synchronized void writeLine(OutputStream stream, String text) {
        clearProgress();
        write(stream, (printable(text) + System.lineSeparator()).getBytes(shell.charset()));
    }

    /** Why a result could not be written, as to a closed pipe. That stops no command halfway. */
    public synchronized Optional<IOException> lostResult() {
        return Optional.ofNullable(lostResult);
    }

    private void write(OutputStream stream, byte[] bytes) {
        try {
            stream.write(bytes);
        } catch (IOException failure) {
            if (stream.equals(shell.out())) {
                lostResult = failure;
            }
        }
    }
}
