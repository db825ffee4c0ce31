package dev.lalian.client.shell;

import java.util.List;
import java.util.Locale;

/** Ends a command. Its message names the cause and the remedy. Templates are constants: users' text goes in the arguments. */
@SuppressWarnings("AnnotateFormatMethod")
public class CommandFailure extends RuntimeException {
    private final ExitStatus status;

    protected CommandFailure(ExitStatus status, String message) {
        super(message);
        this.status = status;
    }

    public static CommandFailure refusal(String template, Object... arguments) {
        return new CommandFailure(ExitStatus.REFUSED, String.format(Locale.ROOT, template, arguments));
    }

    public static CommandFailure usage(String template, Object... arguments) {
        return new CommandFailure(ExitStatus.WRONG_USAGE, String.format(Locale.ROOT, template, arguments));
    }

    public static CommandFailure serviceAway(String template, Object... arguments) {
        return new CommandFailure(ExitStatus.SERVICE_AWAY, String.format(Locale.ROOT, template, arguments));
    }

    public ExitStatus status() {
        return status;
    }

    /** For people. */
    public List<String> lines() {
        return List.of(String.valueOf(getMessage()));
    }

    /** For programs, in the form of the API's refusals. */
    public Object document() {
        return new Document(status.name(), String.valueOf(getMessage()));
    }

    private record Document(String code, String detail) {}
}
