package dev.lalian.client.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lalian.Lalian;
import dev.lalian.client.CommandLineClient;
import dev.lalian.client.shell.Shell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Runs commands, in this JVM unless a test must kill one.
 *
 * @param typed what a person at a terminal answers, or null without a terminal
 */
public record CommandRunner(Map<String, String> environment, String typed) {
    public CommandRunner with(String variable, Object value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(variable, value.toString());
        return new CommandRunner(changed, typed);
    }

    public CommandRunner atTerminal(String answer) {
        return new CommandRunner(environment, answer);
    }

    /** An argument that is a list gives its elements. */
    public CommandRun run(Object... arguments) {
        return runReading(new ByteArrayInputStream(Objects.toString(typed, "").getBytes(UTF_8)), arguments);
    }

    public CommandRun runReading(InputStream in, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = CommandLineClient.run(
                new Shell(environment, in, out, err, UTF_8, typed != null),
                words(arguments).toArray(String[]::new));
        return new CommandRun(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The command in a JVM of its own. */
    public ProcessBuilder process(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Lalian.class.getName()));
        command.addAll(words(arguments));
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().putAll(environment);
        return process;
    }

    private static List<String> words(Object... arguments) {
        return Stream.of(arguments)
                .flatMap(argument -> argument instanceof List<?> several ? several.stream() : Stream.of(argument))
                .map(Object::toString)
                .toList();
    }
}
