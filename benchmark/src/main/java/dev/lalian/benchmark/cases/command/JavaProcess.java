package dev.lalian.benchmark.cases.command;

import dev.lalian.benchmark.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Java with the service's address and token, and fails unless it exits 0 and says what is expected. */
record JavaProcess(Workbench bench) {
    void command(String expected, String command, Path directory) throws IOException, InterruptedException {
        run(expected, "-jar", bench.options().jar().toString(), command, directory.toString());
    }

    void run(String expected, String... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(bench.service().clientSettings());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0 || !output.contains(expected)) {
            throw new IllegalStateException(words + " should have said \"" + expected + "\": " + output);
        }
    }
}
