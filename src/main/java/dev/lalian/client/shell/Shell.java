package dev.lalian.client.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;

/**
 * The surroundings of a command.
 *
 * @param charset that of text for people. JSON and exports are always UTF-8
 * @param isTerminal whether a person sits at it
 */
public record Shell(
        Map<String, String> environment,
        InputStream in,
        OutputStream out,
        OutputStream err,
        Charset charset,
        boolean isTerminal) {
    // Java 22 to 24 give a console also without a terminal. Then progress is written, and a question that nobody
    // answers is a no.
    @SuppressWarnings("SystemConsoleNull")
    public static Shell ofThisProcess() {
        Charset ofLocale = Charset.forName(System.getProperty("native.encoding"));
        // Not System.out, which hides a failed write.
        return new Shell(
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                ofLocale.equals(US_ASCII) ? UTF_8 : ofLocale,
                System.console() != null);
    }

    /** Empty also if it is set to nothing. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** Java puts U+FFFD for the bytes of an argument or a file's name that the locale cannot read, and they would be stored so. */
    public static String requireDecoded(String text) {
        if (text.indexOf('\uFFFD') >= 0) {
            throw CommandFailure.usage(
                    "\"%s\" has characters that this locale cannot read. Set LC_ALL to one that can, such as C.UTF-8.",
                    text);
        }
        return text;
    }
}
