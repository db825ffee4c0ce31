package dev.lalian.access;

import dev.lalian.common.Secrets;
import dev.lalian.common.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Makes an unmasked admin token when none is configured and none is stored, so that there is always a way in. */
@Component
public class AdminToken {
    private static final Logger LOG = LoggerFactory.getLogger(AdminToken.class);

    private final Authenticator authenticator;
    private final Tokens tokens;
    private final StoredTokens stored;
    private final TransactionTemplate transaction;
    private final Path file;

    AdminToken(
            Authenticator authenticator,
            Tokens tokens,
            StoredTokens stored,
            TransactionTemplate transaction,
            Settings settings) {
        this.authenticator = authenticator;
        this.tokens = tokens;
        this.stored = stored;
        this.transaction = transaction;
        this.file = settings.dataDirectory().resolve("admin-token");
    }

    /** The file that holds a working admin token. Empty when LALIAN_ADMIN_TOKEN is set, or the file was taken away. */
    public Optional<Path> file() {
        if (authenticator.hasConfiguredAdmin() || Files.notExists(file)) {
            return Optional.empty();
        }
        try {
            return stored.findByHash(StoredToken.hashOf(Secrets.read(file))).map(token -> file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A sentence that tells the operator where to find the admin token. */
    public String whereabouts() {
        if (authenticator.hasConfiguredAdmin()) {
            return "The admin token is the value of LALIAN_ADMIN_TOKEN.";
        }
        return file().map(path -> "The admin token is in " + path)
                .orElse("No admin token is in " + file + ". If yours is lost, start with LALIAN_ADMIN_TOKEN set.");
    }

    /** Not earlier, because a restore brings the token that the file may hold. */
    @EventListener(ContextRefreshedEvent.class)
    void makeIfNone() {
        if (!authenticator.hasConfiguredAdmin() && !stored.hasWorkingAdmin()) {
            // One transaction, so that no token is stored whose secret could not be written.
            transaction.executeWithoutResult(status -> make());
        }
    }

    private void make() {
        // Instances that start together make one between them.
        stored.lock();
        if (stored.hasWorkingAdmin()) {
            return;
        }
        Caller admin = Authenticator.ADMIN;
        Token token = tokens.create(admin, new TokenRequest(admin.name(), admin.role(), null, null, true));
        try {
            Secrets.write(file, Objects.requireNonNull(token.token()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @EventListener(ApplicationReadyEvent.class)
    void announce() {
        LOG.info("{}", whereabouts());
    }
}
