package dev.lalian.client;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lalian.Lalian;
import dev.lalian.client.support.ClientTest;
import dev.lalian.support.Programs;
import dev.lalian.support.TableUnderTest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The script {@code lalian}, as cron would run it. */
class LauncherTest extends ClientTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void chineseArgumentsSurviveTheLocaleCOrAreRefused() throws IOException {
        Programs.require("sh", "locale");
        TableUnderTest table = newTable(TableUnderTest.ID_AND_VALUE);
        table.delta(1, "id,v", "1,杭州", "2,西安").ok();
        Path link = Files.createSymbolicLink(
                directory.resolve("lalian"), Path.of("lalian").toAbsolutePath());
        String arguments = " export " + table.name() + " --format csv --select id,v --filter v:eq:杭州";

        assertThat(run("'" + link + "'" + arguments)).isEqualTo(new Programs.Exit(0, "id,v\n1,杭州\n"));

        Programs.Exit direct = run("\"$JAVA_HOME/bin/java\" -jar \"$LALIAN_JAR\"" + arguments);
        assertThat(direct.output()).contains("Set LC_ALL");
        assertThat(direct.status()).isEqualTo(2);
    }

    /** From a file, since this JVM may have that locale too. */
    private Programs.Exit run(String command) throws IOException {
        ProcessBuilder shell = new ProcessBuilder(
                "sh", Files.writeString(directory.resolve("job"), command).toString());
        shell.environment().putAll(lalian.environment());
        shell.environment()
                .putAll(Map.of(
                        "LC_ALL", "C", "JAVA_HOME", System.getProperty("java.home"), "LALIAN_JAR", jar().toString()));
        return Programs.run(shell);
    }

    /** The tests run before the real one is built. */
    private Path jar() throws IOException {
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.put(Attributes.Name.MAIN_CLASS, Lalian.class.getName());
        main.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(joining(" ")));
        Path jar = directory.resolve("lalian.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
