package dev.lalian.client.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * A database that stands for one of a user's.
 *
 * @param options those that give it to a command
 */
public record ScratchDatabase(String url, DataSource source, List<String> options, String dropStatement) {
    static ScratchDatabase of(String url, String user, String password, Path directory, String dropStatement)
            throws IOException {
        Path passwordFile = Files.writeString(
                Files.createTempFile(directory, ".password", ""), Objects.toString(password, "") + "\n");
        return new ScratchDatabase(
                url,
                new DriverManagerDataSource(url.replace("jdbc:mysql:", "jdbc:mariadb:"), user, password),
                List.of("--jdbc", url, "--user", user, "--password-file", passwordFile.toString()),
                dropStatement);
    }

    /** Runs them in one session. */
    public void execute(String... statements) {
        new JdbcTemplate(source).execute((Statement session) -> {
            for (String statement : statements) {
                session.execute(statement);
            }
            return null;
        });
    }

    public JdbcClient jdbc() {
        return JdbcClient.create(source);
    }

    void drop() {
        execute(dropStatement);
    }
}
