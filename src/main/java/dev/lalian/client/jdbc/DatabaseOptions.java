package dev.lalian.client.jdbc;

import dev.lalian.client.shell.CommandFailure;
import dev.lalian.client.shell.SecretSource;
import dev.lalian.client.shell.Shell;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a database of the user's. */
public final class DatabaseOptions {
    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("(?i)(password\\d*|pwd)\\s*=|//[^/?;]*:[^/?;]*@|:[^:/@]+/[^/@]+@");

    @Option(
            names = "--jdbc",
            paramLabel = "URL",
            description = "The database, such as jdbc:mysql://db/mall or jdbc:postgresql://db/mall.")
    private @Nullable String url;

    @Option(names = "--user", paramLabel = "NAME", description = "Its user. By default LALIAN_JDBC_USER.")
    private @Nullable String user;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description =
                    "Holds the user's password. By default it is LALIAN_JDBC_PASSWORD, or in LALIAN_JDBC_PASSWORD_FILE.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            description = "The JDBC driver of another database. Repeat it for the jars that the driver needs.")
    private List<Path> driverJars = new ArrayList<>();

    public boolean isGiven() {
        return url != null;
    }

    public DatabaseProduct product() {
        return DatabaseProduct.of(url());
    }

    /** The settings are for the driver of {@link #product}. */
    public UserDatabase connect(Shell shell, Map<String, String> settings) throws IOException, SQLException {
        Properties properties = new Properties();
        properties.putAll(settings);
        Optional.ofNullable(user)
                .or(() -> shell.variable("LALIAN_JDBC_USER"))
                .ifPresent(name -> properties.setProperty("user", name));
        SecretSource.read(shell, passwordFile, "LALIAN_JDBC_PASSWORD")
                .ifPresent(password -> properties.setProperty("password", password));

        // MariaDB's driver reads MySQL too, under its own name.
        String address = driverJars.isEmpty() ? url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:") : url();
        return new UserDatabase(product(), driverFor(address).connect(address, properties));
    }

    private String url() {
        if (url == null) {
            throw CommandFailure.usage(
                    "The option --jdbc is required. Name the database, such as --jdbc jdbc:mysql://db/mall.");
        }
        if (PASSWORD_IN_URL.matcher(url).find()) {
            throw CommandFailure.usage(
                    "--jdbc holds a password, and other users of a machine can read a command line. Put it in LALIAN_JDBC_PASSWORD, or in a --password-file.");
        }
        return url;
    }

    private Driver driverFor(String address) throws IOException, SQLException {
        for (Driver driver : ServiceLoader.load(Driver.class, driverClasses())) {
            if (driver.acceptsURL(address)) {
                return driver;
            }
        }
        throw CommandFailure.usage(
                "No driver takes %s. Give a URL that starts with jdbc:mysql:, jdbc:mariadb: or jdbc:postgresql:, or its driver's jar in --driver.",
                url());
    }

    private ClassLoader driverClasses() throws IOException {
        if (driverJars.isEmpty()) {
            return DatabaseOptions.class.getClassLoader();
        }
        List<URL> jars = new ArrayList<>();
        for (Path jar : driverJars) {
            if (!Files.isRegularFile(jar)) {
                throw CommandFailure.usage("--driver: %s is no file. Name the driver's jar.", jar);
            }
            jars.add(jar.toUri().toURL());
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
