package dev.lalian.client.command;

import dev.lalian.client.http.ApiClient;
import dev.lalian.client.http.ServiceAddress;
import dev.lalian.client.shell.Printer;
import dev.lalian.client.shell.Shell;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one run of a command works with. */
public final class Invocation implements Closeable {
    private final Shell shell;
    private final CommonOptions options;
    private final Printer printer;
    private @Nullable ApiClient api;

    public Invocation(Shell shell, CommonOptions options, Printer printer) {
        this.shell = shell;
        this.options = options;
        this.printer = printer;
    }

    public Shell shell() {
        return shell;
    }

    public Printer printer() {
        return printer;
    }

    /** A command that never asks for it needs no token. */
    public ApiClient api() throws IOException {
        if (api == null) {
            api = new ApiClient(
                    ServiceAddress.find(shell, options.url, options.tokenFile),
                    Duration.ofSeconds(options.retrySeconds),
                    printer);
        }
        return api;
    }

    @Override
    public void close() throws IOException {
        printer.clearProgress();
        if (api != null) {
            api.close();
        }
    }
}
